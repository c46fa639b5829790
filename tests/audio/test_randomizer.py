import numpy as np
import pytest
import soundfile

import framework as fw
from tests.support.sounds import MIX_RATE, Ear, pitch_of, sine


def steps(count=3, **properties):
    """Each is as many tenths loud as its number."""
    streams = [fw.AudioStream.from_samples([number / 10] * 100) for number in range(1, count + 1)]
    return fw.AudioStreamRandomizer(streams, **properties)


def picks(stream, count, seed=1):
    listen = Ear(tree := fw.SceneTree(seed=seed))
    player, luck = tree.root.add_child(fw.AudioStreamPlayer(stream=stream)), tree.random.getstate()
    heard = "".join(player.play() or f"{listen(1)[0, 0] * 10:.0f}" for _ in range(count))
    assert tree.random.getstate() == luck
    return heard


def test_it_never_repeats_itself_and_follows_the_trees_seed():
    heard = picks(stream := steps(), 40)
    assert set(heard) == set("123") and not any(each * 2 in heard for each in "123")
    assert picks(stream, 40) == heard != picks(stream, 40, seed=2)


def test_its_other_modes_and_weights():
    assert picks(steps(playback_mode=fw.PlaybackMode.SEQUENTIAL), 7) == "1231231"
    heard = picks(steps(playback_mode=fw.PlaybackMode.RANDOM, weights=(9, 0)), 100)
    assert 80 < heard.count("1") == 100 - heard.count("3") < 100
    assert picks(steps(1), 3) == picks(fw.AudioStreamRandomizer([None, steps(0), steps(1)]), 3) == "111"
    assert picks(steps(0), 1) == picks(steps(1, weights=[0]), 1) == "0"


def test_pitch_and_volume_vary_and_finished_follows_the_pitch(tree, listen):
    tree.seed, tone = 1, fw.AudioStream.from_samples(sine(1000, 0.1))
    stream = fw.AudioStreamRandomizer([tone], random_pitch_semitones=12, random_volume_offset_db=6)
    player, pitches, levels = tree.root.add_child(fw.AudioStreamPlayer(stream=stream)), [], []
    for _ in range(20):
        player.play()
        heard = []
        while player.playing:
            heard += listen(1)[:, 0].tolist()
        pitches.append(pitch := pitch_of(heard, MIX_RATE))
        levels.append(max(heard))
        assert len(heard) / MIX_RATE == pytest.approx(100 / pitch + 1 / 120, abs=0.011)
    assert 490 < min(pitches) < 700 and 1400 < max(pitches) < 2010
    assert 0.24 < min(levels) < 0.35 and 0.7 < max(levels) <= 1


def test_editing_its_streams():
    stream = steps()
    one, two, three = stream.streams
    stream.add_stream(-1, one, 4)
    stream.remove_stream(0)
    stream.move_stream(0, 2)
    stream.set_stream_probability_weight(0, 2)
    stream.streams_count += 1
    stream.set_stream(3, two)
    copy = stream.duplicate()
    assert (copy.streams, copy.weights) == ((three, two, one, two), (2, 1, 4, 1))
    assert (copy.get_stream(2), copy.get_stream_probability_weight(2), copy.get_length()) == (one, 4, 100 / 44_100)
    with pytest.raises(ValueError, match="cannot hold itself"):
        stream.add_stream(0, fw.AudioStreamRandomizer([stream]))
    with pytest.raises(ValueError, match="a weight cannot be nan"):
        stream.weights = [np.nan]


SCENES = {
    "a.yaml": """
type: AudioStreamPlayer
stream:
  type: AudioStreamRandomizer
  streams: [a.wav, a.wav]
  weights: [2]
  random_pitch: 1.5
  playback_mode: sequential
""",
    "a.tscn": """[gd_scene format=3]
[ext_resource type="AudioStream" path="res://a.wav" id="1"]
[sub_resource type="AudioStreamRandomizer" id="2"]
playback_mode = 2
random_pitch = 1.5
streams_count = 2
stream_0/stream = ExtResource("1")
stream_0/weight = 2.0
stream_1/stream = ExtResource("1")
[node name="Steps" type="AudioStreamPlayer"]
stream = SubResource("2")
""",
}


@pytest.mark.parametrize("name", SCENES)
def test_from_a_scene_file(tmp_path, name):
    soundfile.write(tmp_path / "a.wav", [0.0] * 800, 8000)
    (tmp_path / name).write_text(SCENES[name])
    stream = fw.load_scene(tmp_path / name).instantiate().stream
    assert (stream.weights, stream.random_pitch, stream.playback_mode, stream.get_length()) == ((2, 1), 1.5, 2, 0.1)
