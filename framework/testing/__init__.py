"""Play a game from a test, through the same path as real devices."""

from framework.testing.driver import Driver

__all__ = ["Driver"]
