"""An `AnimationPlayer`'s animations and its queue."""

import pytest

import framework as fw
from tests.support.ui import heard


@pytest.fixture
def player(tree):
    walk = fw.Animation(tracks={".:rotation": {0: 0, 0.5: 1}}, calls={".": {0.1: "show"}})
    animations = {"walk": walk, "idle": fw.Animation(length=0.25)}
    return tree.root.add_child(fw.Node2D()).add_child(fw.AnimationPlayer(animations=animations))


def test_animations_are_listed_by_name_with_their_librarys(player):
    library = fw.AnimationLibrary()
    library.add_animation("wave", fw.Animation())
    player.add_animation_library("extra", library)
    assert player.get_animation_list() == ["extra/wave", "idle", "walk"]
    assert player.has_animation("extra/wave") and not player.has_animation("wave")
    assert [player.get_animation(name).get_track_count() for name in ("idle", "walk")] == [0, 2]


def test_a_cleared_queue_lets_the_current_animation_finish_alone(driver, player):
    finished = heard(player.animation_finished)
    player.play("walk")
    player.queue("idle")
    player.clear_queue()
    driver.wait(1)
    assert finished == ["walk"] and player.current_animation_length == 0.5
