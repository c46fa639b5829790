"""Editing an `Animation`, and the tracks that Godot's traces cannot show: sounds, and other players."""

from pathlib import Path

import pytest

import framework as fw
from framework import FindMode, InterpolationType, TrackType
from tests.support.sounds import Ear

TONE = fw.AudioStream.from_samples([0.5] * 2000, 1000)


def test_tracks_can_be_read_and_edited():
    animation = fw.Animation(tracks={":rotation": {0: 0, 1: 1}}, calls={".": {0.5: ("hurt", 5)}})
    track = animation.add_track(TrackType.VALUE, at_position=0)
    animation.track_set_path(track, "Hat:skew")
    animation.track_set_enabled(track, False)
    animation.track_set_interpolation_type(track, InterpolationType.CUBIC)
    animation.track_set_interpolation_loop_wrap(track, False)
    assert (animation.find_track(".:rotation", TrackType.VALUE), animation.find_track(".", TrackType.AUDIO)) == (1, -1)
    assert (animation.track_get_path(0), animation.track_get_type(2)) == ("Hat:skew", TrackType.METHOD)
    assert not animation.track_is_enabled(0) and not animation.track_get_interpolation_loop_wrap(0)
    assert animation.track_get_interpolation_type(0) is InterpolationType.CUBIC and animation.cubics == {"Hat:skew": {}}
    assert animation.value_track_get_update_mode(1) is fw.UpdateMode.CONTINUOUS
    assert (animation.method_track_get_name(2, 0), animation.method_track_get_params(2, 0)) == ("hurt", [5])
    animation.copy_track(1, other := fw.Animation())
    animation.remove_track(1)
    assert (animation.tracks, other.tracks) == ({}, {":rotation": {0: 0, 1: 1}})
    animation.clear()
    assert animation.get_track_count() == 0


def test_keys_can_be_read_and_edited():
    animation = fw.Animation(tracks={":rotation": {0: 0.0, 1: 1.0, 2: 5.0}})
    assert [animation.track_find_key(0, 1 + 1e-7, mode) for mode in FindMode] == [1, 1, -1]
    assert [animation.track_find_key(0, 1.5, mode) for mode in FindMode] == [1, -1, -1]
    animation.track_set_key_time(0, 0, 3)
    animation.track_set_key_value(0, 2, 9.0)
    animation.track_set_key_transition(0, 1, 2)
    animation.track_remove_key(0, 0)
    assert (animation.track_get_key_count(0), animation.track_get_key_time(0, 1)) == (2, 3)
    assert (animation.track_get_key_value(0, 1), animation.track_get_key_transition(0, 0)) == (9, 2)
    assert animation.value_track_interpolate(0, 2.5) == 6


def test_3d_and_bezier_tracks_can_be_sampled():
    animation = fw.Animation()
    for kind in TrackType.POSITION_3D, TrackType.ROTATION_3D, TrackType.SCALE_3D, TrackType.BEZIER:
        animation.add_track(kind)
    for time in 0, 1:
        animation.position_track_insert_key(0, time, (2 * time, 0, 0))
        animation.rotation_track_insert_key(1, time, fw.Quaternion(fw.Vector3.UP, time))
        animation.scale_track_insert_key(2, time, (1, 1 + time, 1))
        animation.bezier_track_insert_key(3, time, 0, (-0.2, 4), (0.2, 4))
    assert (animation.position_track_interpolate(0, 0.5).x, animation.scale_track_interpolate(2, 0.5).y) == (1, 1.5)
    assert animation.rotation_track_interpolate(1, 0.5).get_angle() == pytest.approx(0.5)
    assert animation.bezier_track_interpolate(3, 0.5) == pytest.approx(3)


@pytest.mark.parametrize(
    "table",
    [
        {"beziers": {":skew": {0: float("nan")}}},
        {"beziers": {":skew": {0: (1, 2)}}},
        {"sounds": {".": {0: (TONE, -1, 0)}}},
        {"plays": {".": {0: 3}}},
        {"cubics": {":skew": {float("nan"): 0}}},
    ],
)
def test_a_wrong_key_is_refused_where_it_is_given(table):
    with pytest.raises((TypeError, ValueError)):
        fw.Animation(**table)


@pytest.fixture
def stage(tree):
    stage = tree.root.add_child(fw.Node2D())
    stage.sound = stage.add_child(fw.AudioStreamPlayer(name="Sound"))
    stage.animator = stage.add_child(fw.AnimationPlayer(animations={"quiet": fw.Animation(length=9)}))
    return stage


def start(stage, animation):
    stage.animator.add_animation("act", animation)
    stage.animator.play("act")
    stage.get_tree().step(0)


def test_a_sound_is_cut_at_both_ends(driver, stage):
    animation = fw.Animation(length=3)
    animation.track_set_path(animation.add_track(TrackType.AUDIO), "Sound")
    animation.audio_track_insert_key(0, 0.5, TONE, start_offset=0.25, end_offset=1)
    start(stage, animation)
    driver.wait(1)
    assert stage.sound.get_playback_position() == pytest.approx(0.75, abs=0.02)
    driver.wait(0.3)
    assert not stage.sound.playing


@pytest.mark.parametrize("ending", ["stop", "pause", "free"])
def test_seeking_starts_a_sound_part_way_and_it_ends_with_the_player(tree, stage, ending):
    start(stage, fw.Animation(length=3, sounds={"Sound": {1: TONE}}))
    stage.animator.seek(1.5)
    tree.step(0)
    assert stage.sound.get_playback_position() == 0.5
    getattr(stage.animator, ending)()
    assert not stage.sound.playing


@pytest.mark.parametrize(("uses_blend", "share"), [(True, 0), (False, 1)])
def test_a_sound_fades_with_its_animation(driver, stage, uses_blend, share):
    listen, animation = Ear(driver.tree), fw.Animation(length=3, sounds={"Sound": {0: TONE}})
    animation.audio_track_set_use_blend(0, uses_blend)
    start(stage, animation)
    loud = abs(listen(1)[-1, 0])
    stage.animator.play("quiet", 0.2)
    driver.wait(0.3)
    assert loud > 0 and abs(listen(1)[-1, 0]) == pytest.approx(loud * share)


def test_an_animation_plays_and_stops_another_player(driver, stage):
    turn = fw.Animation(tracks={":rotation": {0: 0, 2: 2}})
    other, animation = stage.add_child(fw.AnimationPlayer(name="Other", animations={"turn": turn})), fw.Animation()
    animation.plays = {"Other": {0.5: "turn"}}
    animation.animation_track_insert_key(0, 2, "[stop]")
    animation.length = 3
    start(stage, animation)
    stage.animator.seek(1.5)
    driver.step()
    assert (other.current_animation, stage.rotation) == ("turn", 1)
    driver.wait(0.6)
    assert (other.is_playing(), stage.rotation) == (False, 0)


@pytest.mark.parametrize("table", ["sounds", "plays"])
def test_such_tracks_need_the_right_node(stage, table):
    with pytest.raises(TypeError, match="track needs an"):
        start(stage, fw.Animation(**{table: {".": {}}}))


def test_yaml_has_every_table(tmp_path, tree):
    (tmp_path / "project.yaml").write_text("name: Trial")
    (tmp_path / "hum.wav").write_bytes((SAVED / "structure" / "hum.wav").read_bytes())
    (tmp_path / "scene.yaml").write_text(SCENE)
    stage = tree.root.add_child(fw.load_scene(tmp_path / "scene.yaml").instantiate())
    tree.step(0)
    assert stage.get_node("Sound").playing
    tree.step(0.5)
    assert [*stage.position, stage.rotation] == pytest.approx([2, 4, 3])
    assert stage.get_node("Player").get_queue() == ["rest"]


SAVED = Path(__file__).parents[1] / "editor" / "saved"
SCENE = """
type: Node2D
children:
  Sound: {type: AudioStreamPlayer}
  Player:
    type: AnimationPlayer
    autoplay: act
    blend_times: {act: {rest: 0.2}}
    next_animations: {act: rest}
    animations:
      rest: {plays: {Player: {0.5: "[stop]"}}}
      act:
        cubics: {":position": {0: [0, 0], 1: [4, 8]}}
        beziers: {":rotation": {0: [0, [0, 0], [0.2, 4]], 1: [0, [-0.2, 4], [0, 0]]}}
        sounds: {Sound: {0: hum.wav, 0.9: [hum.wav, 0.01, 0]}}
"""
