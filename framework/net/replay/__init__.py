"""Recordings of a whole game, and tapes of one pawn."""

from framework.net.replay.playback import DivergenceError, Playback
from framework.net.replay.recorder import Recorder
from framework.net.replay.stream import ReplayError
from framework.net.replay.tape import InputTape, TapeControls, TapeRecorder

__all__ = ["DivergenceError", "InputTape", "Playback", "Recorder", "ReplayError", "TapeControls", "TapeRecorder"]
