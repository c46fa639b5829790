import pytest

import framework as fw


class Actor(fw.Node2D):
    mood = "calm"

    def _ready(self):
        self.log = []

    def note(self, what):
        self.log.append(what)


@pytest.fixture
def actor(tree):
    return tree.root.add_child(Actor())


def playing(actor, **properties):
    player = actor.add_child(fw.AnimationPlayer(animations={"act": fw.Animation(**properties)}, autoplay="act"))
    player.animation_finished.connect(actor.note)
    actor.get_tree().step(0)
    return player


SLIDE = {":position": {0: (0, 0), 1: (8, 0)}}


def test_values_blend_step_and_finish(tree, actor):
    player = playing(actor, tracks=SLIDE | {":mood": {0.5: "cross"}}, steps={":rotation": {0: 1, 1: 2}})
    tree.step(0.25)
    assert (actor.position, actor.mood, actor.rotation) == ((2, 0), "calm", 1)
    tree.step(5)
    assert (actor.position, actor.mood, actor.rotation, actor.log) == ((8, 0), "cross", 2, ["act"])
    assert (player.is_playing(), player.current_animation, player.assigned_animation) == (False, "", "act")


@pytest.mark.parametrize("frames", [1, 7, 150])
@pytest.mark.parametrize(("mode", "expected"), [("NONE", "abact"), ("LINEAR", "ababab"), ("PINGPONG", "abbab")])
def test_each_call_is_made_once_a_pass_at_any_frame_rate(driver, actor, frames, mode, expected):
    playing(actor, length=1, loop_mode=fw.LoopMode[mode], calls={".": {0: ("note", "a"), 0.4: ("note", "b")}})
    driver.step(frames, 2.5 / frames)
    assert "".join(actor.log) == expected


def test_playing_it_every_frame_does_not_restart_it(tree, actor):
    player = playing(actor, tracks=SLIDE)
    for _ in range(2):
        player.play("act")
        tree.step(0.25)
    assert actor.position.x == 4


def test_seek_speed_and_pause(tree, actor):
    player = playing(actor, tracks=SLIDE, calls={".": {0.1: ("note", "skipped")}})
    player.seek(0.5, update=True)
    assert actor.position.x == 4
    player.speed_scale = -0.5
    player.advance(0.5)
    tree.paused = True
    tree.step(1)
    assert (actor.position.x, player.current_animation_position, actor.log) == (2, 0.25, [])


@pytest.mark.parametrize(("path", "method"), [(".", "free"), ("AnimationPlayer", "stop")])
def test_a_call_may_free_or_stop_it(tree, actor, path, method):
    playing(actor, calls={path: {0.1: method}, "./": {0.2: ("note", "late")}})
    tree.step(0.5)
    assert actor.log == []


def test_a_freed_target_does_not_stop_the_other_tracks(tree, actor):
    hat = actor.add_child(fw.Node2D(name="Hat"))
    playing(actor, tracks={"Hat:rotation": {0: 0, 1: 1}} | SLIDE)
    hat.free()
    tree.step(0.5)
    assert actor.position.x == 4  # and a write to the hat would have raised


def test_an_animation_that_was_edited_plays_as_edited(actor):
    player = playing(actor, tracks=SLIDE)
    player.get_animation("act").track_insert_key(0, 1, (80, 0))
    player.seek(0.5, update=True)
    assert actor.position.x == 40


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"tracks": {":postion": {0: (0, 0)}}}, 'did you mean "position"'),
        ({"tracks": {"Hta:position": {0: (0, 0)}}}, 'did you mean "Hat"'),
        ({"tracks": {"Hat": {0: 1}}}, "names no property"),
        ({"tracks": {":position": {0: (0, 0), 1: 5}}}, "keys of one type"),
        ({"calls": {".": {0: "ntoe"}}}, 'did you mean "note"'),
        ({"calls": {".": {0: "__init__"}}}, "cannot reach"),
        ({"length": 0}, "above 0"),
    ],
)
def test_mistakes(actor, properties, message):
    actor.add_child(fw.Node2D(name="Hat"))
    with pytest.raises((AttributeError, TypeError, ValueError), match=message):
        playing(actor, **properties)


def test_an_unknown_animation_names_the_nearest(actor):
    with pytest.raises(fw.UnknownNameError, match='did you mean "act"'):
        playing(actor).play("atc")


def test_an_animation_is_a_resource_whose_copy_has_its_own_keys(tree, actor):
    player = playing(actor, tracks=SLIDE)
    animation = player.get_animation("act")
    copy = animation.duplicate()
    animation.changed.connect(lambda: actor.note(animation.length))
    animation.track_insert_key(0, 2, (8, 8))
    assert (actor.log, copy.length) == ([2], 1)
    player.seek(2, update=True)
    assert actor.position == (8, 8)
