"""What the settings of Godot's Import dock do to a sound."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.audio import AudioStream
from framework.project.godot.syntax import Section

_FROM_THE_FILE, _FORWARD = 0, 2  # the ways that a WAV can loop are in the same order as its own
_SILENCE = 10 ** (-50 / 20)
_FADE_FRAMES = 500


def import_sound(file: Path, settings: Section) -> AudioStream:
    mode = settings.get("edit/loop_mode", _FROM_THE_FILE)
    if settings.get("loop") is None and mode == _FROM_THE_FILE:
        stream = AudioStream(file)
    else:
        stream = AudioStream(file, loop=False, loop_offset=float(settings.get("loop_offset", 0)))
        stream.loop = bool(settings.get("loop"))
    if settings.get("edit/normalize") and (samples := stream.samples).any():
        stream._fw_hold(samples * np.float32(32_768 / max(int(samples.max()), -int(samples.min()))), stream.mix_rate)
    if mode >= _FORWARD:
        stream._fw_loop_over(mode - _FORWARD, *_loop_rows(stream._fw_sound.frames, settings))
    elif settings.get("edit/trim") and not stream.loop:
        stream._fw_hold(_trimmed(stream.samples.astype(np.float32)), stream.mix_rate)
    if settings.get("bpm", 0) > 0 and settings.get("beat_count", 0) > 0:
        stream.loop_end = settings.get("beat_count") * 60 / settings.get("bpm")
    if settings.get("force/mono") and stream.samples.shape[1] > 1:
        stream._fw_hold(stream.samples.mean(axis=1, keepdims=True, dtype=np.float32), stream.mix_rate)
    return stream


def _loop_rows(frames: int, settings: Section) -> tuple[int, int]:
    """Negative rows count from the end."""
    rows = settings.get("edit/loop_begin", 0), settings.get("edit/loop_end", -1)
    begin, end = (min(max(row + frames + 1 if row < 0 else row, 0), frames) for row in rows)
    return (begin, end) if begin < end else (0, frames)


def _trimmed(samples: NDArray[Any]) -> NDArray[Any]:
    heard = np.flatnonzero(abs(samples).mean(axis=1) > _SILENCE * 32_768)
    if len(heard) < 2:
        return samples
    kept = samples[heard[0] : heard[-1]]
    return np.asarray(kept * np.minimum(np.arange(len(kept), dtype=np.float32)[::-1] / _FADE_FRAMES, 1)[:, None])
