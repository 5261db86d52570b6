"""One run: loads profiles, and sends a stream of documents through their steps."""
