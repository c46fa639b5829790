"""`sent_by="authority"`: the way that Godot's tutorials move a player."""

import pytest

import framework as fw
from framework.net.session.messages import Kind
from tests.support.network import BAD_LINK, Hero, Level, Party, send_raw

pytestmark = pytest.mark.net


class Walker(fw.CharacterBody2D):
    sent_by, title = "authority", ""

    def _enter_tree(self):
        self.set_multiplayer_authority(int(self.name))

    def _ready(self):
        self.add_child(
            fw.MultiplayerSynchronizer(properties=["title"], interpolated=["position"], sent_by=self.sent_by)
        )
        if self.is_multiplayer_authority():
            self.title = f"Walker {self.name}"

    def _physics_process(self, delta):
        if self.is_multiplayer_authority():
            self.velocity = fw.Vector2(self.input.get_axis("move_left", "move_right") * 100, 0)
            self.move_and_slide()


class Park(fw.Node):
    kind = Walker

    def _ready(self):
        self.add_child(fw.MultiplayerSpawner(spawnable_scenes=[self.kind]))
        if self.multiplayer.is_server():
            self.multiplayer.peer_connected.connect(
                lambda peer_id: self.add_child(self.kind(name=str(peer_id), position=(0, peer_id * 50)))
            )


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_authoritys_state_reaches_everyone(seed):
    party = Party(2, Park, seed=seed, **BAD_LINK)
    party.step(60)
    own = party.scenes[1].get_node("2")
    party.client.input.set_key(fw.Key.D, True)
    for frame in range(1, 61):
        party.step()
        assert own.position.x == pytest.approx(frame * 100 / 60)  # the host's echo never pulls it back
    party.client.input.release_all()
    party.clients.append(party.join())
    party.step(120)
    assert own.position.y == 100
    assert {(each.get_node("2").position, each.get_node("2").title) for each in party.scenes} == {
        (own.position, "Walker 2")
    }
    assert not any(tree.multiplayer.dropped for tree in (party.host, *party.clients))


def test_authority_may_be_given_to_the_synchronizer_alone():
    class Board(fw.Node):
        note = ""

        def _ready(self):
            self.synchronizer = self.add_child(fw.MultiplayerSynchronizer(properties=["note"], sent_by="authority"))
            self.synchronizer.set_multiplayer_authority(3)

    party = Party(2, Board)
    party.scenes[2].note = "mine"
    party.step(10)
    assert [(board.note, board.get_multiplayer_authority()) for board in party.scenes] == [("mine", 1)] * 3


def test_a_pawn_still_moves_by_input_alone():
    class Dresser(Hero):
        hat = "none"

        def _ready(self):
            self.add_child(fw.MultiplayerSynchronizer(properties=["hat"], sent_by="authority"))
            super()._ready()

    party = Party(2, type("Level", (Level,), {"hero_type": Dresser}))
    own = party.scenes[1].hero()
    own.hat, own.health, own.position = "top", 999, (500, 0)
    party.step(90)
    assert [(scene.hero(2).hat, scene.hero(2).position.x) for scene in party.scenes] == [("top", 40)] * 3
    assert party.scenes[0].hero(2).health == 100


@pytest.mark.parametrize(
    ("net_id", "values", "moving", "fault"),
    [
        (3, {0: "theirs"}, [], "not_authority"),
        (1, {0: None}, [], "bad_state"),
        (1, {}, ["here"], "bad_state"),
        (1, {7: ""}, [], "malformed"),
    ],
)
def test_a_clients_state_is_checked(net_id, values, moving, fault):
    party = Party(2, Park)
    send_raw(party.client, Kind.CLIENT_STATE, net_id, 9_000, values, 0, moving)
    party.step(5)
    assert party.host.multiplayer.dropped == {fault: 1}
    assert [each.title for each in party.scenes[0].find_children(kind=Walker)] == ["Walker 2", "Walker 3"]


@pytest.mark.parametrize(("sent_by", "is_warned"), [(None, True), ("server", False)])
def test_a_client_is_not_trusted_unless_the_game_says_so(caplog, sent_by, is_warned):
    party = Party(1, type("Park", (Park,), {"kind": type("Walker", (Walker,), {"sent_by": sent_by})}))
    party.client.input.set_key(fw.Key.D, True)
    party.step(30)
    assert party.scenes[0].get_node("2").position.x == 0
    assert ('sent_by="authority"' in caplog.text) == is_warned


def test_a_mistyped_sender_is_named():
    with pytest.raises(fw.UnknownNameError, match='did you mean "authority"'):
        Party(1, type("Park", (Park,), {"kind": type("Walker", (Walker,), {"sent_by": "autority"})}))
