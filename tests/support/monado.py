"""Scripts the head and controllers of the Monado that tests/xr/monado-box starts, through its remote driver."""

import json
import os
import socket
import struct
import subprocess
from dataclasses import dataclass

import pytest

from tests.support.backends import require
from tests.support.display import stop, wait_for

UPRIGHT = (0, 0, 0, 1)
PACKET_SIZE = 376


@dataclass
class Controller:
    position: tuple
    orientation: tuple = UPRIGHT
    trigger: float = 0.0
    grip: float = 0.0
    stick: tuple = (0.0, 0.0)
    index_curl: float = 0.0
    thumb_curl: float = 0.0
    has_joints: bool = False
    is_active: bool = True
    system: bool = False
    a: bool = False
    b: bool = False
    stick_click: bool = False

    def pack(self):
        return struct.pack(
            "<7f36x2f2f4x2f12x???x?x?3x?5x",
            *(*self.orientation, *self.position, self.index_curl, self.thumb_curl),
            *(self.trigger, self.grip, *self.stick),
            *(self.has_joints, self.is_active, self.system, self.a, self.b, self.stick_click),
        )


class Monado:
    """Change its attributes, and `send` them."""

    def __init__(self, port=4242):
        self.port = port
        self.head_position, self.head_orientation = (0, 1.6, 0), UPRIGHT
        self.left, self.right = Controller((-0.2, 1.3, -0.4)), Controller((0.2, 1.3, -0.4))
        self.send()

    def send(self):
        """Returns once Monado has it. Nothing is acknowledged, but each new connection is told the current state."""
        head = struct.pack("<8s96x7f4x", b"mndrmt3", *self.head_orientation, *self.head_position)
        packet = head + self.left.pack() + self.right.pack()
        for _ in range(100):
            with (
                socket.create_connection(("127.0.0.1", self.port), timeout=10) as remote,
                remote.makefile("rb") as stream,
            ):
                if stream.read(2 * PACKET_SIZE)[PACKET_SIZE:] == packet:
                    return
                remote.sendall(packet)
        raise AssertionError("Monado did not take the packet")


@pytest.fixture
def monado():
    require("MONADO_PID" in os.environ, "Monado: run tests/xr/monado-box python -m pytest -m xr")
    return Monado()


@pytest.fixture
def mortal_monado(monado, tmp_path):
    """A second Monado, which a test may `kill`. A game reaches it through its `environment`."""
    port, log = 4243, tmp_path / "monado.log"
    (tmp_path / "monado").mkdir()
    settings = {"active": "remote", "remote": {"version": 0, "port": port, "view_count": 2}}
    (tmp_path / "monado/config_v0.json").write_text(json.dumps(settings))
    environment = {"XDG_RUNTIME_DIR": str(tmp_path)}
    options = {"XDG_CONFIG_HOME": str(tmp_path), "XRT_NO_STDIN": "1", "XRT_COMPOSITOR_FORCE_XCB": "1"}
    with log.open("wb") as output:
        service = subprocess.Popen(
            ["setpriv", "--bounding-set", "-sys_nice", "monado-service"],
            env=os.environ | environment | options,
            stdout=output,
            stderr=output,
        )
    try:
        wait_for((tmp_path / "monado_comp_ipc").exists, f"Monado to start (see {log})")
        mortal = Monado(port)
        mortal.environment, mortal.kill = environment, lambda: stop(service)
        yield mortal
    finally:
        stop(service)
