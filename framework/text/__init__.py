"""Fonts, and the measuring of text."""
