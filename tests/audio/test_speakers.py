"""Sound through the process that plays it, and a real PulseAudio server."""

import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from tests.support.backends import require_programs
from tests.support.display import display, wait_for  # noqa: F401
from tests.support.sounds import MIX_RATE, captured_sound, pitch_of, sine

GAME = """
import sys
import framework as fw
from framework.platform.audio import AudioOutput

tree = fw.SceneTree()
output = AudioOutput(tree)
player = tree.root.add_child(fw.AudioStreamPlayer(stream=fw.AudioStream.from_samples([(0, 0.5)] * 4800, 48_000)))
player.finished.connect(lambda: print("finished"))
player.play()
exec(sys.stdin.read())  # the frame has not ended while it waits here
player.play()
for _ in range(10):
    tree.step()
output.close()
"""


@pytest.fixture
def capture(tmp_path_factory):
    require_programs("pulseaudio", "parec")
    with captured_sound(tmp_path_factory.mktemp("sound")) as capture:
        yield capture


def start_game(environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", GAME], env=os.environ | environment, text=True, **pipes)


def test_a_sound_plays_while_the_game_stands_still_and_the_game_outlives_the_speakers(capture):
    with start_game(capture.environment) as game:
        wait_for(lambda: (capture.samples() == (0, 0.5)).all(axis=1).sum() > 2400, "the sound")
        output, errors = game.communicate("output._process.kill(); output._process.wait()")
    assert (output, errors) == (
        "finished\n",
        "The process that plays sound has ended, so the game goes on in silence.\n",
    )


def test_the_speakers_end_with_a_game_that_is_killed(capture):
    with start_game(capture.environment) as game:
        wait_for(lambda: capture.samples().any(), "the sound")
        game.kill()
        assert game.stderr.read() == ""  # which ends when both have closed it


def test_with_no_device_the_game_runs_quietly(tmp_path):
    (tmp_path / "alsa.conf").touch()
    with start_game({"PULSE_SERVER": f"unix:{tmp_path}/none", "ALSA_CONFIG_PATH": f"{tmp_path}/alsa.conf"}) as game:
        assert game.communicate("") == ("finished\n", "")


@pytest.mark.window
def test_a_game_in_a_window_streams_an_ogg_through_its_bus(tmp_path, capture, display):  # noqa: F811
    soundfile.write(tmp_path / "tone.ogg", sine(880, 11, 22_050), 22_050)
    (tmp_path / "main.yaml").write_text("{type: AudioStreamPlayer, stream: tone.ogg, bus: Music, autoplay: true}")
    (tmp_path / "project.yaml").write_text("{main_scene: main.yaml, audio: {buses: {Music: {volume_db: -20}}}}")
    with display.run(tmp_path, env=capture.environment):
        wait_for(lambda: np.count_nonzero(capture.samples()[:, 0]) > MIX_RATE, "a second of music")
    heard = capture.samples()[:, 0]
    assert pitch_of(heard, MIX_RATE) == pytest.approx(880, abs=10)
    assert abs(heard).max() == pytest.approx(0.05, abs=0.015)
