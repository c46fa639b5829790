"""Picking a colour."""
