"""Requests to the API server, and the admission webhooks that intercept them."""
