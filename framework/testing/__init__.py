"""Play a game from a test, through the same path as real devices."""

from framework.testing.driver import Driver
from framework.testing.purity import check_movement
from framework.testing.recordings import extract_tape, play_recording

__all__ = ["Driver", "check_movement", "extract_tape", "play_recording"]
