"""`framework run --host` and `--join`, as separate processes over real QUIC."""

import socket
import subprocess
import sys
from queue import Queue
from threading import Thread

import pytest

pytestmark = pytest.mark.net

PROJECT = """
name: Relay
main_scene: relay:Relay
input: {actions: {move_right: d, jump: space}}
"""
GAME = """
import signal
import sys
from pathlib import Path

import framework as fw


class Runner(fw.Pawn2D):
    '''It runs until the host has seen it run, and marks its last input with a jump, however slow the machine.'''

    has_run = is_done = False

    def _ready(self):
        self.movement, self.controls = fw.TopDownMovement(), fw.InputController()
        self.add_child(fw.MultiplayerSynchronizer(properties=["has_run", "is_done"]))

    def _physics_process(self, delta):
        if self.multiplayer.is_server():
            self.has_run = self.position.x > 50
            self.is_done |= self.input_state.jump_pressed
        elif self.is_multiplayer_authority():
            self.input.set_key(fw.Key.D, not self.has_run)
            self.input.set_key(fw.Key.SPACE, self.has_run and not self.velocity)


class Relay(fw.Node):
    '''Every peer prints where all the pawns are, whenever they have come to rest somewhere new.'''

    shown = None

    def _ready(self):
        spawner = self.add_child(fw.MultiplayerSpawner(spawn_function=self.make_pawn))
        if self.multiplayer.is_server():
            self.multiplayer.peer_connected.connect(spawner.spawn)
            self.multiplayer.peer_disconnected.connect(lambda peer_id: self.get_node(str(peer_id)).queue_free())

    def make_pawn(self, peer_id):
        pawn = Runner(name=str(peer_id))
        pawn.set_multiplayer_authority(peer_id)
        return pawn

    def _process(self, delta):
        if "--host" in sys.argv and Path(__file__).with_name("terminate").exists():
            signal.raise_signal(signal.SIGTERM)  # on Windows, one from outside would kill it outright
        # Only a peer that has been told of a killing is impatient, so a starved process is not taken for dead.
        is_bereaved = any(Path(__file__).with_name(f"{each}.killed").exists() for each in self.multiplayer.get_peers())
        self.multiplayer.timeout = 3 if is_bereaved else 120
        pawns = self.find_children(kind=Runner)
        shown = " ".join(f"{pawn.name}={pawn.position.x!r}" for pawn in pawns)
        if shown != self.shown and all(pawn.is_done and not pawn.velocity for pawn in pawns):
            self.shown = shown
            print(f"{len(pawns)} at rest: {shown}", flush=True)
"""
PATIENCE = 180  # seconds. Only a failure waits this long.


class Process:
    def __init__(self, folder, *arguments):
        command = [sys.executable, "-m", "framework", "run", str(folder), "--headless", *arguments]
        self.popen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.lines, self.seen = Queue(), []
        self.reader = Thread(target=lambda: [*map(self.lines.put, self.popen.stdout), self.lines.put(None)])
        self.reader.start()

    def expect(self, text):
        while (line := self.lines.get(timeout=PATIENCE)) is not None:
            self.seen.append(line)
            if text in line:
                return line.strip()
        raise AssertionError(f"it ended without saying {text!r}:\n{''.join(self.seen)}")


@pytest.fixture
def start(tmp_path):
    (tmp_path / "project.yaml").write_text(PROJECT)
    (tmp_path / "relay.py").write_text(GAME)
    started = []

    def start_one(*arguments):
        started.append(Process(tmp_path, *arguments))
        return started[-1]

    yield start_one
    for process in started:
        process.popen.kill()
        process.popen.wait()
        process.reader.join()
        process.popen.stdout.close()


def test_a_late_join_a_killed_client_and_a_killed_host(start, tmp_path):
    host = start("--host")
    invite = host.expect("Invite: framework://127.0.0.1:").removeprefix("Invite: ")
    early = start("--join", invite)
    alone = host.expect("1 at rest")
    early.expect(alone)

    late = start("--join", invite)
    both = host.expect("2 at rest")
    assert both.startswith(alone.replace("1 at", "2 at"))
    early.expect(both)
    late.expect(both)

    early.popen.kill()
    (tmp_path / "2.killed").touch()
    host.expect("Peer 2 left.")
    late.expect(host.expect("1 at rest: 3="))

    host.popen.kill()
    (tmp_path / "1.killed").touch()
    late.expect("The connection to the host was lost.")
    assert late.popen.wait(PATIENCE) == 1


def test_a_wrong_invite_fails_and_a_host_that_quits_says_goodbye(start, tmp_path):
    host = start("--host", "127.0.0.1", "--max-clients", "1")
    invite = host.expect("Invite: ")
    guest, stranger = start("--join", invite), start("--join", invite[:-32] + "0" * 32)
    stranger.expect("The invite is wrong")
    guest.expect("Joined as peer 2.")
    start("--join", invite).expect("The server is full.")
    (tmp_path / "terminate").touch()
    guest.expect("The host ended the game.")
    assert (guest.popen.wait(PATIENCE), stranger.popen.wait(PATIENCE)) == (0, 1)


def test_a_port_that_is_taken_or_silent_is_named(start):
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        host = start("--host", address)
        guest = start("--frames", "3", "--join", f"framework://{address}/{'0' * 64}/{'0' * 32}")
        host.expect(f'cannot listen on "{address}"')
        guest.expect("The host did not answer.")
        assert (host.popen.wait(PATIENCE), guest.popen.wait(PATIENCE)) == (2, 1)


def test_a_host_outlives_the_reader_of_its_invite(start, tmp_path):
    (tmp_path / "quiet.yaml").write_text(PROJECT.replace("relay:Relay", "framework:Node"))
    command = [sys.executable, "-m", "framework", "run", tmp_path / "quiet.yaml", "--headless", "--host"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as host:
        try:
            invite = host.stdout.readline()
            host.stdout.close()
            start("--join", invite).expect("Joined as peer 2.")
            assert host.poll() is None
        finally:
            host.kill()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--join", "127.0.0.1"], 'must start with "framework://"'),
        (["--host", "demo/arena"], "put the project first"),
        (["--host", "--max-clients", "0"], "max_clients is from 1"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(start, arguments, words):
    process = start(*arguments)
    process.expect(words)
    assert process.popen.wait(PATIENCE) == 2 and "Traceback" not in "".join(process.seen)
