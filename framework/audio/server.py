"""A tree's audio buses, and the voices that play through them."""

from __future__ import annotations

from functools import cached_property
from itertools import count
from math import inf, log10
from random import Random
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from framework.audio.effects import AudioEffect
from framework.audio.randomizer import AudioStreamRandomizer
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


class _Slot:
    def __init__(self, effect: AudioEffect, number: int) -> None:
        self.effect, self.number, self.is_enabled = effect, number, True


class AudioBus(Object):
    """One volume, and one row of effects, for many players. It plays through the bus that it was added to."""

    volume_db = Property(0.0, not_nan)
    """0 leaves a sound as it is, and each -6 about halves it."""
    mute = False
    bypass_effects = False
    """Whether all its effects are skipped."""

    def __init__(self, name: str, send: AudioBus | None) -> None:
        self.name = name
        self._fw_send = send
        self._fw_slots: list[_Slot] = []

    @property
    def send(self) -> str | None:
        """The name of the bus that it plays through. Master has none."""
        return self._fw_send.name if self._fw_send else None

    @property
    def effects(self) -> tuple[AudioEffect, ...]:
        """In the order that sound goes through them, before the bus's volume."""
        return tuple(slot.effect for slot in self._fw_slots)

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

    def _fw_effects_in_use(self) -> tuple[tuple[int, str, tuple[Any, ...]], ...]:
        if self.bypass_effects or not self._fw_slots:
            return ()
        return tuple(
            (slot.number, *found)
            for slot in self._fw_slots
            if slot.is_enabled and (found := slot.effect._fw_describe())
        )


class Voice:
    """One playing of a stream. The tree's time moves it, whether or not anything can be heard."""

    def __init__(self, player: AudioStreamPlayer, stream: AudioStream, position: float) -> None:
        self.player, self.stream, self.position = player, stream, position
        self.is_stopped = self.is_finished = False
        self.gain = 1.0
        """On top of its player's. An animation fades its sounds with this."""
        self.level = self.pitch = 1.0
        """The factors that a randomizer gave it."""
        self.is_settled = False
        """Whether it can be heard at once. If not, its place or its gain is probably about to be set."""


class AudioServer:
    """A tree's buses: `tree.service(AudioServer)`."""

    voice_started = Signal[Voice]()
    """What an output listens to."""
    voice_changed = Signal[Voice]()
    """Emitted when one is stopped, or its player is paused or gets a new volume, pitch or bus."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree, self._buses = tree, {MASTER: AudioBus(MASTER, None)}
        self._slot_numbers = count()
        self._last_picks: WeakKeyDictionary[AudioStream, AudioStream] = WeakKeyDictionary()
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

    @property
    def bus_count(self) -> int:
        """How many there are."""
        return len(self._buses)

    def get_bus_name(self, bus: int) -> str:
        """The name of the bus with this index."""
        return self.get_bus(bus).name

    def get_bus_volume_linear(self, bus: str | int) -> float:
        """A bus's `volume_linear`."""
        return self.get_bus(bus).volume_linear

    def set_bus_volume_linear(self, bus: str | int, volume_linear: float) -> None:
        """Sets a bus's `volume_linear`."""
        self.get_bus(bus).volume_linear = volume_linear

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

    def add_bus_effect(self, bus: str | int, effect: AudioEffect, at_position: int = -1) -> None:
        """Puts an effect at an index of a bus's `effects` or, with -1, at the end."""
        if not isinstance(effect, AudioEffect):
            raise TypeError(f"expected an AudioEffect, such as AudioEffectReverb(), but got {effect!r:.80}")
        slots = self.get_bus(bus)._fw_slots
        slots.insert(len(slots) if at_position < 0 else at_position, _Slot(effect, next(self._slot_numbers)))

    def remove_bus_effect(self, bus: str | int, index: int) -> None:
        """Takes one out of a bus's `effects`."""
        del self.get_bus(bus)._fw_slots[index]

    def swap_bus_effects(self, bus: str | int, index: int, by_index: int) -> None:
        """Makes two of a bus's `effects` change places."""
        slots = self.get_bus(bus)._fw_slots
        slots[index], slots[by_index] = slots[by_index], slots[index]

    def get_bus_effect(self, bus: str | int, index: int) -> Any:
        """One of a bus's `effects`."""
        return self.get_bus(bus).effects[index]

    def get_bus_effect_count(self, bus: str | int) -> int:
        """How many `effects` a bus has."""
        return len(self.get_bus(bus).effects)

    def is_bus_effect_enabled(self, bus: str | int, index: int) -> bool:
        """Whether one of a bus's `effects` is on."""
        return self.get_bus(bus)._fw_slots[index].is_enabled

    def set_bus_effect_enabled(self, bus: str | int, index: int, enabled: bool) -> None:
        """Turns one of a bus's `effects` on or off."""
        self.get_bus(bus)._fw_slots[index].is_enabled = enabled

    def is_bus_bypassing_effects(self, bus: str | int) -> bool:
        """A bus's `bypass_effects`."""
        return self.get_bus(bus).bypass_effects

    def set_bus_bypass_effects(self, bus: str | int, bypass: bool) -> None:
        """Sets a bus's `bypass_effects`."""
        self.get_bus(bus).bypass_effects = bypass

    def _vary(self, voice: Voice) -> None:
        """Gives a voice one of its randomizer's streams. The last pick is kept here, so that a replay starts afresh."""
        while isinstance(randomizer := voice.stream, AudioStreamRandomizer):
            picked = self._last_picks[randomizer] = randomizer._fw_pick(self._random, self._last_picks.get(randomizer))
            voice.stream = picked.duplicate(loop=True) if randomizer.loop else picked
            voice.pitch *= randomizer.random_pitch ** self._random.uniform(-1, 1)
            voice.level *= db_to_linear(randomizer.random_volume_offset_db * self._random.uniform(-1, 1))

    @cached_property
    def _random(self) -> Random:
        """Not `tree.random`: adding a sound must not change the game's own luck."""
        return Random(f"sounds {self._tree.seed}")
