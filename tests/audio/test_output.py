"""What reaches the speakers: first from the mixer, and then through the real OpenAL driver."""

import os
import subprocess
import sys
from ctypes.util import find_library

import numpy as np
import pytest
import soundfile

import framework as fw
from framework.platform.audio_mixer import MAX_VOICES, MIX_RATE, Mixer
from tests.support.backends import require
from tests.support.display import display  # noqa: F401
from tests.support.sounds import pitch_of, sine


@pytest.fixture
def listen(tree):
    mixer = Mixer()
    tree.service(fw.AudioServer).voice_started.connect(mixer.add)
    tree.frame_pre_draw.connect(mixer.update)

    def listen(frames):
        return np.concatenate([tree.step() or mixer.render(MIX_RATE // 60) for _ in range(frames)])

    return listen


def play(tree, samples, kind=fw.AudioStreamPlayer, loop=False, **properties):
    stream = fw.AudioStream.from_samples(samples, loop=loop)
    return tree.root.add_child(kind(stream=stream, autoplay=True, **properties))


def test_pitch_and_volume(tree, listen):
    play(tree, sine(400, 1), pitch_scale=2, volume_linear=0.5)
    heard = listen(60)
    assert pitch_of(heard[:, 0], MIX_RATE) == 800
    assert heard[:24_000].max() == pytest.approx(0.25, abs=0.001)
    assert not heard[24_001:].any()


def test_a_loop_has_no_seam(tree, listen):
    play(tree, sine(100, 0.01), loop=True)
    assert listen(30)[:, 1] == pytest.approx(sine(100, 0.5, MIX_RATE), abs=0.001)


def test_channels_and_pan(tree, listen):
    play(tree, [(0.25, 0)] * 9000)
    play(tree, [0.5] * 9000, fw.AudioStreamPlayer2D, position=(800, 300), panning_strength=4, attenuation=0)
    assert listen(1)[-1] == pytest.approx([0.25, 0.5])


def test_overlapping_sounds_add_up_and_never_wrap_round(tree, listen):
    player = play(tree, [0.375] * 9000, max_polyphony=3)
    levels = [(listen(1)[-1, 0], player.play())[0] for _ in range(3)]
    assert levels == [0.375, 0.75, 1]


@pytest.mark.parametrize("ending", ["stop", "free"])
def test_stopping_does_not_click(tree, listen, ending):
    player = play(tree, [0.5] * 44_100)
    before = listen(1)
    getattr(player, ending)()
    heard = np.concatenate([before, listen(2)])
    assert np.abs(np.diff(heard, axis=0)).max() < 0.01
    assert not heard[-800:].any()


def test_a_pause_keeps_its_place(tree, listen):
    play(tree, np.linspace(0, 1, 44_100))
    listen(30)
    tree.paused = True
    assert not listen(30)[800:].any()
    tree.paused = False
    assert listen(1)[-1, 0] == pytest.approx(0.52, abs=0.01)


def test_a_click_shorter_than_a_frame_is_heard_though_it_frees_its_node(tree, listen):
    player = play(tree, [0.5] * 100)
    player.finished.connect(player.free)
    assert listen(1)[:100].min() == 0.5


def test_a_flood_of_effects_does_not_cut_the_music(tree, listen):
    play(tree, [(0.25, 0)] * 100, loop=True, volume_linear=0.5)
    for _ in range(100):
        play(tree, [(0, 1 / 128)] * 9000)
    assert listen(1)[-1] == pytest.approx([0.125, (MAX_VOICES - 1) / 128])


GAME = """
import time
import framework as fw
from framework.platform.audio import AudioOutput
from tests.support.sounds import sine

tree = fw.SceneTree()
output = AudioOutput(tree)
stream = fw.AudioStream.from_samples(sine(440, 0.6))
player = fw.AudioStreamPlayer2D(stream=stream, position=(800, 300), panning_strength=4, attenuation=0, pitch_scale=1.5)
player.finished.connect(lambda: print("finished"))
tree.root.add_child(player).play()
for _ in range(60):
    tree.step()
    time.sleep(1 / 60)
output.close()
"""


def openal_settings(tmp_path, drivers):
    sections = f"[general]\nchannels=stereo\n[alsa]\ndevice=absent\n[wave]\nfile={tmp_path / 'heard.wav'}\n"
    (tmp_path / "al.conf").write_text(sections)
    settings = {"ALSOFT_DRIVERS": drivers, "ALSOFT_CONF": str(tmp_path / "al.conf")}
    return settings | {"PYGLET_AUDIO": "openal,silent"}


def run_game(tmp_path, drivers, pytestconfig):
    environment = os.environ | openal_settings(tmp_path, drivers)
    command = [sys.executable, "-c", GAME]
    result = subprocess.run(command, env=environment, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("finished\n", "")


def test_through_openal(tmp_path, pytestconfig):
    require(find_library("openal") and find_library("GL"), "libopenal1 and libgl1")
    run_game(tmp_path, "wave", pytestconfig)
    heard, rate = soundfile.read(tmp_path / "heard.wav")
    assert pitch_of(heard[:, 1], rate) == pytest.approx(660, abs=10)
    assert np.abs(heard).max(axis=0) == pytest.approx([0, 0.5], abs=0.1)
    assert (heard[:, 1] ** 2).sum() / rate == pytest.approx(0.4 * 0.5**2 / 2, rel=0.1), "all of it, and once"


def test_with_no_device_the_game_runs_quietly(tmp_path, pytestconfig):
    require(find_library("GL"), "libgl1")
    run_game(tmp_path, "alsa", pytestconfig)


@pytest.mark.window
def test_a_game_in_a_window_plays_an_ogg_through_its_bus(tmp_path, display):  # noqa: F811
    require(find_library("openal"), "libopenal1")
    soundfile.write(tmp_path / "tone.ogg", sine(880, 0.5), 44_100)
    (tmp_path / "main.yaml").write_text("{type: AudioStreamPlayer, stream: tone.ogg, bus: Music, autoplay: true}")
    (tmp_path / "project.yaml").write_text("{main_scene: main.yaml, audio: {buses: {Music: {volume_db: -20}}}}")
    with display.run(tmp_path, env=openal_settings(tmp_path, "wave")) as game:
        game.wait_until("not scene.playing")
    heard, rate = soundfile.read(tmp_path / "heard.wav")
    assert pitch_of(heard[:, 0], rate) == pytest.approx(880, abs=10)
    assert np.abs(heard).max() == pytest.approx(0.05, abs=0.015)
