"""The process that plays a game's sound. It reads the mixer's orders from its input until that ends.

A thread of the game would have to wait for the interpreter through each slow frame, and so need a long buffer.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import time
from collections.abc import Generator
from contextlib import suppress
from threading import Thread
from typing import Any

import miniaudio
import soundfile  # noqa: F401  # loading it when the first music starts would hold up the device

from framework.mixing.channel import MIX_RATE, PIECE
from framework.mixing.mixer import Mixer

_BUFFER_MSEC, _PIECE_MSEC = 25, 1000 * PIECE // MIX_RATE
_LOOK_SECONDS, _PATIENCE_SECONDS = 0.5, 3.0
_NOT_REAL = miniaudio.Backend.NULL, miniaudio.Backend.CUSTOM


class Speakers:
    def __init__(self) -> None:
        self.mixer = Mixer(is_live=True)
        self._pulled_at = 0.0

    def open(self) -> Any:
        """A device that is playing, or None."""
        next(source := self._pieces())
        self._pulled_at = time.monotonic()
        try:
            return _start_device(source)
        except miniaudio.MiniaudioError:
            return None

    def keep_playing(self, device: Any) -> None:
        """A device stops for good when it is unplugged, or its server restarts. Then the system's next one plays."""
        while True:
            time.sleep(_LOOK_SECONDS)
            if device is None:
                self.mixer.render(round(_LOOK_SECONDS * MIX_RATE))  # so that sounds go on, and do not pile up
            elif device.running and time.monotonic() < self._pulled_at + _PATIENCE_SECONDS:
                continue
            else:
                device.close()
            device = self.open()

    def _pieces(self) -> Generator[Any, int, None]:
        frames = yield b""
        while True:
            self._pulled_at = time.monotonic()
            frames = yield self.mixer.render(frames)


def main() -> int:
    """Writes a line once the device is playing. With no device, it ends without one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the game decides what Ctrl+C means
    sys.setswitchinterval(0.0005)
    gc.freeze()
    with suppress(AttributeError, OSError):  # only where the system allows it
        os.nice(-11)
    speakers = Speakers()
    if (device := speakers.open()) is not None:
        Thread(target=_take_orders, args=(speakers.mixer,), daemon=True).start()
        speakers.keep_playing(device)
    return 0


def _take_orders(mixer: Mixer) -> None:
    try:
        with open(0, "rb") as orders:
            os.write(1, b"\n")
            while True:
                mixer.obey(pickle.load(orders))
    finally:
        os._exit(0)  # the game has gone


def _start_device(source: Generator[Any, int, None]) -> Any:
    """On a Linux machine with no sound card, ALSA writes its errors straight to stderr."""
    os.environ.setdefault("PULSE_LATENCY_MSEC", str(_BUFFER_MSEC))  # miniaudio would ask it for just one piece
    errors = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            sample_rate=MIX_RATE,
            buffersize_msec=_PIECE_MSEC,
            callback_periods=_BUFFER_MSEC // _PIECE_MSEC,
            backends=[each for each in miniaudio.Backend if each not in _NOT_REAL],
        )
        device.start(source)
        return device
    finally:
        os.dup2(errors, 2)
        os.close(errors)


if __name__ == "__main__":
    sys.exit(main())
