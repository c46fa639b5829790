"""Reads the scenes, resources and settings that Godot's editor saves. Nothing in them is ever run."""
