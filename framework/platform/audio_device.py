"""Streams the mix to the sound device, through whichever driver pyglet finds."""

from __future__ import annotations

from typing import Any

import framework.platform.context  # noqa: F401  # sets pyglet's options, before `media` loads its OpenGL

# isort: split
from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat
from pyglet.media.drivers.base import AbstractAudioPlayer
from pyglet.media.drivers.silent.adaptation import SilentDriver

from framework.platform.audio_mixer import MIX_RATE, Mixer


class _EndlessSource(media.Source):  # type: ignore[misc]
    audio_format = AudioFormat(2, 32, MIX_RATE, "float")

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> Any:
        data = self._mixer.render(num_bytes // self.audio_format.bytes_per_frame).tobytes()
        return AudioData(data, len(data))


class _PromptPlayer(media.Player):  # type: ignore[misc]
    """pyglet's player suits films. It buffers 0.9 s, and drops or pads samples to keep up with the wall clock."""

    def _create_audio_player(self) -> None:
        usual, AbstractAudioPlayer.audio_buffer_length = AbstractAudioPlayer.audio_buffer_length, 0.0
        try:
            super()._create_audio_player()  # which then takes its smallest buffer: 85 ms, in this format
        finally:
            AbstractAudioPlayer.audio_buffer_length = usual
        self._audio_player.get_audio_time_diff = lambda audio_time: (0, False)


class Speakers:
    """pyglet's sound thread pulls from the mixer, so sound goes on through a slow frame."""

    def __init__(self) -> None:
        self.mixer = Mixer()
        self.is_audible = not isinstance(media.get_audio_driver(), SilentDriver)
        self._player = _PromptPlayer()
        if self.is_audible:
            self._player.queue(_EndlessSource(self.mixer))
            self._player.play()

    def close(self) -> None:
        self._player.pause()
        self._player.delete()
