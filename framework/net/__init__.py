"""Multiplayer and recordings."""

from framework.net.memory import MemoryNetwork
from framework.net.network_input import NetworkInputController
from framework.net.peer import ConnectionStatus, DisconnectReason, MultiplayerPeer
from framework.net.replay import DivergenceError, InputTape, Playback, Recorder, ReplayError, TapeControls, TapeRecorder
from framework.net.spawner import MultiplayerSpawner
from framework.net.synchronizer import MultiplayerSynchronizer
from framework.scene.multiplayer import MultiplayerAPI
from framework.scene.remote import rpc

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
