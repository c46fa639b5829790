"""Brings a Godot project over: its settings as a project.yaml, and its scripts as Python skeletons."""
