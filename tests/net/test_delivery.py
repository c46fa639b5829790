"""A reliable call, spawn or change arrives, or its sender is told."""

import subprocess
import sys

import pytest

import framework as fw
from framework.net.session import limits
from framework.platform.pacing import RealTime
from framework.platform.quic import create_server
from tests.support.loopback import BadWire, Loopback
from tests.support.network import BAD_LINK, Level, Party, create_tree

pytestmark = pytest.mark.net


class Depot(Level):
    def _ready(self):
        super()._ready()
        self.got, self.failed = [], []
        self.multiplayer.message_undelivered.connect(lambda *report: self.failed.append(report))

    @fw.rpc("any_peer")
    def chunk(self, index: int, data: bytes = b""):
        self.got.append(index)

    @fw.rpc("any_peer")
    def crash(self):
        raise KeyError

    @fw.rpc("server")
    def decree(self): ...

    def burst(self, target, count, size):
        for index in range(count):
            self.chunk.rpc_id(target, index, bytes(size))


@pytest.fixture
def connect():
    """Makes a host and two clients, and gives their scenes after the game."""
    opened = []

    def connect(link):
        if "quic" not in link:
            party = Party(2, Depot, **(BAD_LINK if "lossy" in link else {}))
            return party, *party.scenes
        opened.append(game := Loopback(Depot))
        game.join(), game.join()
        for seed, tree in enumerate(game.trees if "lossy" in link else ()):
            BadWire(tree.multiplayer.multiplayer_peer, tree, seed)
        return game, *(tree.current_scene for tree in game.trees)

    yield connect
    for game in opened:
        game.close()


@pytest.mark.parametrize("link", ["lossy memory", "quic"])
@pytest.mark.parametrize(("count", "size"), [(3_000, 0), (25, 60_000)])
@pytest.mark.parametrize(("sender", "target"), [(2, 1), (1, 2), (2, 3)])
def test_a_burst_arrives_whole_and_in_order(connect, link, count, size, sender, target):
    game, *scenes = connect(link)
    scenes[sender - 1].burst(target, count, size)
    game.wait_until(lambda: len(scenes[target - 1].got) == count)
    assert scenes[target - 1].got == list(range(count))
    assert not any(scene.failed or scene.multiplayer.dropped or scene.multiplayer.disconnect_reason for scene in scenes)


def test_a_client_keeps_to_the_hosts_rate_even_if_its_clock_is_fast():
    party = Party(1, Depot)
    host, client = party.scenes
    client.burst(1, 4_000, 0)
    for _ in range(60):
        party.client.step(1)
        party.host.step()
    assert 2_400 < len(host.got) <= 3_000 and "too_fast" not in host.multiplayer.dropped
    assert client.multiplayer.get_backlog() > 0


@pytest.mark.parametrize("sender", [1, 2])
def test_play_goes_on_during_a_burst_that_outlasts_the_timeout(connect, sender):
    game, host, client, other = connect("lossy quic")
    host.multiplayer.timeout = client.multiplayer.timeout = 2
    (host, client)[sender - 1].burst(3 - sender, 4, 60_000)
    receiver = (client, host)[sender - 1]
    game.step(30)
    client.input.set_key(fw.Key.D, True)
    other.input.set_key(fw.Key.D, True)
    game.step(90)
    assert len(receiver.got) < 4 and host.hero(2).position.x > 150 and client.hero(3).position.x > 150
    game.wait_until(lambda: len(receiver.got) == 4, frames=9_000)
    assert host.get_tree().time > 2 * host.multiplayer.timeout and host.multiplayer.get_peers() == [2, 3]


def test_a_sender_is_slowed_to_the_pace_of_a_stalled_receiver():
    party = Party(2, Depot)
    host, client, stalled = party.scenes
    host.multiplayer.timeout = 100
    client.burst(3, 100, 60_000)
    for tree in [party.host, party.client] * 1_200:
        tree.step()
    assert host.multiplayer.get_backlog(3) < 2_500_000
    party.wait_until(lambda: len(stalled.got) == 100)


@pytest.mark.parametrize("sender", [1, 2])
def test_a_backlog_past_the_limit_ends_the_connection(sender):
    party = Party(1, Depot)
    scene = party.scenes[sender - 1]
    scene.burst(3 - sender, 700, 60_000)
    assert scene.multiplayer.get_backlog(3 - sender) < limits.MAX_BACKLOG_BYTES + 70_000
    party.step(5)
    assert party.client.multiplayer.disconnect_reason is fw.DisconnectReason.OVERLOADED and scene.failed


@pytest.mark.parametrize("link", ["lossy memory", "quic"])
@pytest.mark.parametrize("parting", ["client leaves", "host closes", "host kicks"])
def test_calls_go_before_the_goodbye(connect, link, parting):
    game, host, client, _ = connect(link)
    sender, receiver = (client, host) if parting == "client leaves" else (host, client)
    sender.burst(receiver.multiplayer.get_unique_id(), 20, 60_000)
    if parting == "host kicks":
        host.multiplayer.disconnect_peer(2)
    else:
        sender.multiplayer.multiplayer_peer = None
    assert receiver.multiplayer.get_unique_id() not in sender.multiplayer.get_peers()
    game.wait_until(lambda: 2 not in host.multiplayer.get_peers() and client.multiplayer.is_server())
    assert receiver.got == list(range(20)) and not sender.failed
    expected = {"client leaves": None, "host closes": fw.DisconnectReason.CLOSED}
    assert client.multiplayer.disconnect_reason is expected.get(parting, fw.DisconnectReason.KICKED)


@pytest.mark.parametrize("ending", ["close", "kill", "both close"])
@pytest.mark.parametrize("target", [1, 3])
def test_each_call_that_a_departure_cuts_off_is_reported(ending, target):
    party = Party(2, Depot, latency=0.05)
    sender, receiver = party.scenes[1], party.scenes[target - 1]
    sender.burst(target, 25, 60_000)
    party.step(30)
    getattr(receiver.multiplayer.multiplayer_peer, ending.split()[-1])()
    if ending == "both close" and target == 1:
        sender.multiplayer.multiplayer_peer = None
    party.step(700)
    assert 0 < len(receiver.got) < 25 <= len(receiver.got) + len(sender.failed)
    assert {report[:2] for report in sender.failed} == {(target, "/root/Depot:chunk")}


def test_a_host_can_open_its_port_again_at_once(connect):
    game, host, *_ = connect("quic")
    host.burst(2, 5, 60_000)
    game.server.close()
    create_server(str(game.invite.address)).close()
    assert len(host.failed) == 5


@pytest.mark.parametrize(("sender", "target"), [(2, 1), (1, 2), (2, 3)])
def test_a_refused_call_is_reported_to_its_sender(sender, target, caplog):
    party = Party(2, Depot, **BAD_LINK)
    scene = party.scenes[sender - 1]
    for each in party.scenes:
        if each is not party.scenes[target - 1]:
            each.add_child(Gadget(name="Gadget"))
    for _ in range(600):  # more than one receipt holds
        scene.get_node("Gadget").use.rpc_id(target)
    scene.chunk.rpc_id(target, 0)
    party.step(300)
    assert scene.failed == [(target, "/root/Depot/Gadget:use", "unknown_node")] * 600
    assert party.scenes[target - 1].got == [0] and caplog.text.count("was not taken by") == 1
    assert sum(bool(each.failed) for each in party.scenes) == 1


class Gadget(fw.Node):
    @fw.rpc("any_peer")
    def use(self): ...


@pytest.mark.parametrize(
    ("target", "call", "fault"),
    [
        (1, ["chunk", "text"], "bad_arguments"),
        (1, ["decree"], "not_authority"),
        (1, ["crash"], "call_failed"),
        (3, ["crash"], "call_failed"),
        (9, ["chunk", 0], "unknown_peer"),
    ],
)
def test_the_sender_learns_the_fault(target, call, fault):
    party = Party(2, Depot)
    party.scenes[1].rpc_id(target, *call)
    party.step(12)
    assert party.scenes[1].failed == [(target, f"/root/Depot:{call[0]}", fault)]


def test_a_call_with_nobody_to_take_it_is_reported(tree):
    alone, joining = tree.root.add_child(Depot()), create_tree(fw.MemoryNetwork().create_client(), Depot).current_scene
    alone.chunk.rpc_id(2, 0)
    joining.chunk.rpc_id(1, 0)
    assert [scene.failed[0][::2] for scene in (alone, joining)] == [(2, "unknown_peer"), (1, "disconnected")]


class Sign(fw.Node2D):
    text, other = "", 0


def with_signs(party, **options):
    signs = [scene.add_child(Sign(name="Sign")) for scene in party.scenes]
    for sign in signs:
        sign.add_child(fw.MultiplayerSynchronizer(name="Sync", properties=["other", "text"], **options))
        sign.set_multiplayer_authority(2 if options else 1)
    party.step(5)
    return signs


def test_a_refused_change_is_reported_and_spares_the_others():
    party = Party(1, Depot)
    original, copy = with_signs(party)
    copy.other = "not a number"
    original.other, original.text = 5, "fine"
    party.step(12)
    assert party.scenes[0].failed == [(2, "/root/Depot/Sign/Sync", "bad_state")] and copy.text == "fine"


def test_values_that_cannot_be_sent_hold_back_no_other_and_no_latecomer():
    party = Party(1, Depot)
    original, copy = with_signs(party)
    original.other, original.text = float("nan"), "fine"
    late = party.join().current_scene.add_child(Sign(name="Sign"))
    late.add_child(fw.MultiplayerSynchronizer(name="Sync", properties=["other", "text"]))
    party.step(6)
    assert copy.text == "fine"
    original.other = 1
    party.step(9)
    assert (late.text, late.other) == (copy.text, copy.other) == ("fine", 1)


def test_a_clients_changes_survive_its_own_burst_and_its_movement_does_not_wait():
    party = Party(1, Depot)
    copy, original = with_signs(party, sent_by="authority", interpolated=["position"])
    party.scenes[1].burst(1, 50, 60_000)
    for frame in range(1, 400):
        original.other, original.position = frame, (frame, 0)
        party.step()
        assert copy.position.x >= frame - 3
    party.wait_until(lambda: copy.other == 399)
    assert not party.host.multiplayer.dropped


def test_the_last_changes_go_before_the_goodbye():
    party = Party(1, Depot)
    original, copy = with_signs(party)
    original.text = "game over"
    party.host.multiplayer.multiplayer_peer = None
    party.step(2)
    assert copy.text == "game over"


def test_a_spawn_that_a_client_cannot_place_is_reported():
    party = Party(2, Depot)
    host, limited, lacking = party.scenes
    limited.spawner.spawn_limit = 2
    host.spawner.spawn(9)
    lacking.spawner.name = "Mistyped"
    party.step(60 * 9)
    assert {(2, "/root/Depot/Hero9", "oversized"), (3, "/root/Depot/Hero9", "unknown_node")} <= set(host.failed)


QUITTER = """
import framework as fw

class Depot(fw.Node):
    def _ready(self):
        self.multiplayer.connected_to_server.connect(self.upload_and_quit)

    def upload_and_quit(self):
        for index in range(20):
            self.chunk.rpc_id(1, index, bytes(60_000))
        self.multiplayer.timeout = 120
        self.multiplayer.peer_disconnected.connect(lambda peer_id: self.chunk.rpc_id(peer_id, 20, b""))
        self.get_tree().quit()

    def _exit_tree(self):
        self.chunk.rpc_id(1, 21, b"")

    @fw.rpc("any_peer")
    def chunk(self, index, data): ...
"""


def test_a_game_that_quits_sends_its_last_calls(tmp_path):
    (tmp_path / "project.yaml").write_text("name: Quitter\nmain_scene: quitter:Depot")
    (tmp_path / "quitter.py").write_text(QUITTER)
    game = Loopback(Depot)
    game.host.multiplayer.game_name, game.host.multiplayer.timeout = "Quitter", 1e6
    command = [sys.executable, "-m", "framework", "run", tmp_path, "--headless", "--join", str(game.invite)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as quitter:
        pace = RealTime(60)
        while quitter.poll() is None:
            game.host.step(min(pace(), 1 / 60))
    game.close()
    assert quitter.returncode == 0 and game.host.current_scene.got == list(range(22))
