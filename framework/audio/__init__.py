"""Sounds, their players and buses, as plain data. `platform.audio` makes them heard."""

from framework.audio.effects import (
    AudioEffect,
    AudioEffectFilter,
    AudioEffectHighPassFilter,
    AudioEffectLowPassFilter,
    AudioEffectReverb,
    FilterDB,
)
from framework.audio.player import AudioStreamPlayer
from framework.audio.positional import AudioListener2D, AudioStreamPlayer2D
from framework.audio.randomizer import AudioStreamRandomizer, PlaybackMode
from framework.audio.server import AudioBus, AudioServer, db_to_linear, linear_to_db
from framework.audio.stream import AudioStream

__all__ = [
    "AudioBus",
    "AudioEffect",
    "AudioEffectFilter",
    "AudioEffectHighPassFilter",
    "AudioEffectLowPassFilter",
    "AudioEffectReverb",
    "AudioListener2D",
    "AudioServer",
    "AudioStream",
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "AudioStreamRandomizer",
    "FilterDB",
    "PlaybackMode",
    "db_to_linear",
    "linear_to_db",
]
