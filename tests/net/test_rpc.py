"""Peers, authority and remote calls."""

from enum import Enum
from typing import Literal, NamedTuple

import pytest

import framework as fw
from tests.support.network import BAD_LINK, Level, Party, create_tree, signals_of

pytestmark = pytest.mark.net


class Team(Enum):
    RED = "red"


class Table(fw.Node):
    def _ready(self):
        self.heard = []

    def note(self, *values):
        self.heard.append((self.multiplayer.get_remote_sender_id(), *values))

    @fw.rpc
    def order(self, *values):
        self.note(*values)

    @fw.rpc("any_peer", "call_local")
    def shout(self, value=None):
        self.note(value)

    @fw.rpc("server")
    def decree(self):
        self.note()

    @fw.rpc("unreliable", "any_peer")
    def blip(self, value):
        self.note(value)

    @fw.rpc("unreliable_ordered")
    def count(self, value):
        self.note(value)

    @fw.rpc("any_peer")
    def typed(
        self, team: Team, cell: "tuple[int, int]", power: float, mode: Literal["a", "b"] | None, *tags: list[str]
    ):
        self.note(team, cell, power, mode, *tags)

    @fw.rpc("any_peer")
    async def slowly(self):
        self.note("before")
        await self.get_tree().create_timer(0.1).timeout
        self.note("after")

    @fw.rpc
    def crash(self):
        raise ZeroDivisionError


def heard(party):
    party.step(3)
    return [scene.heard for scene in party.scenes]


def test_an_unconnected_tree_is_its_own_server(tree):
    table, api = tree.root.add_child(Table()), tree.multiplayer
    assert (api.get_unique_id(), api.is_server(), api.get_peers(), api.multiplayer_peer) == (1, True, [], None)
    table.rpc("order", 1)
    table.rpc("shout", 2)
    table.shout.rpc_id(1, 3)
    table.rpc(table.shout, 4)
    table.shout(5)
    assert table.heard == [(1, 2), (1, 3), (1, 4), (0, 5)]


def test_authority_covers_a_branch(tree):
    parent = tree.root.add_child(fw.Node())
    early = parent.add_child(fw.Node())
    early.set_multiplayer_authority(9)
    parent.set_multiplayer_authority(5)
    late = parent.add_child(fw.Node())
    parent.set_multiplayer_authority(1, recursive=False)
    assert [node.get_multiplayer_authority() for node in (parent, early, late)] == [1, 5, 5]
    assert [node.is_multiplayer_authority() for node in (parent, early, fw.Node())] == [True, False, True]
    with pytest.raises(ValueError, match="whole number"):
        parent.set_multiplayer_authority("2")


def test_everyone_hears_who_comes_and_goes():
    party, events = Party(1, Table), []
    party.client.multiplayer.peer_connected.connect(lambda peer_id: events.append(("came", peer_id)))
    party.client.multiplayer.peer_disconnected.connect(lambda peer_id: events.append(("left", peer_id)))
    late = party.join()
    assert [tree.multiplayer.get_peers() for tree in (party.host, party.client, late)] == [[2, 3], [1, 3], [1, 2]]
    late.multiplayer.multiplayer_peer = None
    party.step(2)
    assert events == [("came", 3), ("left", 3)]
    assert late.multiplayer.is_server() and not late.multiplayer.get_peers()


@pytest.mark.parametrize(
    ("target", "hearers"), [(0, [1, 2, 3]), (1, [1]), (2, [2]), (3, [3]), (-1, [2, 3]), (-2, [1, 3]), (77, [])]
)
@pytest.mark.parametrize("caller", [1, 2])
def test_calls_reach_their_targets_with_the_true_sender(caller, target, hearers):
    party = Party(2, Table)
    party.scenes[caller - 1].rpc_id(target, "shout", "hi")
    assert heard(party) == [[(caller, "hi")] if peer_id in hearers else [] for peer_id in (1, 2, 3)]


def test_only_the_authority_may_call_by_default():
    party = Party(2, Table)
    host, client, _ = party.scenes
    client.order.rpc("forged")
    client.decree.rpc()
    host.order.rpc("real")
    assert heard(party) == [[], [(1, "real")], [(1, "real")]]
    assert party.host.multiplayer.dropped == {"not_authority": 2}
    for scene in party.scenes:
        scene.heard.clear()
        scene.set_multiplayer_authority(2)
    client.order.rpc("mine")
    client.decree.rpc()
    party.step(3)
    host.decree.rpc_id(3)
    assert heard(party) == [[(2, "mine")], [], [(2, "mine"), (1,)]]


def test_values_arrive_as_they_were_sent():
    values = [None, True, -(2**63), 0.1, "héllo ж 🎮", b"\0\xff", {1: [{"a": []}]}, fw.Vector2(0.1, 2), fw.Color.GOLD]
    values += [fw.Vector3(1, 2, 3), fw.Rect2(1, 2, 3, 4), fw.Transform2D.IDENTITY, fw.Transform3D.IDENTITY]
    values += [fw.Quaternion(fw.Vector3.UP, 1), fw.AABB(fw.Vector3.ZERO, fw.Vector3.ONE)]
    party = Party(1, Table)
    party.scenes[0].order.rpc(*values)
    (_, *received), *_ = heard(party)[1]
    assert received == values and list(map(type, received)) == list(map(type, values))


def test_annotations_restore_and_guard_arguments():
    party = Party(1, Table)
    good = [Team.RED, (1, 2), 3, "a", ["x"]]
    for index, bad in enumerate(["green", (1, 2, 3), True, "c", [1]]):
        party.scenes[1].rpc("typed", *good[:index], bad, *good[index + 1 :])
    party.scenes[1].rpc("typed")
    party.scenes[1].rpc("typed", *good)
    assert repr(heard(party)[0]) == repr([(2, Team.RED, (1, 2), 3.0, "a", ["x"])])
    assert party.host.multiplayer.dropped == {"bad_arguments": 6}


class Card(NamedTuple):
    rank: int
    team: Team


def test_a_named_tuple_is_restored():
    class Dealer(Table):
        @fw.rpc("authority", "call_remote", "reliable", 0)
        def deal(self, cards: list[Card]):
            self.note(cards[0].team)

    party = Party(1, Dealer)
    party.scenes[0].deal.rpc([Card(1, Team.RED)])
    assert heard(party)[1] == [(1, Team.RED)]


def test_each_transfer_mode_keeps_its_promise_on_a_bad_link():
    party = Party(1, Table, seed=1, **BAD_LINK)
    host, client = party.scenes
    for number in range(300):
        host.order.rpc("reliable", number)
        host.blip.rpc(["unreliable", number])
        host.count.rpc({"ordered": number})
        party.step()
    party.step(120)
    loose = [each[1][1] for each in client.heard if isinstance(each[1], list)]
    ordered = [each[1]["ordered"] for each in client.heard if isinstance(each[1], dict)]
    assert [each[2] for each in client.heard if each[1] == "reliable"] == list(range(300))
    assert 240 < len(loose) == len(set(loose)) < 300 and loose != sorted(loose)
    assert 150 < len(ordered) < 300 and ordered == sorted(set(ordered))


def test_a_remote_method_may_be_async_or_a_listener():
    party = Party(1, Table)
    host, client = party.scenes
    client.slowly.rpc()
    party.step(10)
    signal = fw.Signal[int]()
    signal.connect(host.shout)
    signal.emit(1)
    signal.disconnect(host.shout)
    signal.emit(2)
    assert host.heard == [(2, "before"), (0, "after"), (0, 1)]


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda table: table.rpc("note"), ValueError, "Table.note is not marked @rpc"),
        (lambda table: table.rpc("shuot"), ValueError, 'did you mean "shout"'),
        (lambda table: table.rpc_id(1, "order"), ValueError, "call_local"),
        (lambda table: table.rpc_id("order", 1), TypeError, "id first"),
        (lambda table: table.order.rpc(table), TypeError, "send its path"),
        (lambda table: table.order.rpc({1}), TypeError, "a set cannot be sent"),
        (lambda table: table.order.rpc(float("nan")), ValueError, "order: nan is not a finite"),
        (lambda table: table.order.rpc(2**70), ValueError, "too large"),
        (lambda table: table.order.rpc(bytes(70_000)), ValueError, "limit of 65536"),
        (lambda table: table.order.rpc([0] * 2_000), ValueError, "1024"),
        (lambda table: table.blip.rpc(bytes(2_000)), ValueError, "limit of 1100"),
        (lambda table: Table().order.rpc(), RuntimeError, "not in a tree"),
        (lambda table: fw.rpc("anypeer"), ValueError, 'did you mean "any_peer"'),
        (lambda table: fw.rpc("reliable", "unreliable"), ValueError, "only one of"),
    ],
)
def test_a_callers_mistake_is_named(call, error, text):
    with pytest.raises(error, match=text):
        call(Party(1, Table).scenes[0])


def test_a_fault_in_a_call_from_the_host_stops_the_client():
    party = Party(1, Table)
    party.scenes[0].crash.rpc()
    with pytest.raises(ZeroDivisionError):
        party.step(2)


def test_round_trips_are_measured():
    party = Party(1, Table, latency=0.075)
    party.step(120)
    assert party.client.multiplayer.get_round_trip_time() == pytest.approx(0.15, abs=0.04)
    assert party.host.multiplayer.get_round_trip_time(2) == pytest.approx(0.15, abs=0.04)


@pytest.mark.parametrize(
    ("reason", "signals", "words"),
    [
        (fw.DisconnectReason.WRONG_INVITE, ["invite_rejected"], "invite is wrong"),
        (fw.DisconnectReason.SERVER_FULL, ["server_full"], "full"),
        (fw.DisconnectReason.VERSION_MISMATCH, ["version_mismatched"], "different version"),
        (fw.DisconnectReason.NO_ANSWER, [], "did not answer"),
    ],
)
def test_each_refusal_has_its_signal_and_message(reason, signals, words):
    party = Party(1, Table, max_clients=1 if reason is reason.SERVER_FULL else 2)
    peer = party.network.create_client(b"guess") if reason is reason.WRONG_INVITE else party.network.create_client()
    tree = create_tree(peer, Table)
    events = signals_of(tree)
    assert peer.get_connection_status() is fw.ConnectionStatus.CONNECTING and not tree.multiplayer.is_server()
    if reason is reason.VERSION_MISMATCH:
        tree.multiplayer.game_version = "2"
    if reason is reason.NO_ANSWER:
        party.host.multiplayer.multiplayer_peer.kill()
    party.wait_until(lambda: events)
    assert events == [*signals, "connection_failed"]
    assert tree.multiplayer.disconnect_reason is reason and words in reason.message
    assert party.host.multiplayer.get_peers() == [2]
    assert peer.get_connection_status() is fw.ConnectionStatus.DISCONNECTED


@pytest.mark.parametrize(
    ("act", "reason", "signals"),
    [
        (lambda peer: peer.kill(), fw.DisconnectReason.HOST_LOST, ["host_lost"]),
        (lambda peer: peer.close(), fw.DisconnectReason.CLOSED, []),
        (lambda peer: peer.disconnect_peer(2), fw.DisconnectReason.KICKED, []),
    ],
)
def test_each_parting_has_its_reason(act, reason, signals):
    party = Party(1, Table, latency=0.05)
    events, api = signals_of(party.client), party.client.multiplayer
    api.peer_disconnected.connect(lambda peer_id: events.append((peer_id, api.is_server())))
    act(party.host.multiplayer.multiplayer_peer)
    party.wait_until(lambda: events)
    assert events == [(1, False), *signals, "server_disconnected"]
    assert party.client.multiplayer.disconnect_reason is reason
    assert party.client.multiplayer.is_server()


def test_a_handler_may_leave_or_kick():
    party = Party(0, Table)
    party.host.multiplayer.peer_connected.connect(party.host.multiplayer.disconnect_peer, one_shot=True)
    kicked, quitter = (create_tree(party.network.create_client(), Table) for _ in range(2))
    quitter.multiplayer.peer_connected.connect(lambda _: quitter.multiplayer.multiplayer_peer.close())
    party.step(5)
    assert kicked.multiplayer.disconnect_reason is fw.DisconnectReason.KICKED
    assert not party.host.multiplayer.get_peers() and not quitter.multiplayer.has_multiplayer_peer()


def test_a_paused_game_stays_connected():
    party = Party(1, Table)
    party.host.paused, party.client.time_scale = True, 0
    party.step(900)
    party.scenes[1].shout.rpc_id(1)
    assert heard(party)[0] == [(2, None)]


def test_the_same_seed_gives_the_same_network():
    def run(seed):
        party = Party(1, Table, seed=seed, **BAD_LINK)
        for number in range(50):
            party.scenes[1].blip.rpc(number)
            party.step()
        return party.scenes[0].heard

    assert run(1) == run(1) != run(2)


def test_a_tuple_serves_as_a_vector_but_not_as_a_key():
    class Board(Level):
        @fw.rpc("any_peer")
        def mark(self, place: fw.Vector2):
            self.said.append(place)

    party = Party(1, Board)
    for place in ((1, 2), (1,), ("1", 2)):
        party.scenes[1].mark.rpc(place)
    party.step(3)
    assert party.scenes[0].said == [fw.Vector2(1, 2)] and type(party.scenes[0].said[0]) is fw.Vector2
    assert party.host.multiplayer.dropped == {"bad_arguments": 2}
    with pytest.raises(ValueError, match="key cannot be a tuple"):
        party.scenes[1].mark.rpc({(1, 2): 3})


def test_a_version_need_not_be_text():
    party = Party(0)
    guest = create_tree(party.network.create_client())
    guest.multiplayer.game_version = party.host.multiplayer.game_version = (1, 2)
    party.step(5)
    assert guest.multiplayer.multiplayer_peer.get_unique_id() == 2


def test_a_latency_in_milliseconds_is_refused():
    with pytest.raises(ValueError, match="latency is in seconds"):
        fw.MemoryNetwork(latency=75)
