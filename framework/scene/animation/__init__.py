"""Tweens and animation players."""
