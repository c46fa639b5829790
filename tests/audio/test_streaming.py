"""Long sounds, which are decoded as they play."""

import tracemalloc

import numpy as np
import pytest
import soundfile

import framework as fw
from tests.support.sounds import Ear

RATE = 16_000
MUSIC = 0.4 * np.sin(np.arange(11 * RATE)[:, None] ** 1.2 / [90, 130])


def hear(stream, start, frames, **properties):
    listen = Ear(tree := fw.SceneTree())
    tree.root.add_child(fw.AudioStreamPlayer(stream=stream, **properties)).play(start)
    return listen(frames)


@pytest.mark.parametrize("name", ["a.wav", "a.ogg", "a.mp3", "a.flac"])
def test_it_sounds_as_it_would_from_memory(tmp_path, name):
    soundfile.write(tmp_path / name, MUSIC, RATE)
    samples = fw.AudioStream(tmp_path / name).samples / 32_768
    for start, loop in (
        (0, {}),
        (9.5, {}),
        (9, {"loop": True, "loop_offset": 4.3}),
        (5, {"loop": True, "loop_end": 6}),
    ):
        streams = fw.AudioStream(tmp_path / name, **loop), fw.AudioStream.from_samples(samples, RATE, **loop)
        streamed, held = (hear(each, start, 30, pitch_scale=8) for each in streams)
        assert held.any() and abs(streamed - held).max() < 0.001


def test_little_of_it_is_in_memory(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.full(10_000_000, 8192, np.int16), 48_000)
    tracemalloc.start()
    try:
        assert (hear(fw.AudioStream(tmp_path / "a.wav"), 100, 20, pitch_scale=20) == 0.25).all()
        assert tracemalloc.get_traced_memory()[1] < 4_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["a.wav", "a.ogg", "a.mp3", "a.flac"])
def test_one_that_is_cut_short_is_refused_as_it_loads(tmp_path, name):
    soundfile.write(file := tmp_path / name, np.tile(MUSIC[:, 0], 2), RATE)
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 4 // 5])
    with pytest.raises(fw.AssetError, match="cut short"):
        fw.AudioStream(file)


def test_one_that_is_deleted_falls_silent_and_says_so_once(tmp_path, caplog):
    soundfile.write(file := tmp_path / "a.wav", MUSIC, RATE)
    stream = fw.AudioStream(file)
    file.unlink()
    assert not hear(stream, 2, 30, pitch_scale=8).any()
    assert caplog.messages == [f"{str(file)!r} is damaged or gone"]
