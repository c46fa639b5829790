"""Keeps the files that let Godot's editor work on a Python game: a project.godot, and a stub script for each class."""
