"""Mixes a tree's voices into one stereo signal, so that pitch, pan and loops are the same on every driver."""

from __future__ import annotations

from threading import Lock

import numpy as np
from numpy.typing import NDArray

from framework.audio.server import Voice

MIX_RATE = 48_000
MAX_VOICES = 64
_RAMP_FRAMES = 256  # a change of volume is spread over this many, or it would click
_MAX_GAIN = 1000.0
_SILENT = (0.0, 0.0)


class _Channel:
    """A voice as it is heard. It keeps its own place, by the clock of the sound device."""

    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.gains, self.pitch, self.is_held = _SILENT, 1.0, False
        self.is_dropped = False
        self.is_over = False
        self._row = voice.position * voice.stream.mix_rate
        self._heard: tuple[float, float] | None = None

    def follow(self) -> None:
        voice, player = self.voice, self.voice.player
        if voice.is_finished and (self.gains != _SILENT or not player.is_inside_tree()):
            return  # the speakers are a little behind the game: the end plays out, even if its node is freed
        self.is_dropped = voice.is_stopped or player._fw.is_freed
        self.is_held = self.is_dropped or player.stream_paused or not player.can_process()
        if not self.is_held:
            gains = (gain * voice.gain for gain in player.get_gains())
            left, right = (min(gain, _MAX_GAIN) if gain > 0 else 0.0 for gain in gains)
            self.gains, self.pitch = (left, right), player.pitch_scale

    def add_to(self, output: NDArray[np.float32]) -> None:
        gains = _SILENT if self.is_held else self.gains
        before, self._heard = gains if self._heard is None else self._heard, gains
        if self.is_held:
            self.is_over = self.is_dropped or self.voice.is_finished
            if before == _SILENT:
                return
            output = output[:_RAMP_FRAMES]
        rows = self._advance(len(output))
        if before == gains == _SILENT:
            return
        sound = self._sample(rows)
        if before != gains:
            ramp = np.linspace(before, gains, min(_RAMP_FRAMES, len(sound)), dtype=np.float32)
            output[: len(ramp)] += sound[: len(ramp)] * ramp
            output, sound = output[len(ramp) :], sound[len(ramp) :]
        output[: len(sound)] += sound * np.array(gains, np.float32)

    def _advance(self, frames: int) -> NDArray[np.float64]:
        """The places in the stream, in fractional rows, of the next frames; fewer if it ends."""
        stream = self.voice.stream
        count = len(stream.samples)
        rows = self._row + np.arange(frames + 1) * (self.pitch * stream.mix_rate / MIX_RATE)
        if rows[-1] >= count and stream.loop:
            start = self._loop_row()
            rows = np.where(rows < count, rows, start + (rows - count) % (count - start))
        self._row = float(rows[-1])
        if self._row < count:
            return rows[:-1]
        self.is_over = True
        return rows[: np.searchsorted(rows, count)]

    def _sample(self, rows: NDArray[np.float64]) -> NDArray[np.float32]:
        stream = self.voice.stream
        samples, whole = stream.samples, rows.astype(np.intp)
        following = whole + 1
        if stream.loop:
            following[following == len(samples)] = self._loop_row()
        first = samples.take(whole, axis=0, mode="clip").astype(np.float32)
        weight = (rows - whole).astype(np.float32)[:, None]
        first += (samples.take(following, axis=0, mode="clip") - first) * weight
        return first

    def _loop_row(self) -> int:
        stream = self.voice.stream
        return min(round(stream.get_loop_start() * stream.mix_rate), len(stream.samples) - 1)


class Mixer:
    """Call `add` and `update` from the game's thread. `render` may be called from another."""

    def __init__(self) -> None:
        self._starting: list[_Channel] = []
        self._channels: list[_Channel] = []
        # Waiting for this also hands the interpreter to the sound thread, which a busy game would starve.
        self._rendering = Lock()

    def add(self, voice: Voice) -> None:
        """It is heard after the next `update`, with the volume and pitch that its player has by then."""
        channel = _Channel(voice)
        channel.follow()
        self._starting.append(channel)

    def update(self) -> None:
        if not (self._channels or self._starting):
            return
        started, self._starting = [each for each in self._starting if not each.voice.is_stopped], []
        with self._rendering:
            self._channels = [each for each in self._channels if not each.is_over] + started
            for channel in self._channels:
                channel.follow()
            if len(self._channels) > MAX_VOICES:
                self._make_room()

    def render(self, frames: int) -> NDArray[np.float32]:
        """The next frames, as rows of left and right from -1 to 1."""
        output = np.zeros((frames, 2), np.float32)
        with self._rendering:
            for channel in self._channels:
                if not channel.is_over:
                    channel.add_to(output)
            return (output / 32_768).clip(-1, 1)

    def _make_room(self) -> None:
        """Silences the quietest, with loops last so that effects do not cut the music. They keep their place."""
        audible = [each for each in self._channels if not each.is_held]
        audible.sort(key=lambda each: (any(each.gains) and each.voice.stream.loop, max(each.gains)))
        for channel in audible[:-MAX_VOICES]:
            channel.gains = _SILENT
