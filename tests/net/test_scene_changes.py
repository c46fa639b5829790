"""Everyone goes where the host goes."""

import pytest

import framework as fw
from framework.net.session.messages import Kind, encode
from tests.support.network import BAD_LINK, Level, Party, create_tree

pytestmark = pytest.mark.net


class Stage(Level):
    name, number, score = "Stage", 1, 0
    corner: tuple[int, int] = (0, 0)

    def _ready(self):
        self.multiplayer.shared_scenes = [Stage, Cave]
        self.when_ready = self.number, self.corner, self.score
        self.add_child(fw.MultiplayerSynchronizer(properties=["score"]))
        super()._ready()
        if self.multiplayer.is_server():
            self.say.rpc(f"this is {self.number}")

    @fw.rpc("any_peer", "unreliable")
    def whisper(self, number: int):
        self.said.append(number)

    @fw.rpc("call_local")
    def move_on(self):
        self.get_tree().change_scene_to_node(Cave())


class Cave(Stage):
    pass


def count_changes(tree):
    changes = []
    tree.scene_changed.connect(lambda: changes.append(type(tree.current_scene)))
    return changes


def test_a_change_reaches_everyone_and_late_joiners():
    party = Party(2, Stage, seed=1, **BAD_LINK)
    party.scenes[0].score = 9
    party.step(30)
    party.host.multiplayer.change_scene(Cave, number=2, corner=(3, 4))
    party.step(90)
    assert [scene.said for scene in party.scenes] == [[(1, "this is 2")]] * 3
    party.clients.append(party.join())
    party.client.input.set_key(fw.Key.D, True)
    party.step(90)
    assert [(type(each), each.when_ready, each.score) for each in party.scenes] == [(Cave, (2, (3, 4), 0), 0)] * 4
    assert all(scene.hero(2).position.x > 100 and scene.hero(4) for scene in party.scenes)


def test_the_trees_own_methods_do_the_same():
    party = Party(1, Stage)
    changes = count_changes(party.client)
    party.host.reload_current_scene()
    party.step(3)
    party.host.change_scene_to_node(Cave())
    party.step(3)
    party.host.reload_current_scene()
    party.step(3)
    assert changes == [Stage, Cave, Cave]


def test_a_reload_keeps_the_properties():
    party = Party(1, Stage)
    party.host.multiplayer.change_scene(Cave, number=5)
    party.step(3)
    changes = count_changes(party.client)
    party.host.reload_current_scene()
    party.step(3)
    assert changes == [Cave] and [each.number for each in party.scenes] == [5, 5]


def test_a_main_scene_that_is_a_class_needs_no_listing(tmp_path):
    (tmp_path / "project.yaml").write_text("main_scene: shared_lobby:Lobby\n")
    (tmp_path / "shared_lobby.py").write_text("import framework as fw\nclass Lobby(fw.Node): pass\n")
    network, project = fw.MemoryNetwork(), fw.load_project(tmp_path)
    host, client = project.create_tree(), project.create_tree()
    host.multiplayer.multiplayer_peer = network.create_server()
    client.multiplayer.multiplayer_peer = network.create_client()
    changes = count_changes(client)
    network.step(5)
    assert not changes
    host.reload_current_scene()
    network.step(5)
    assert changes == [type(host.current_scene)]


def test_a_game_that_changes_scene_with_a_call_loads_it_once():
    party = Party(1, Stage, latency=0.05)
    changes = count_changes(party.client)
    party.scenes[0].move_on.rpc()
    party.step(30)
    assert changes == [Cave] and party.scenes[1].hero(2)


def test_no_call_crosses_from_one_level_into_the_next():
    party = Party(2, Stage, seed=3, **BAD_LINK)
    for frame in range(200):
        if frame % 50 == 20:
            party.host.multiplayer.change_scene(Stage, number=frame)
        for scene in party.scenes:
            scene.whisper.rpc(scene.number)
            scene.say.rpc(f"this is {scene.number}")
        party.step()
        assert all(
            set(map(str, each.said)) <= {str(each.number), *(str((n, f"this is {each.number}")) for n in (1, 2, 3))}
            for each in party.scenes
        )
    assert party.host.multiplayer.dropped.keys() == {"unknown_node"} and all(each.said for each in party.scenes)


def test_a_client_may_stay_where_it_is():
    party = Party(1, Stage)
    party.client.multiplayer.follows_host_scene = False
    party.host.multiplayer.change_scene(Cave)
    party.step(5)
    assert type(party.scenes[1]) is Stage and party.client.multiplayer.get_peers() == [1]


def test_mistakes_are_named(caplog):
    party = Party(1, Stage)
    with pytest.raises(RuntimeError, match="only the host"):
        party.client.multiplayer.change_scene(Cave)
    with pytest.raises(ValueError, match="shared_scenes"):
        party.host.multiplayer.change_scene(Level)
    with pytest.raises(fw.UnknownNameError, match='did you mean "number"'):
        party.host.multiplayer.change_scene(Cave, numbr=2)
    for value, error in ((float("nan"), ValueError), ("x" * 70_000, ValueError), (object(), TypeError)):
        with pytest.raises(error):
            party.host.multiplayer.change_scene(Cave, number=value)
    party.step(3)
    assert [type(each) for each in party.scenes] == [Stage, Stage]
    party.host.change_scene_to_node(Level())
    party.step(3)
    assert "clients do not follow the host" in caplog.text


@pytest.fixture
def game(tmp_path):
    """A host and a client of one project, which has a scene file outside it."""
    (folder := tmp_path / "game" / "levels").mkdir(parents=True)
    (folder.parent / "project.yaml").write_text("main_scene: levels/one.yaml\n")
    for file in (folder / "one.yaml", folder / "été 2.yaml", tmp_path / "private.yaml"):
        file.write_text("type: Node2D\nname: Level\n", encoding="utf-8")
    (folder / "three.tscn").write_text('[gd_scene format=3]\n\n[node name="Three" type="Node2D"]\n')
    network, project = fw.MemoryNetwork(), fw.load_project(folder.parent)

    def join(peer):
        tree = project.create_tree()
        tree.multiplayer.multiplayer_peer = peer
        network.step(5)
        return tree

    return network, join(network.create_server()), join


@pytest.mark.parametrize("file", ["levels/été 2.yaml", "res://levels/three.tscn"])
def test_a_scene_file_needs_no_listing(game, file):
    network, host, join = game
    early = join(network.create_client())
    host.change_scene_to_file(file)
    late = join(network.create_client())
    assert {tree.current_scene.scene_file_path for tree in (early, late)} == {host.current_scene.scene_file_path}
    assert host.current_scene.scene_file_path.endswith(file[-10:])


@pytest.mark.parametrize(
    ("source", "properties"),
    [
        *((each, {}) for each in ("../private.yaml", "levels/../../private.yaml", "res://../private.yaml")),
        *((each, {}) for each in ("..\\private.yaml", "ABSOLUTE", "res://ABSOLUTE", "user://private.yaml")),
        *((each, {}) for each in ("project.yaml", "missing.yaml", "os:system", "framework:Node", "levels/one.yaml\0")),
        ("levels/été 2.yaml", {"process_mode": 4}),
        ("levels/été 2.yaml", {"__class__": 0}),
    ],
)
def test_a_host_can_name_only_the_games_own_scenes(game, tmp_path, source, properties):
    network, _, join = game
    client = join(peer := network.create_client())
    before, source = client.current_scene, source.replace("ABSOLUTE", (tmp_path / "private.yaml").as_posix())
    peer.link.other_end.send(encode(Kind.SCENE, 9, source, "Level", properties), reliable=True)
    network.step(3)
    assert client.current_scene is before
    assert client.multiplayer.disconnect_reason is fw.DisconnectReason.VERSION_MISMATCH


def test_a_player_who_comes_back_keeps_the_level_unless_the_host_has_moved_on():
    party = Party(0, Stage)
    party.host.multiplayer.change_scene(Stage, number=2)
    client = create_tree(party.network.create_client(), Stage)
    party.step(5)
    changes = count_changes(client)
    client.multiplayer.reconnect()
    party.step(8)
    assert not changes and client.current_scene.hero(2)
    client.multiplayer.multiplayer_peer.kill()
    party.host.multiplayer.change_scene(Stage, number=2)
    client.multiplayer.reconnect()
    party.step(8)
    assert changes == [Stage] and client.current_scene.hero(2)
