"""Tweens, animation players and animation trees."""
