"""Finds lock-outs before they ship."""
