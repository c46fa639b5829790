"""Reads project.yaml and YAML scenes."""
