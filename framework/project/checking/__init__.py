"""Finds the mistakes in a project's scenes that would otherwise wait until they are played."""
