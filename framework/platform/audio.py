"""Makes a tree's sounds heard."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from framework.audio.server import AudioServer, Voice
from framework.scene import SceneTree

if TYPE_CHECKING:
    from framework.platform.audio_device import Speakers


class AudioOutput:
    """Opens the sound device when the first sound plays. With no device, the game runs in silence."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._speakers: Speakers | None = None
        tree.service(AudioServer).voice_started.connect(self._play)

    def close(self) -> None:
        """Falls silent."""
        self._tree.service(AudioServer).voice_started.disconnect(self._play)
        if self._speakers is not None:
            self._tree.frame_pre_draw.disconnect(self._speakers.mixer.update)
            self._speakers.close()
            self._speakers = None

    def _play(self, voice: Voice) -> None:
        if self._speakers is None:
            with _without_driver_noise():
                from framework.platform.audio_device import Speakers  # importing it opens the device

            self._speakers = Speakers()
            self._tree.frame_pre_draw.connect(self._speakers.mixer.update)
        if self._speakers.is_audible:
            self._speakers.mixer.add(voice)


@contextmanager
def _without_driver_noise() -> Iterator[None]:
    """On a Linux machine with no sound card, ALSA writes nine lines of errors straight to stderr."""
    if sys.platform != "linux":
        yield
        return
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
