"""Sounds, their players and buses, as plain data. `platform.audio` makes them heard."""

from framework.audio.player import AudioStreamPlayer
from framework.audio.positional import AudioListener2D, AudioStreamPlayer2D
from framework.audio.server import AudioBus, AudioServer, db_to_linear, linear_to_db
from framework.audio.stream import AudioStream

__all__ = [
    "AudioBus",
    "AudioListener2D",
    "AudioServer",
    "AudioStream",
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "db_to_linear",
    "linear_to_db",
]
