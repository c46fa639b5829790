"""`framework run --host` and `--join`, as separate processes over real QUIC."""

import subprocess
import sys
from queue import Queue
from threading import Thread

import pytest

pytestmark = pytest.mark.net

PROJECT = """
name: Relay
main_scene: relay:Relay
input: {actions: {move_right: d}}
"""
GAME = """
import framework as fw


class Relay(fw.Node):
    '''Each client runs for half a second. Every peer prints where all the pawns are, whenever that changes.'''

    def _ready(self):
        self.multiplayer.timeout, self.shown = 4, None
        spawner = self.add_child(fw.MultiplayerSpawner(spawn_function=self.make_pawn))
        if self.multiplayer.is_server():
            self.multiplayer.peer_connected.connect(spawner.spawn)
            self.multiplayer.peer_disconnected.connect(lambda peer_id: self.get_node(str(peer_id)).queue_free())

    def make_pawn(self, peer_id):
        pawn = fw.Pawn2D(name=str(peer_id), movement=fw.TopDownMovement(), controls=fw.InputController())
        pawn.set_multiplayer_authority(peer_id)
        pawn.add_child(fw.MultiplayerSynchronizer())
        if peer_id == self.multiplayer.get_unique_id():
            self.start_coroutine(self.run())
        return pawn

    async def run(self):
        self.input.set_key(fw.Key.D, True)
        await self.get_tree().create_timer(0.5).timeout
        self.input.set_key(fw.Key.D, False)

    def _process(self, delta):
        pawns = self.find_children(kind=fw.Pawn2D)
        shown = " ".join(f"{pawn.name}={pawn.position.x!r}" for pawn in pawns)
        if shown != self.shown and all(pawn.position.x > 50 and not pawn.velocity for pawn in pawns):
            self.shown = shown
            print(f"{len(pawns)} at rest: {shown}", flush=True)
"""


class Process:
    def __init__(self, folder, *arguments):
        command = [sys.executable, "-m", "framework", "run", str(folder), "--headless", *arguments]
        self.popen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.lines, self.seen = Queue(), []
        self.reader = Thread(target=lambda: [*map(self.lines.put, self.popen.stdout), self.lines.put(None)])
        self.reader.start()

    def expect(self, text):
        while (line := self.lines.get(timeout=60)) is not None:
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


def test_a_late_join_a_killed_client_and_a_killed_host(start):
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
    host.expect("Peer 2 left.")
    late.expect(host.expect("1 at rest: 3="))

    host.popen.kill()
    late.expect("The connection to the host was lost.")
    assert late.popen.wait(60) == 1


def test_a_wrong_invite_fails_and_a_host_that_quits_says_goodbye(start):
    host = start("--host", "127.0.0.1", "--max-clients", "1")
    invite = host.expect("Invite: ")
    guest, stranger = start("--join", invite), start("--join", invite[:-32] + "0" * 32)
    stranger.expect("The invite is wrong")
    guest.expect("Joined as peer 2.")
    host.popen.terminate()
    guest.expect("The host ended the game.")
    assert (guest.popen.wait(60), stranger.popen.wait(60)) == (0, 1)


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
    assert process.popen.wait(60) == 2 and "Traceback" not in "".join(process.seen)
