"""Themes, style boxes, and the measuring of text in their fonts."""
