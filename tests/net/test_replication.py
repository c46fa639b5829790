"""Spawning and state, for those who were there and those who come late."""

import gc
import weakref
from enum import Enum

import pytest

import framework as fw
from tests.support.network import BAD_LINK, Party, create_tree

pytestmark = pytest.mark.net


class Mood(Enum):
    CALM, CROSS = range(2)


class Crate(fw.Node2D):
    label, mood, cell, owner_name = "", Mood.CALM, (0, 0), None

    def __init__(self, **properties):
        super().__init__(**properties)
        self.loot = []
        self.add_child(fw.Node2D(name="Lid"))
        names = ["label", "mood", "cell", "owner_name", "loot", "Lid:modulate"]
        self.add_child(fw.MultiplayerSynchronizer(properties=names, interpolated=["position", "rotation"]))

    def _ready(self):
        self.when_ready = self.label, self.position

    @fw.rpc
    def open(self):
        self.is_open = True


class Yard(fw.Node):
    def __init__(self):
        super().__init__()
        self.spawner = self.add_child(fw.MultiplayerSpawner(spawnable_scenes=[Crate]))
        self.add_child(fw.MultiplayerSynchronizer(properties=["score"]))
        self.add_child(Crate(name="Fixed"))

    def _ready(self):  # all this comes after the spawner and the synchronizer are ready
        self.spawner.spawn_function = lambda label: Crate(label=label)
        self.score = 0

    @property
    def crates(self):
        return [child for child in self.get_children() if isinstance(child, Crate)]


def describe(yard):
    return [yard.score] + [
        (c.name, c.label, c.mood, c.cell, c.owner_name, c.loot, c.position, c.get_node("Lid").modulate)
        for c in yard.crates
    ]


def test_early_and_late_joiners_see_the_same_world():
    party = Party(1, Yard, seed=2, **BAD_LINK)
    yard = party.scenes[0]
    gone, kept, _ = yard.spawner.spawn("gone"), yard.spawner.spawn("kept"), yard.add_child(Crate())
    party.step(30)
    gone.queue_free()
    kept.mood, kept.cell, kept.owner_name, kept.position, yard.score = Mood.CROSS, (1, 2, 3), "ann", (0.1, 1e-9), 7
    kept.get_node("Lid").modulate = fw.Color.RED
    kept.loot.append({"gold": 1})
    party.step(30)
    kept.loot[0]["gold"] += 1
    party.clients.append(party.join())
    party.step(90)
    assert len(describe(yard)) == 4
    assert describe(party.scenes[1]) == describe(party.scenes[2]) == describe(yard)


def test_a_copy_has_its_state_by_ready_and_can_be_called_at_once():
    party, events = Party(1, Yard), []
    host, client = party.scenes
    client.spawner.spawned.connect(lambda node: events.append(("spawned", node.label)))
    client.spawner.despawned.connect(lambda node: events.append(("despawned", node.label)))
    crate = host.add_child(Crate())
    crate.label, crate.position = "new", (5, 6)
    crate.open.rpc()
    party.step()
    assert client.crates[-1].when_ready == ("new", fw.Vector2(5, 6)) and client.crates[-1].is_open
    crate.free()
    host.spawner.spawn("never seen").free()
    party.step()
    assert events == [("spawned", "new"), ("despawned", "new")]


def test_a_client_that_loads_the_level_later_is_filled_in():
    party = Party(0, Yard)
    party.scenes[0].spawner.spawn("old")
    late = party.join(fw.Node)
    party.scenes[0].score = 3
    party.scenes[0].crates[1].position = (9, 9)
    party.step(30)
    for _ in range(2):
        late.change_scene_to_node(Yard())
        party.step()
        assert describe(late.current_scene) == describe(party.scenes[0])


def test_changing_scene_on_the_host_starts_afresh():
    party = Party(1, Yard, latency=0.03)
    party.scenes[0].spawner.spawn("old")
    party.scenes[0].score = 5
    party.step(10)
    party.host.reload_current_scene()
    party.scenes[0].spawner.spawn("new")
    party.step(10)
    assert describe(party.scenes[1]) == describe(party.scenes[0])


def test_what_follows_a_call_that_changes_the_scene_reaches_the_new_scene():
    class Second(fw.Node):
        name, laps, greeting = "Stage", 0, ""

        def _ready(self):
            self.add_child(fw.MultiplayerSynchronizer(properties=["laps"]))
            if self.multiplayer.is_server():
                self.laps = 3
                self.greet.rpc("welcome")

        @fw.rpc
        def greet(self, text):
            self.greeting = text

    class First(fw.Node):
        name, score = "Stage", 0

        def _ready(self):
            self.add_child(fw.MultiplayerSynchronizer(properties=["score"]))

        @fw.rpc("call_local")
        def move_on(self):
            self.get_tree().change_scene_to_node(Second())

    party = Party(scene=First)
    party.scenes[0].move_on.rpc()
    party.step(10)
    assert (party.scenes[1].laps, party.scenes[1].greeting) == (3, "welcome")
    assert party.host.multiplayer.get_peers() == [2] and not party.client.multiplayer.dropped


def test_what_was_spawned_alone_is_shared_on_hosting_and_dropped_on_joining():
    network = fw.MemoryNetwork()
    host, client = create_tree(None, Yard), create_tree(None, Yard)
    host.current_scene.spawner.spawn("host's")
    client.current_scene.spawner.spawn("client's")
    host.multiplayer.multiplayer_peer = network.create_server()
    client.multiplayer.multiplayer_peer = network.create_client()
    network.step(5)
    assert describe(client.current_scene) == describe(host.current_scene)
    host.multiplayer.multiplayer_peer = None
    network.step(2)
    assert [crate.name for crate in client.current_scene.crates] == ["Fixed"]
    assert len(host.current_scene.crates) == 2


def test_a_local_namesake_gives_way():
    party = Party(1, Yard)
    local = party.scenes[1].add_child(fw.Node(name="Crate"))
    party.scenes[0].spawner.spawn("real").open.rpc()
    party.step()
    assert party.scenes[1].get_node("Crate").is_open and local.is_inside_tree()


def test_rotation_is_blended_the_short_way():
    party = Party(1, Yard)
    crate, copy = (scene.crates[0] for scene in party.scenes)
    crate.rotation = 3.1
    party.step(40)
    crate.rotation = -3.1
    for _ in range(40):
        party.step()
        assert abs(copy.rotation) >= 3.09
    assert copy.rotation == -3.1


def test_a_world_at_rest_costs_nothing_and_a_busy_one_spans_datagrams():
    party = Party(1, Yard)
    crates = [party.scenes[0].spawner.spawn("") for _ in range(300)]
    for frame in range(30):
        for index, crate in enumerate(crates):
            crate.position = (index * 1.37 + frame, index**0.5)
        party.step()
    assert all(copy.position.x > 15 for copy in party.scenes[1].crates[1:])
    party.step(40)
    assert describe(party.scenes[1]) == describe(party.scenes[0])
    before = party.host.multiplayer.bytes_sent
    party.step(60)
    assert party.host.multiplayer.bytes_sent - before < 400


def test_freed_nodes_can_be_collected():
    party = Party(1)
    party.clients.append(party.join())
    party.step(30)
    watched = [weakref.ref(scene.hero(3)) for scene in party.scenes]
    party.clients[1].multiplayer.multiplayer_peer = None
    party.step(5)
    gc.collect()
    assert [each() for each in watched] == [None] * 3


def test_scene_files_are_spawnable(tmp_path):
    (tmp_path / "project.yaml").write_text("name: Coins\n")
    (tmp_path / "coin.yaml").write_text("type: Node2D\nname: Coin\nposition: [3, 4]\n")
    network = fw.MemoryNetwork()
    trees = [fw.load_project(tmp_path).create_tree() for _ in range(2)]
    for tree, make_peer in zip(trees, (network.create_server, network.create_client), strict=True):
        tree.multiplayer.multiplayer_peer = make_peer()
        tree.root.add_child(fw.MultiplayerSpawner()).add_spawnable_scene("coin.yaml")
    trees[0].root.add_child(trees[0].scene_loader("coin.yaml"))
    trees[0].root.add_child(fw.Node2D(name="Private"))
    network.step(5)
    assert trees[1].root.get_node("Coin").position == fw.Vector2(3, 4)
    assert not trees[1].root.has_node("Private")


def test_a_client_that_syncs_other_properties_is_told_that_its_version_differs():
    def other_yard():
        yard = Yard()
        yard.get_node("MultiplayerSynchronizer").properties = ["score", "name"]
        return yard

    party = Party(0, Yard)
    tree = create_tree(party.network.create_client(), other_yard)
    party.step(5)
    assert tree.multiplayer.disconnect_reason is fw.DisconnectReason.VERSION_MISMATCH


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(("frames_apart", "reason"), [(30, None), (180, fw.DisconnectReason.VERSION_MISMATCH)])
def test_peers_may_briefly_have_different_scenes_of_one_name(first, frames_apart, reason):
    def stage(*properties):
        return fw.MultiplayerSynchronizer(name="Stage", root_path=".", properties=properties)

    party = Party(1, stage)
    trees = party.host, party.client
    for tree in (trees[first], trees[1 - first]):
        tree.change_scene_to_node(stage("process_priority"))
        party.step(frames_apart)
    party.step(180)
    assert party.client.multiplayer.disconnect_reason is reason


def test_a_value_that_cannot_be_sent_is_reported_and_the_rest_goes_on(caplog):
    party = Party(1, Yard)
    broken, fine = party.scenes[0].crates[0], party.scenes[0].spawner.spawn("fine")
    party.step()
    broken.position, broken.label, fine.position = (float("nan"), 0), "x" * 70_000, (1, 1)
    party.step(12)
    assert party.scenes[1].crates[1].position == fw.Vector2(1, 1)
    assert caplog.text.count("Fixed/MultiplayerSynchronizer> cannot be sent") == 1
    broken.label = "mended"
    party.step(3)
    assert party.scenes[1].crates[0].label == "mended"


def test_mistakes_are_named():
    party = Party(1, Yard)
    host, client = party.scenes
    with pytest.raises(RuntimeError, match="only the host can spawn"):
        client.spawner.spawn("x")
    host.spawner.spawn_limit = 1
    host.spawner.spawn("first").free()
    host.spawner.spawn("second")
    with pytest.raises(RuntimeError, match="spawn_limit of 1"):
        host.spawner.spawn("third")
    with pytest.raises(TypeError, match="list of Node classes"):
        host.spawner.spawnable_scenes = "coin.yaml"
    host.add_child(fw.MultiplayerSynchronizer(properties=["scroe"]))
    with pytest.raises(AttributeError, match='did you mean "score"'):
        party.step()
