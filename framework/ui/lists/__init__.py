"""Widgets that show many items, and measure and draw only those in view."""
