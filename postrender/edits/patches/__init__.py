"""JSON, merge and strategic merge patches, as kubectl applies them."""
