"""Reads a project's translation files, and finds the messages that they should have."""
