"""How late a jump is heard, and whether music drops out, in a game that takes all of each 30th of a second.

    python -m tests.benchmarks.sound_latency [SOUNDS]

It plays through a PulseAudio server of its own, and times what that plays. SOUNDS more play very softly.
"""

import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import soundfile

import framework as fw
from framework.platform.audio import AudioOutput
from tests.support.sounds import captured_sound, sine

RATE, FRAMES = 48_000, 600


class Game(fw.Node):
    """Music is on the left, and jumps are on the right."""

    def _ready(self):
        self.jumps = []
        self.jump = self.add_child(fw.AudioStreamPlayer(stream=fw.AudioStream.from_samples([(0, 0.5)] * 2000)))

    def _process(self, delta):
        until = time.monotonic() + 1 / 30
        if self.get_tree().frames % 10 == 9:
            self.jumps.append(time.monotonic())
            self.jump.play()
        sum(range(1_000_000))  # one long call that keeps the interpreter to itself, as compiled code does
        while time.monotonic() < until:
            pass


def play(music, sounds):
    output = AudioOutput(tree := fw.SceneTree())
    game = tree.root.add_child(Game())
    game.add_child(fw.AudioStreamPlayer(stream=music, autoplay=True))
    hum = fw.AudioStream.from_samples(sine(100, 1), loop=True)
    for _ in range(sounds):
        game.add_child(fw.AudioStreamPlayer(stream=hum, volume_db=-100, autoplay=True))
    for _ in range(FRAMES + 5):
        tree.step(1 / 30)
    output.close()
    return game.jumps


def measure(folder, sounds):
    soundfile.write(music := folder / "music.flac", sine(220, 60, RATE)[:, None] * [1, 0], RATE)
    with captured_sound(folder) as capture, ProcessPoolExecutor(1, get_context("spawn")) as other_process:
        os.environ.update(capture.environment)
        jumps = other_process.submit(play, music, sounds).result()
    left, right = capture.samples().T
    left = np.trim_zeros(left)
    starts = np.flatnonzero((right[1:] > 0.25) & (right[:-1] <= 0.25)) + 1
    heard = np.array([capture.time_of(row) for row in starts])
    late = 1000 * (heard[heard.searchsorted(jumps)] - jumps)
    breaks = np.flatnonzero(abs(np.diff(left, 2)) > 0.003)
    dropouts = np.count_nonzero(np.diff(breaks, prepend=-RATE) > RATE // 20)
    print(f"{len(late)} jumps, {np.median(late):.1f} ms late, {late.max():.1f} at worst; {dropouts} dropouts")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 0)
