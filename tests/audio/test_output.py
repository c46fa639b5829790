"""What reaches the speakers, as the mixer makes it."""

import numpy as np
import pytest
import soundfile

import framework as fw
from framework.audio.feed import MAX_VOICES
from tests.support.sounds import MIX_RATE, Ear, pitch_of, sine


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


def test_an_effect_is_heard_before_its_frame_ends_and_follows_what_is_set_next(tree, listen):
    player = play(tree, [0.5] * 9000)
    player.stop()
    listen(1)
    player.play()
    player.volume_linear = 0.5
    assert listen.mixer.render(240)[-1, 0] == pytest.approx(0.25)
    player.stop()
    assert not listen.mixer.render(480)[240:].any()


def test_a_new_2d_player_is_first_heard_from_where_it_was_then_put(tree, listen):
    player = play(tree, [0.5] * 9000, fw.AudioStreamPlayer2D, position=(400, 300))
    player.position = 9000, 0
    assert not listen.mixer.render(240).any() and not listen(1).any()


def test_loops_that_start_in_one_frame_are_in_step(tree, listen):
    play(tree, sine(100, 0.1), loop=True)
    listen.mixer.render(240)
    play(tree, -sine(100, 0.1), loop=True)
    assert not listen(20).any()


def test_a_playing_sound_follows_its_pitch_and_its_loop(tree, listen):
    player = play(tree, sine(300, 0.1), loop=True)
    before = listen(10)
    player.pitch_scale = 2
    after = listen(10)
    assert pitch_of(after[:, 0], MIX_RATE) == 600 and abs(np.diff([*before[:, 0], *after[:, 0]])).max() < 0.04
    player.stream.loop = False
    assert not listen(10)[-3200:].any() and not player.playing


def test_the_mixer_keeps_nothing_of_sounds_that_are_gone(tree, listen):
    players = [play(tree, [0.5] * size, loop=size == 200) for size in (100, 200, 90_000, 90_000)]
    players[3].stream_paused = True
    listen(2)
    while players:
        players.pop().free()
    listen(3)
    assert not (listen.mixer._sounds or listen.mixer._channels)


def test_a_sound_that_is_remapped_as_it_plays_goes_on_in_the_new_language(tmp_path):
    for name, level, rate in (("en.wav", 0.25, 8000), ("fr.wav", 0.5, 16_000)):
        soundfile.write(tmp_path / name, [level] * rate, rate)
    (tmp_path / "project.yaml").write_text("translations: {remaps: {en.wav: {fr: fr.wav}}}")
    listen = Ear(tree := fw.load_project(tmp_path).create_tree())
    tree.root.add_child(fw.AudioStreamPlayer(stream=tmp_path / "en.wav", autoplay=True))
    assert listen(30)[-1, 0] == 0.25
    tree.service(fw.TranslationServer).set_locale("fr")
    assert listen(31)[[400, 22_000, -1], 0].tolist() == [0.5, 0.5, 0]
