"""Facts and queries about Kubernetes objects. Nothing here edits one."""
