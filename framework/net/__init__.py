"""Multiplayer and recordings."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names
from framework.scene.multiplayer import MultiplayerAPI
from framework.scene.remote import rpc

if TYPE_CHECKING:
    from framework.net.replay.playback import DivergenceError, Playback
    from framework.net.replay.recorder import Recorder
    from framework.net.replay.stream import ReplayError
    from framework.net.replay.tape import InputTape, TapeControls, TapeRecorder
    from framework.net.replication.network_input import NetworkInputController
    from framework.net.replication.spawner import MultiplayerSpawner
    from framework.net.replication.synchronizer import MultiplayerSynchronizer
    from framework.net.session.link import DisconnectReason
    from framework.net.transport.memory import MemoryNetwork
    from framework.net.transport.peer import ConnectionStatus, MultiplayerPeer
else:
    __getattr__ = lazy_names(
        __name__,
        *("session.link", "transport.peer", "transport.memory"),
        *("replication.spawner", "replication.synchronizer"),
        *("replay.tape", "replay.playback", "replay.recorder", "replication.network_input"),
    )

__all__ = [
    "ConnectionStatus",
    "DisconnectReason",
    "DivergenceError",
    "InputTape",
    "MemoryNetwork",
    "MultiplayerAPI",
    "MultiplayerPeer",
    "MultiplayerSpawner",
    "MultiplayerSynchronizer",
    "NetworkInputController",
    "Playback",
    "Recorder",
    "ReplayError",
    "TapeControls",
    "TapeRecorder",
    "rpc",
]
