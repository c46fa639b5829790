import struct

import numpy as np
import pytest
import soundfile

import framework as fw
from tests.support.sounds import sine

TONE = sine(440, 0.5, 22_050)


@pytest.mark.parametrize("channels", [1, 2])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("a.wav", each) for each in ("PCM_U8", "PCM_16", "PCM_24", "FLOAT")),
        ("прыжок.OGG", "VORBIS"),
        ("a.flac", "PCM_24"),
        ("a.mp3", None),
    ],
)
def test_formats(tmp_path, name, encoding, channels):
    soundfile.write(tmp_path / name, np.tile(TONE[:, None], channels), 22_050, encoding)
    stream = fw.AudioStream(tmp_path / name)
    assert (stream.get_length(), stream.samples.shape[1]) == (0.5, channels)
    assert np.abs(stream.samples[:, 0] / 32_768 - TONE).mean() < 0.05


def test_streams_of_one_file_share_samples_but_not_settings(tmp_path):
    soundfile.write(tmp_path / "a.wav", TONE, 22_050)
    once, looped = fw.AudioStream(tmp_path / "a.wav"), fw.AudioStream(tmp_path / "a.wav", loop=True)
    assert once.samples is looped.samples
    assert (once.loop, looped.loop) == (False, True)


def test_a_missing_sound_names_the_nearest(tmp_path):
    (tmp_path / "jump.wav").touch()
    with pytest.raises(fw.AssetError, match=r'jmup\.wav: no such sound; did you mean "jump\.wav"'):
        fw.AudioStreamPlayer(stream=tmp_path / "jmup.wav")


@pytest.mark.parametrize("name", ["a.wav", "a.ogg", "a.flac", "a.mp3"])
@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.95])
def test_a_damaged_sound_is_refused_with_its_path(tmp_path, name, kept):
    file = tmp_path / name
    soundfile.write(file, np.random.default_rng(0).uniform(-1, 1, 60_000), 22_050)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    with pytest.raises(fw.AssetError, match=f"{name}: .*damaged"):
        fw.AudioStream(file)


def test_a_tag_after_an_ogg_is_no_damage(tmp_path):
    soundfile.write(tmp_path / "a.ogg", TONE, 22_050)
    with open(tmp_path / "a.ogg", "ab") as file:
        file.write(b"TAG" + bytes(125))
    assert fw.AudioStream(tmp_path / "a.ogg").get_length() == 0.5


def wav_header(size):
    return struct.pack("<4sI8sIHHIIHH4sI", b"RIFF", size, b"WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, b"data", size)


def test_a_wav_that_was_streamed_and_states_no_size_opens(tmp_path):
    (tmp_path / "a.wav").write_bytes(wav_header(0xFFFF_FFFF) + bytes(8000))
    assert fw.AudioStream(tmp_path / "a.wav").get_length() == 1


def test_a_sound_of_any_length_loads_but_its_samples_have_a_limit(tmp_path):
    with open(tmp_path / "a.wav", "wb") as file:
        file.write(wav_header(61_000_000))
        file.truncate(61_000_044)
    stream = fw.AudioStream(tmp_path / "a.wav")
    assert stream.get_length() == 7625
    with pytest.raises(fw.AssetError, match=r"a\.wav: the sound is too long .* the limit is 60,000,000 samples"):
        _ = stream.samples


@pytest.mark.parametrize("samples", [[], 0.5, [[0, 0, 0]]])
def test_samples_of_the_wrong_shape_are_refused(samples):
    with pytest.raises(ValueError, match="numbers or"):
        fw.AudioStream.from_samples(samples)


def test_a_copy_shares_the_samples_and_has_its_own_loop():
    stream = fw.AudioStream.from_samples([0, 0.5], 1000)
    looping = stream.duplicate(loop=True)
    assert (looping.samples is stream.samples, looping.loop, stream.loop) == (True, True, False)


@pytest.mark.parametrize("mode", ["VARIABLE", "CONSTANT"])
@pytest.mark.parametrize("tag", [b"", b"ID3\4\0\0\0\0\1\0" + bytes(128)], ids=["bare", "tagged"])
def test_an_mp3_that_states_no_length_loads_whole(tmp_path, mode, tag):
    file, noise = tmp_path / "a.mp3", np.random.default_rng(1).uniform(-0.3, 0.3, 22_050)
    soundfile.write(file, [*noise, *sine(300, 2.5)], 44_100, bitrate_mode=mode, compression_level=0.5)
    data = file.read_bytes()
    rate = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320][data[2] >> 4]
    file.write_bytes(tag + data[144_000 * rate // 44_100 + (data[2] >> 1 & 1) :])  # as when encoded to a pipe
    assert fw.AudioStream(file).get_length() == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize("seconds", [1, 12])
def test_a_flac_that_states_no_length_loads_whole(tmp_path, seconds):
    soundfile.write(file := tmp_path / "a.flac", sine(300, seconds, 8000), 8000)
    data = file.read_bytes()
    file.write_bytes(data[:22] + bytes(4) + data[26:])
    assert len(fw.AudioStream(file).samples) == seconds * 8000


@pytest.mark.parametrize(
    ("name", "order"), [("a.wav", "LRC.lr"), ("a.flac", "LRC.lr"), ("a.ogg", "LCRlr."), ("a.wav", "LRlr")]
)
def test_surround_sound_keeps_its_sides_and_its_level(tmp_path, name, order):
    shares = {"L": (1, 0), "R": (0, 1), "C": (0.707, 0.707), "l": (0.707, 0), "r": (0, 0.707), ".": (0, 0)}
    soundfile.write(tmp_path / name, np.kron(np.eye(len(order)), TONE[:, None]), 22_050)  # one speaker at a time
    heard = fw.AudioStream(tmp_path / name).samples.reshape(len(order), -1, 2) / 32_768
    assert heard.std(axis=1) / TONE.std() == pytest.approx(np.array([shares[each] for each in order]), abs=0.05)


def test_loud_surround_sound_is_turned_down_and_not_clipped(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.tile(TONE[:, None], 6), 22_050, format="WAVEX")
    assert fw.AudioStream(tmp_path / "a.wav").samples[:, 1] / 32_768 == pytest.approx(2 * TONE, abs=0.001)


def write_with_loop(file, direction, first, last):
    soundfile.write(file, np.arange(6, dtype=np.int16), 48_000)
    chunks = b"odd \1\0\0\0x\0" + struct.pack("<4sI28xI8xIII8x", b"smpl", 60, 1, direction, first, last)
    data = file.read_bytes()[8:] + chunks
    file.write_bytes(b"RIFF" + struct.pack("<I", len(data)) + data)


@pytest.mark.parametrize(
    ("loop", "rows"),
    [
        ((0, 2, 4), "0123423423"),
        ((1, 1, 3), "0123321123"),
        ((2, 1, 3), "3213213213"),
        ((0, 4, 99), "0123454545"),
        ((0, 9, 99), "0123450000"),
    ],
)
def test_a_wavs_loop_points_are_followed(tmp_path, tree, listen, loop, rows):
    write_with_loop(tmp_path / "a.wav", *loop)
    tree.root.add_child(fw.AudioStreamPlayer(stream=tmp_path / "a.wav", autoplay=True))
    assert "".join(f"{each * 32_768:.0f}" for each in listen(1)[:10, 0]) == rows
    once = fw.AudioStream(tmp_path / "a.wav", loop=False)
    assert (once.loop, once.samples[:, 0].tolist()) == (False, [0, 1, 2, 3, 4, 5])


@pytest.mark.parametrize(("mode", "loops"), [(0, True), (1, False)])
def test_godots_import_setting_decides_whether_loop_points_count(tmp_path, mode, loops):
    write_with_loop(tmp_path / "a.wav", 0, 2, 4)
    (tmp_path / "a.wav.import").write_text(f"[params]\nedit/loop_mode={mode}\nedit/trim=false\n")
    (tmp_path / "a.tscn").write_text(
        '[gd_scene format=3]\n[ext_resource type="AudioStream" path="res://a.wav" id="1"]\n'
        '[node name="A" type="AudioStreamPlayer"]\nstream = ExtResource("1")\n'
    )
    stream = fw.load_scene(tmp_path / "a.tscn").instantiate().stream
    assert (stream.loop, round(stream.get_loop_end() * 48_000)) == (loops, 5 if loops else 6)
