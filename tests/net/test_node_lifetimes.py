"""Replication holds nodes across frames, and games free them at any time."""

import weakref

import pytest

import framework as fw
from tests.support.garbage import leaving_no_cycles
from tests.support.network import Hero, Level, Party

pytestmark = pytest.mark.net


class Stage(fw.Node):
    def _ready(self):
        self.add_child(fw.Node2D(name="Hat"))
        self.add_child(fw.Node2D(name="Ball"))
        self.add_child(fw.Pawn2D(name="Pawn")).set_multiplayer_authority(2)
        self.add_child(fw.MultiplayerSynchronizer(root_path="../Pawn"))
        self.add_child(
            fw.MultiplayerSynchronizer(properties=["Hat:visible"], interpolated=["Hat:position", "Ball:position"])
        )

    def _physics_process(self, delta):
        if self.multiplayer.is_server():
            for name in ("Hat", "Ball"):
                if (node := self.get_node_or_null(name)) is not None:
                    node.position += fw.Vector2.RIGHT
                    node.visible = not node.visible


@pytest.mark.parametrize("name", ["Hat", "Pawn"])
@pytest.mark.parametrize("peer", [0, 1], ids=["on the host", "on a client"])
def test_a_synchronizer_outlives_what_it_names(name, peer):
    party = Party(scene=Stage)
    party.step(30)
    gone = weakref.ref(party.scenes[peer].get_node(name))
    gone().queue_free()
    party.step(30)
    late = party.join()
    party.step(60)
    assert gone() is None and not party.host.multiplayer.dropped and not party.client.multiplayer.dropped
    assert all(tree.current_scene.get_node("Ball").position.x > 100 for tree in (party.client, late))


def test_spawned_nodes_outlive_their_spawner():
    party = Party()
    level = party.host.current_scene
    level.multiplayer.peer_connected.disconnect(level.spawner.spawn)
    level.spawner.free()
    assert party.join().current_scene.get_node_or_null("Hero2") is None
    level.hero(2).free()
    party.step(10)
    assert party.client.current_scene.get_node_or_null("Hero2") is None


def test_a_client_may_free_its_copy():
    party = Party(clients=2)
    gone = [weakref.ref(party.client.current_scene.hero(peer_id)) for peer_id in (2, 3)]
    for each in gone:
        each().queue_free()
    party.step(30)
    assert [each() for each in gone] == [None, None]
    party.clients[1].multiplayer.multiplayer_peer = None
    party.step(30)
    assert party.client.multiplayer.get_peers() == [1]


def test_a_ridden_platform_may_be_freed():
    party = Party()
    for scene in party.scenes:
        lift = scene.add_child(fw.AnimatableBody2D(name="Lift", position=(40, 60)))
        lift.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(99, 9))))
    party.step(60)
    for scene in party.scenes:
        assert scene.hero(2).get_platform_body() is scene.get_node("Lift")
        scene.get_node("Lift").free()
        assert scene.hero(2).get_platform_body() is None
    party.step(90)
    assert party.client.current_scene.hero().position == party.host.current_scene.hero(2).position


def test_replicated_pawns_leave_no_cycles():
    party = Party(clients=2)
    party.step(30)
    with leaving_no_cycles():
        party.host.current_scene.hero(2).queue_free()
        party.step(10)


@pytest.mark.parametrize("controls", [fw.Controls, fw.InputController, fw.PatrolControls, lambda: fw.TapeControls([])])
def test_pawns_leave_no_cycles(controls, driver):
    def live_and_die():
        pawn = driver.tree.root.add_child(fw.Pawn2D(controls=controls()))
        pawn.add_child(fw.TapeRecorder())
        pawn.add_child(fw.MultiplayerSpawner(spawnable_scenes=[fw.Node2D]))
        driver.step(2)
        pawn.free()
        driver.step()

    live_and_die()
    with leaving_no_cycles():
        live_and_die()


def test_pawns_are_told_apart_by_identity():
    class Odd(Hero):
        def __eq__(self, other):
            return True

        def __len__(self):
            return 0

    party = Party(clients=2, scene=type("Level", (Level,), {"hero_type": Odd}))
    party.client.input.set_key(fw.Key.D, True)
    party.step(30)
    party.client.input.set_key(fw.Key.D, False)
    party.step(60)
    level = party.client.current_scene
    assert level.hero().position.x > 100
    assert {scene.hero(2).position for scene in party.scenes} == {level.hero().position}
    assert level.hero(2).synchronizer.corrections == 0
