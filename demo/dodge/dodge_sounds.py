"""A music box."""

from functools import cache

import numpy as np

import framework as fw

RATE = 22_050


@cache
def music_box(notes: tuple[int, ...], pace: float, loop: bool = False) -> fw.AudioStream:
    """Notes are semitones above middle C, `pace` seconds apart. In a loop, the last ones ring on into the first."""
    time = np.arange(RATE) / RATE
    step = int(pace * RATE)
    samples = np.zeros(len(notes) * step + (0 if loop else RATE))
    for index, note in enumerate(notes):
        phase = 2 * np.pi * 261.6 * 2 ** (note / 12) * time
        tine = (np.sin(phase) + 0.3 * np.sin(4 * phase) * np.exp(-20 * time)) * np.exp(-6 * time)
        samples[(index * step + np.arange(RATE)) % len(samples)] += 0.18 * tine
    return fw.AudioStream.from_samples(samples, RATE, loop=loop)


class Sound(fw.AudioStreamPlayer):
    notes: tuple[int, ...] = (0,)
    pace = 0.1

    def _ready(self) -> None:
        self.stream = music_box(self.notes, self.pace)


class Music(fw.AudioStreamPlayer):
    """An autoload, so the tune carries on from one scene to the next."""

    def _ready(self) -> None:
        chords = ((-3, 0, 4), (-7, -3, 0), (-12, -5, 4), (-5, -1, 2))
        tune = tuple(note for a, b, c in chords for note in (a, c, a + 12, b + 12, c + 12, b + 12, a + 12, c))
        self.stream, self.bus = music_box(tune, 0.28, loop=True), "Music"
        self.play()
