"""A small networked game, and a party of trees that play it."""

from dataclasses import dataclass

import framework as fw
from framework.net.session.messages import Kind, encode

BAD_LINK = {"latency": 0.075, "jitter": 0.02, "loss": 0.1, "duplication": 0.05, "reordering": 0.1}


@dataclass(frozen=True)
class GunInput(fw.InputState):
    fire_pressed: bool = False
    throttle: float = 0.0


class Hero(fw.Pawn2D):
    health = 100
    jumps = presses = ticks = 0

    def _ready(self):
        self.collision_layer = 2  # heroes pass through each other
        self.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(16, 24))))
        self.controls = fw.InputController()
        self.synchronizer = self.add_child(fw.MultiplayerSynchronizer(properties=["health"]))

    def simulate(self, state, delta):
        was_rising = self.motion.is_jumping
        super().simulate(state, delta)
        if not self.multiplayer.is_replaying:
            self.ticks += 1
            self.jumps += self.motion.is_jumping and not was_rising

    def _physics_process(self, delta):
        self.presses += self.input_state.jump_pressed


class Level(fw.Node):
    hero_type = Hero

    def _ready(self):
        self.said = []
        for position, size in (((0, 110), (2000, 20)), ((-900, 0), (20, 400)), ((900, 0), (20, 400))):
            wall = self.add_child(fw.StaticBody2D(position=position))
            wall.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=size)))
        self.spawner = self.add_child(fw.MultiplayerSpawner(spawn_function=self.make_hero))
        if self.multiplayer.is_server():
            for peer_id in self.multiplayer.get_peers():
                self.spawner.spawn(peer_id)
            self.multiplayer.peer_connected.connect(self.spawner.spawn)
            self.multiplayer.peer_disconnected.connect(lambda peer_id: self.hero(peer_id).queue_free())

    def make_hero(self, peer_id):
        hero = self.hero_type(name=f"Hero{peer_id}", position=(peer_id * 20, 0))
        hero.set_multiplayer_authority(peer_id)
        return hero

    def hero(self, peer_id=None):
        return self.get_node(f"Hero{peer_id or self.multiplayer.get_unique_id()}")

    @fw.rpc("any_peer", "call_local")
    def say(self, text: str):
        self.said.append((self.multiplayer.get_remote_sender_id(), text))


def create_tree(peer, scene=Level):
    tree = fw.SceneTree()
    for action, key in (("move_left", "a"), ("move_right", "d"), ("jump", "space"), ("fire", "f"), ("throttle", "t")):
        tree.input_map.add_action(action)
        tree.input_map.action_add_event(action, fw.Binding.of(key).to_event())
    tree.multiplayer.multiplayer_peer = peer
    tree.change_scene_to_node(scene())
    return tree


def signals_of(tree):
    """A list that grows with the name of each connection signal."""
    heard = []
    for name in (
        *("connected_to_server", "connection_failed", "server_disconnected"),
        *("invite_rejected", "server_full", "version_mismatched", "host_lost"),
    ):
        getattr(tree.multiplayer, name).connect(lambda *_, name=name: heard.append(name))
    return heard


class Party:
    """A host and its clients on a `MemoryNetwork`."""

    def __init__(self, clients=1, scene=Level, max_clients=32, **conditions):
        self.network, self.scene = fw.MemoryNetwork(**conditions), scene
        self.step = self.network.step
        self.host = create_tree(self.network.create_server(max_clients), scene)
        self.clients = [self.join() for _ in range(clients)]

    @property
    def client(self):
        return self.clients[0]

    @property
    def scenes(self):
        return [tree.current_scene for tree in (self.host, *self.clients)]

    def join(self, scene=None):
        tree = create_tree(self.network.create_client(), scene or self.scene)
        self.wait_until(lambda: tree.multiplayer.get_unique_id())
        self.step(2 + round(self.network.latency * 400))
        return tree

    def wait_until(self, condition, frames=1200):
        for _ in range(frames):
            if condition():
                return
            self.step()
        raise AssertionError("it never happened")


def send_raw(client, message, *fields):
    """Sends bytes, or a message with any fields, as a hostile client could."""
    data = encode(message, *fields) if isinstance(message, Kind) else message
    client.multiplayer.multiplayer_peer.link.send(data, reliable=True)
