"""A tree's audio buses, and the voices that play through them."""

from __future__ import annotations

from math import inf, log10
from typing import TYPE_CHECKING

from framework.audio.stream import AudioStream
from framework.core import Object, Property, Signal, UnknownNameError
from framework.core.conversions import not_nan
from framework.core.errors import unknown
from framework.scene import SceneTree

if TYPE_CHECKING:
    from framework.audio.player import AudioStreamPlayer
    from framework.audio.positional import AudioListener2D

MASTER = "Master"


def db_to_linear(decibels: float) -> float:
    """The factor that a volume in decibels multiplies a sound by: 1 for 0, and about a half for -6."""
    return float(10 ** (decibels / 20))


def linear_to_db(factor: float) -> float:
    """The volume in decibels for a factor, such as a slider's value."""
    return -inf if factor <= 0 else 20 * log10(factor)


class AudioBus(Object):
    """One volume for many players. It plays through the bus that it was added to."""

    volume_db = Property(0.0, not_nan)
    """0 leaves a sound as it is, and each -6 about halves it."""
    mute = False

    def __init__(self, name: str, send: AudioBus | None) -> None:
        self.name = name
        self._fw_send = send

    @property
    def volume_linear(self) -> float:
        """`volume_db` as a factor, which suits a slider."""
        return db_to_linear(self.volume_db)

    @volume_linear.setter
    def volume_linear(self, factor: float) -> None:
        self.volume_db = linear_to_db(factor)

    def get_gain(self) -> float:
        """The factor that it and the buses after it multiply a sound by."""
        return 0.0 if self.mute else self.volume_linear * (self._fw_send.get_gain() if self._fw_send else 1.0)


class Voice:
    """One playing of a stream. The tree's time moves it, whether or not anything can be heard."""

    def __init__(self, player: AudioStreamPlayer, stream: AudioStream, position: float) -> None:
        self.player, self.stream, self.position = player, stream, position
        self.is_stopped = self.is_finished = False
        self.gain = 1.0
        """On top of its player's. An animation fades its sounds with this."""


class AudioServer:
    """A tree's buses: `tree.service(AudioServer)`."""

    voice_started = Signal[Voice]()
    """What an output listens to."""

    def __init__(self, tree: SceneTree) -> None:
        self._buses = {MASTER: AudioBus(MASTER, None)}
        self.listener_2d: AudioListener2D | None = None
        """Where 2D sounds are heard from, if not the middle of the screen."""

    def add_bus(self, name: str, send: str = MASTER) -> AudioBus:
        """Adds a bus that plays through another."""
        if name in self._buses:
            raise ValueError(f'there is already a bus "{name}"')
        bus = self._buses[name] = AudioBus(name, self.get_bus(send))
        return bus

    def get_bus(self, bus: str | int) -> AudioBus:
        """The bus with this name or index."""
        if isinstance(bus, int):
            return list(self._buses.values())[bus]
        if bus not in self._buses:
            raise UnknownNameError(unknown("audio bus", bus, self._buses))
        return self._buses[bus]

    def get_bus_names(self) -> list[str]:
        """The buses in the order they were added, with Master first."""
        return list(self._buses)

    def get_bus_index(self, name: str) -> int:
        """A bus's place in `get_bus_names`."""
        return self.get_bus_names().index(self.get_bus(name).name)

    def get_bus_volume_db(self, bus: str | int) -> float:
        """A bus's `volume_db`."""
        return self.get_bus(bus).volume_db

    def set_bus_volume_db(self, bus: str | int, volume_db: float) -> None:
        """Sets a bus's `volume_db`."""
        self.get_bus(bus).volume_db = volume_db

    def is_bus_mute(self, bus: str | int) -> bool:
        """A bus's `mute`."""
        return self.get_bus(bus).mute

    def set_bus_mute(self, bus: str | int, mute: bool) -> None:
        """Sets a bus's `mute`."""
        self.get_bus(bus).mute = mute
