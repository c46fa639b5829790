"""Skybound: a race across floating islands. The top-level project.yaml runs it."""

from .game import Platformer

__all__ = ["Platformer"]
