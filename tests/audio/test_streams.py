import struct

import numpy as np
import pytest
import soundfile

import framework as fw
from tests.support.sounds import sine

TONE = sine(440, 0.5, 22_050)


@pytest.mark.parametrize("channels", [1, 2, 6])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [*(("a.wav", each) for each in ("PCM_U8", "PCM_16", "PCM_24", "FLOAT")), ("прыжок.OGG", "VORBIS")],
)
def test_formats(tmp_path, name, encoding, channels):
    soundfile.write(tmp_path / name, np.tile(TONE[:, None], channels), 22_050, encoding)
    stream = fw.AudioStream(tmp_path / name)
    assert (stream.get_length(), stream.samples.shape[1]) == (0.5, 2 if channels == 2 else 1)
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


@pytest.mark.parametrize("name", ["a.wav", "a.ogg"])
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


def test_an_oversized_sound_is_refused(tmp_path):
    with open(tmp_path / "a.wav", "wb") as file:
        file.write(wav_header(61_000_000))
        file.truncate(61_000_044)
    with pytest.raises(fw.AssetError, match="too long: the limit is 60,000,000 samples"):
        fw.AudioStream(tmp_path / "a.wav")


@pytest.mark.parametrize("samples", [[], 0.5, [[0, 0, 0]]])
def test_samples_of_the_wrong_shape_are_refused(samples):
    with pytest.raises(ValueError, match="numbers or"):
        fw.AudioStream.from_samples(samples)


def test_a_copy_shares_the_samples_and_has_its_own_loop():
    stream = fw.AudioStream.from_samples([0, 0.5], 1000)
    looping = stream.duplicate(loop=True)
    assert (looping.samples is stream.samples, looping.loop, stream.loop) == (True, True, False)
