"""Takes objects out of the reach of admission webhooks."""
