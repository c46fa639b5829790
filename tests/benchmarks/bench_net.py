"""Multiplayer. The clients are whole trees in this process, and only the side that is named is timed."""

import time
from functools import cache
from random import Random
from statistics import median

import framework as fw
from framework.movement.fields import pack_input
from framework.platform import quic
from tests.benchmarks.harness import best, workload
from tests.support.network import Party, create_tree

FRAMES, FRAMES_PER_SNAPSHOT = 180, 3
IP_AND_UDP_BYTES = 28


class Meter:
    """Stands in for a client's socket, and counts what is on the wire."""

    def __init__(self, socket):
        self.socket, self.close, self.up, self.down = socket, socket.close, 0, 0

    def sendto(self, data, address):
        self.up += len(data) + IP_AND_UDP_BYTES
        return self.socket.sendto(data, address)

    def recvfrom(self, size):
        data, sender = self.socket.recvfrom(size)
        self.down += len(data) + IP_AND_UDP_BYTES
        return data, sender


def timed_step(tree):
    began = time.thread_time()
    tree.step()
    return time.thread_time() - began


def per_tick(times):
    """In µs. Snapshots fall on every third tick, so the median is taken over whole rounds."""
    rounds = range(0, len(times), FRAMES_PER_SNAPSHOT)
    return median(sum(times[start : start + FRAMES_PER_SNAPSHOT]) for start in rounds) / FRAMES_PER_SNAPSHOT * 1e6


@cache
def play_over_quic(size):
    """Every client runs and jumps all the time."""
    server = quic.create_server(max_clients=size)
    host, chance = create_tree(server), Random(1)
    clients = [create_tree(quic.create_client(server.invite)) for _ in range(size)]
    for _ in range(90):
        for tree in (host, *clients):
            tree.step()
    assert len(host.multiplayer.get_peers()) == size
    peers = [client.multiplayer.multiplayer_peer for client in clients]
    for peer in peers:
        peer._socket = Meter(peer._socket)
    host_times, client_times = [], []
    for frame in range(FRAMES):
        for index, client in enumerate(clients):
            goes_left = (frame + index * 7) % 60 < 30
            client.input.set_key(fw.Key.A, goes_left)
            client.input.set_key(fw.Key.D, not goes_left)
            client.input.set_key(fw.Key.SPACE, chance.random() < 0.1)
        client_times.append(sum(map(timed_step, clients)) / size)
        host_times.append(timed_step(host))
    assert all(hero.jumps and hero.ticks > FRAMES - 5 for hero in host.current_scene.find_children(kind=fw.Pawn2D))
    assert host.multiplayer.dropped.keys() <= {"too_many_handshakes"}  # they all came at once, and some had to retry
    assert not any(client.current_scene.hero().synchronizer.corrections for client in clients)
    for tree in (*clients, host):
        tree.multiplayer.multiplayer_peer = None
    seconds = FRAMES / 60 * size
    down, up = (sum(getattr(peer._socket, way) for peer in peers) / seconds / 1000 for way in ("down", "up"))
    return {"host": per_tick(host_times), "client": per_tick(client_times), "down": down, "up": up}


@workload(1, unit="bytes")
def input_size(size):
    """The stock input of one tick, packed."""
    return len(pack_input(fw.InputState(fw.Vector2(0.6, -0.8), True, True, True)))


@workload(4, 32, unit="µs")
def server_tick(size):
    """The host's whole tick over QUIC, with N clients that all run and jump. Half a tick is 8,333 µs."""
    return play_over_quic(size)["host"]


@workload(4, 32, unit="µs")
def client_tick(size):
    """One of those clients' whole tick: it predicts its own pawn and interpolates the others."""
    return play_over_quic(size)["client"]


@workload(4, 32, unit="kB/s")
def bandwidth_down(size):
    """What each of those clients receives, with QUIC, UDP and IP headers."""
    return play_over_quic(size)["down"]


@workload(4, 32, unit="kB/s")
def bandwidth_up(size):
    """What each of those clients sends, with the same headers."""
    return play_over_quic(size)["up"]


@workload(100, 1_000)
def remote_call(size):
    """One of N reliable calls in a frame, from a client to its host in memory, both sides together."""
    party = Party()
    party.host.paused = True
    host, client = party.scenes

    def send_and_receive():
        host.said.clear()
        for _ in range(size):
            client.say.rpc_id(1, "hello")
        party.client.step(0)
        party.host.step(size / 500)  # long enough to stay within the rate limit
        assert len(host.said) == size

    return best(send_and_receive) / size


@workload(4, 32, unit="µs")
def compensated_shot(size):
    """A ray on the host, with N running players put back to where one of them saw them, and restored."""
    party = Party(size, max_clients=size)
    for client in party.clients:
        client.input.set_key(fw.Key.A, True)
    party.step(30)
    shooter = party.scenes[0].hero(2)
    ray = fw.PhysicsRayQueryParameters2D.create(shooter.position, shooter.position + fw.Vector2(500, 0), 2, [shooter])
    cast = shooter.get_world_2d().direct_space_state.intersect_ray

    def shoot():
        assert party.host.multiplayer.query_as_seen_by(shooter, cast, ray)

    return best(shoot) / 1000


def make_prop(_):
    prop = fw.Node2D()
    prop.add_child(fw.MultiplayerSynchronizer(properties=["visible"], interpolated=["position"]))
    return prop


@workload(200, 2_000)
def replicated_props(size):
    """A frame for each of N synchronized nodes, a tenth of them moving: the host and one client together."""
    party = Party(scene=lambda: fw.MultiplayerSpawner(spawn_path=".", spawn_function=make_prop))
    props = [party.scenes[0].spawn() for _ in range(size)]

    def three_frames():
        for prop in props[::10]:
            prop.position += fw.Vector2(0.37, 1.1)
        party.step(FRAMES_PER_SNAPSHOT)

    party.step(20)
    result = best(three_frames) / FRAMES_PER_SNAPSHOT / size
    party.step(30)
    assert [copy.position for copy in party.scenes[1].get_children()] == [prop.position for prop in props]
    return result


@workload(200, 2_000)
def replicated_churn(size):
    """Spawning and freeing one of N synchronized nodes: the host and one client together."""
    party = Party(scene=lambda: fw.MultiplayerSpawner(spawn_path=".", spawn_function=make_prop))
    host, client = party.scenes

    def spawn_and_free():
        props = [host.spawn() for _ in range(size)]
        party.step()
        assert client.get_child_count() == size
        for prop in props:
            prop.free()
        party.step()

    return best(spawn_and_free) / size
