"""Hosting on every address. The sockets exist only in memory, or in a network namespace of the test's own."""

import shutil
import socket
import subprocess
import sys
from collections import deque
from types import SimpleNamespace

import psutil
import pytest

import framework as fw
from framework.cli import main
from framework.platform.quic import client, create_client, create_server, server

pytestmark = pytest.mark.net

LOOPBACK = {"lo": "127.0.0.1 ::1"}


@pytest.fixture
def machine(monkeypatch):
    """Gives the machine interfaces. Whatever a socket is sent to, one that is bound to all answers from 10.9.9.9."""
    inboxes = {}

    class Socket:
        def bind(self, address):
            self.address = address[0], address[1] or 40_000 + len(inboxes)
            inboxes[self.address[1]] = deque()

        def getsockname(self):
            return self.address

        def sendto(self, data, to):
            host, port = self.address
            inboxes[to[1]].append((data, ("10.9.9.9" if host in ("0.0.0.0", "::") else host, port)))

        def recvfrom(self, _):
            if not inboxes[self.address[1]]:
                raise BlockingIOError
            return inboxes[self.address[1]].popleft()

        def close(self):
            pass

    def entry(address):
        return SimpleNamespace(family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address)

    def equip(interfaces, down=()):
        addresses = {name: list(map(entry, text.split())) for name, text in (LOOPBACK | interfaces).items()}
        statuses = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)
        return inboxes

    for module in (client, server):
        monkeypatch.setattr(module, "open_socket", lambda to: (Socket(), tuple(to)))
    return equip


def joins(peer, meddle=lambda: None):
    host, guest = fw.SceneTree(), fw.SceneTree()
    host.multiplayer.multiplayer_peer = peer
    guest.multiplayer.multiplayer_peer = create_client(str(peer.invite))
    meddle()
    for tree in [host, guest] * 30:
        tree.step()
    return host.multiplayer.get_peers() == [2]


@pytest.mark.parametrize(
    ("bound", "interfaces", "shown"),
    [
        ("0.0.0.0", {}, "127.0.0.1"),
        ("0.0.0.0", {"unplugged": "10.0.0.5"}, "127.0.0.1"),
        ("0.0.0.0", {"docker0": "172.17.0.1", "unplugged": "10.0.0.5", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ("0.0.0.0", {"utun3": "100.64.0.7", "en5": "169.254.3.4", "en0": "2001:db8::7 10.0.0.7"}, "10.0.0.7"),
        ("0.0.0.0", {"vEthernet (WSL)": "172.20.0.9", "Ethernet 2": "192.168.56.1", "Wi-Fi": "10.1.1.4"}, "10.1.1.4"),
        ("0.0.0.0", {"tailscale0": "100.64.0.7"}, "100.64.0.7"),
        ("0.0.0.0", {"eth0": "169.254.3.4"}, "169.254.3.4"),
        ("[::]", {"eth0": "10.0.0.7 fe80::7%eth0 2001:db8::7"}, "[2001:db8::7]"),
        ("[::]", {"eth0": "fe80::7%eth0 10.0.0.7"}, "10.0.0.7"),
        ("[::]", {}, "127.0.0.1"),
    ],
)
def test_the_invite_holds_an_address_that_works(machine, bound, interfaces, shown):
    machine(interfaces, down=["unplugged"])
    peer = create_server(f"{bound}:7777")
    assert str(peer.invite.address) == f"{shown}:7777" and joins(peer)


def test_a_public_port_alone_keeps_the_address(machine):
    machine({"eth0": "10.0.0.7"})
    assert str(create_server("0.0.0.0:7777", public_address=":8888").invite.address) == "10.0.0.7:8888"


def test_a_strangers_certificate_does_not_spoil_the_invite(machine):
    inboxes = machine({"eth0": "10.0.0.7"})
    forged = b"\0certificate:wrong", ("10.0.0.66", 7777)
    assert joins(create_server("0.0.0.0:7777"), lambda: inboxes[40_001].append(forged))


@pytest.mark.parametrize(
    ("interfaces", "advice"),
    [({}, "It is on no network"), ({"wg0": "10.8.0.2", "eth0": "10.0.0.7"}, "replace 10.0.0.7 with: 10.8.0.2")],
)
def test_the_command_says_who_can_join(machine, tmp_path, capsys, interfaces, advice):
    machine(interfaces)
    (tmp_path / "project.yaml").write_text("name: G")
    assert main(["run", str(tmp_path), "--headless", "--frames", "1", "--host", "0.0.0.0:7777"]) == 0
    assert advice in capsys.readouterr().out


IN_A_NAMESPACE = """
ip link set lo up
ip link add docker0 type veth peer name eth0 && ip link add eth1 type veth peer name eth2 || exit 77
ip address add 172.17.0.2/16 dev docker0 && ip address add 10.5.0.2/24 dev eth1
ip address add 10.1.0.2/24 dev eth0 && ip address add 10.1.0.3/24 dev eth0
ip address add fd00::2/64 dev eth0 nodad || exit 77
ip link set docker0 up && ip link set eth0 up
exec "$@"
"""
JOIN_AT_EACH_ADDRESS = """
import sys, time, psutil
from framework.platform.quic import create_server
from tests.net.test_invite import joins

while not psutil.net_if_stats()["eth0"].isup:  # the kernel takes a moment to notice the cable
    time.sleep(0.01)
print(create_server(sys.argv[1]).addresses)
for address in ("", "10.1.0.3", "172.17.0.2", "127.0.1.1"):
    assert joins(create_server(sys.argv[1], public_address=address)), address
"""


@pytest.mark.skipif(not (shutil.which("unshare") and shutil.which("ip")), reason="needs Linux's network namespaces")
@pytest.mark.parametrize("bound", ["0.0.0.0", "::"])
def test_real_sockets_in_a_namespace(bound, pytestconfig):
    command = ["unshare", "-rn", "sh", "-c", IN_A_NAMESPACE, "sh", sys.executable, "-c", JOIN_AT_EACH_ADDRESS, bound]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120)
    if done.returncode == 77 or done.stderr.startswith("unshare:"):
        pytest.skip("this user cannot make a network namespace")
    assert done.returncode == 0, done.stderr
    first = "['fd00::2', " if bound == "::" else "["
    assert done.stdout.startswith(f"{first}'10.1.0.2', '10.1.0.3'") and "10.5.0.2" not in done.stdout
