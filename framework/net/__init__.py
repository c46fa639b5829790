"""Multiplayer and recordings."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names
from framework.scene.multiplayer import MultiplayerAPI
from framework.scene.remote import rpc

if TYPE_CHECKING:
    from framework.net.replay import (
        DivergenceError,
        InputTape,
        Playback,
        Recorder,
        ReplayError,
        TapeControls,
        TapeRecorder,
    )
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
        *("replication.spawner", "replication.synchronizer", "replication.network_input", "replay"),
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
