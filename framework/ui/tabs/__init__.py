"""Rows of tabs, and the container that shows one child for each."""
