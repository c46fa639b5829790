"""What sound costs the game's own process. godot/sound.gd times the same in Godot; bench_time.py has the mixing."""

import os
import pickle
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

import framework as fw
from framework.audio.feed import Feed
from tests.benchmarks.harness import best, workload
from tests.support.sounds import sine


@contextmanager
def heard_tree():
    with open(os.devnull, "wb", buffering=0) as pipe:
        tree = fw.SceneTree()
        _feed = Feed(tree, lambda orders: pickle.dump(orders, pipe))
        yield tree


@workload(1, 8)
def sound_play(size):
    """A frame in which N players each start their sound again."""
    with heard_tree() as tree:
        stream = fw.AudioStream.from_samples(sine(440, 1))
        players = [tree.root.add_child(fw.AudioStreamPlayer(stream=stream)) for _ in range(size)]

        def frame():
            for player in players:
                player.play()
            tree.step()

        return best(frame)


@workload(6, 60)
def sound_follow(size):
    """A frame of N looping 2D sounds."""
    with heard_tree() as tree:
        stream = fw.AudioStream.from_samples(sine(440, 1), loop=True)
        for _ in range(size):
            tree.root.add_child(fw.AudioStreamPlayer2D(stream=stream, autoplay=True))
        return best(tree.step)


@workload(1, 180)
def sound_load(size):
    """Loading a stereo WAV of N seconds."""
    with TemporaryDirectory() as folder:
        soundfile.write(file := Path(folder, "a.wav"), np.zeros((size * 44_100, 2), np.int16), 44_100)
        return best(lambda: fw.AudioStream(file))
