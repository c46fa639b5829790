"""A host and its clients over real QUIC, on 127.0.0.1."""

from heapq import heappop, heappush
from random import Random

from framework.platform.quic import create_client, create_server
from framework.scene.multiplayer import NetworkState
from tests.support.network import Level, create_tree


class Loopback:
    def __init__(self, scene=Level):
        self.scene = scene
        self.server = create_server(max_clients=2)
        self.invite, self.host = self.server.invite, create_tree(self.server, scene)
        self.trees = [self.host]

    def add(self, invite=None):
        self.trees.append(create_tree(create_client(str(invite or self.invite)), self.scene))
        return self.trees[-1]

    def join(self, invite=None):
        tree = self.add(invite)
        self.wait_until(tree.multiplayer.get_unique_id)  # a tree that is refused becomes its own server
        self.step(3)
        return tree

    def step(self, frames=1):
        for tree in self.trees * frames:
            tree.step()

    def wait_until(self, condition, frames=1_200):
        for _ in range(frames):
            if condition():
                return
            self.step()
        raise AssertionError("it never happened")

    def close(self):
        for tree in self.trees:
            tree.multiplayer.timeout = 0  # nobody is left to wait for
            tree.service(NetworkState).finish()


class BadWire:
    """Stands in for a peer's socket: 75 ms each way, with jitter, loss and duplication below QUIC."""

    def __init__(self, peer, tree, seed):
        self.socket, self.tree, self.chance, self.flying = peer._socket, tree, Random(seed), []
        self.close, self.recvfrom, peer._socket = self.socket.close, self.socket.recvfrom, self
        tree.frame_ended.connect(self.land)

    def sendto(self, data, address):
        for _ in range((self.chance.random() > 0.1) * (1 + (self.chance.random() < 0.05))):
            heappush(self.flying, (self.tree.time + self.chance.uniform(0.05, 0.08), data, address))

    def land(self):
        while self.flying and self.flying[0][0] <= self.tree.time:
            self.socket.sendto(*heappop(self.flying)[1:])
