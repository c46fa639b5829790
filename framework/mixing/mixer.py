"""Mixes sounds through their buses into one stereo signal, so that it is the same on every system."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple

import numpy as np

from framework.mixing.channel import MIX_RATE, PIECE, Channel, Fader, Settings
from framework.mixing.decoding import Samples
from framework.mixing.effects import EFFECTS
from framework.mixing.sound import Sound

Order = tuple[Any, ...]
"""The name of one of the mixer's methods, and its arguments."""
_INAUDIBLE = 1e-5


class BusState(NamedTuple):
    name: str
    send: str | None
    gain: float
    effects: tuple[tuple[int, str, tuple[Any, ...]], ...]
    """For each that is on: a number that it keeps, its name in `EFFECTS`, and its settings."""


class _Bus:
    def __init__(self, state: BusState) -> None:
        self._fader = Fader((state.gain, state.gain))
        self._effects: dict[int, Any] = {}
        self._ringing = 0  # for how many more frames its effects may have something to give
        self.change(state)

    def change(self, state: BusState) -> None:
        self.state = state
        self._effects = {number: self._effects.get(number) or EFFECTS[kind]() for number, kind, _ in state.effects}

    def process(self, piece: Samples | None, frames: int) -> Samples | None:
        gains = self.state.gain, self.state.gain
        if piece is None and self._ringing <= 0:
            if gains != self._fader.gains:
                self._fader = Fader(gains)
            return None
        is_fed, piece = piece is not None, np.zeros((2, frames), np.float32) if piece is None else piece
        for number, _, settings in self.state.effects:
            piece = self._effects[number].process(piece, *settings)
        is_heard = self._effects and (is_fed or abs(piece).max() > _INAUDIBLE)
        self._ringing = MIX_RATE if is_heard else self._ringing - frames
        return piece if gains == self._fader.gains == (1, 1) else self._fader.apply(piece, gains)


class Mixer:
    """`obey` and `render` may be called from different threads."""

    def __init__(self, is_live: bool = False) -> None:
        self._is_live = is_live
        self._orders: deque[list[Order]] = deque()
        self._sounds: dict[int, Sound] = {}
        self._channels: dict[int, Channel] = {}
        self._buses: dict[str, _Bus] = {}

    def obey(self, orders: list[Order]) -> None:
        """They all take effect at the same moment."""
        self._orders.append(orders)

    def render(self, frames: int) -> Samples:
        """The next frames, as rows of left and right from -1 to 1."""
        while self._orders:
            for name, *arguments in self._orders.popleft():
                getattr(self, name)(*arguments)
        output = np.zeros((frames, 2), np.float32)
        for start in range(0, frames, PIECE):
            if (piece := self._mix(min(PIECE, frames - start))) is not None:
                output[start : start + PIECE] = piece.clip(-1, 1).T
        return output

    def keep(self, number: int, sound: Sound) -> None:
        self._sounds[number] = sound

    def forget(self, number: int) -> None:
        del self._sounds[number]

    def route(self, states: list[BusState]) -> None:
        """Each bus sends to an earlier one."""
        self._buses = {state.name: self._buses.get(state.name) or _Bus(state) for state in states}
        for state in states:
            self._buses[state.name].change(state)

    def start(self, number: int, sound: int, row: float, settings: Settings) -> None:
        pieces = 5 + number % 4  # so that sounds which start together do not all resample together
        self._channels[number] = Channel(self._sounds[sound], row, settings, pieces, self._is_live)

    def change(self, number: int, settings: Settings) -> None:
        if number in self._channels:
            self._channels[number].change(settings)

    def stop(self, number: int) -> None:
        if number in self._channels:
            self._channels[number].is_ending = True

    def _mix(self, frames: int) -> Samples | None:
        sums: dict[str | None, Samples] = {}

        def add(bus: str | None, piece: Samples | None) -> None:
            if piece is not None:
                if bus not in sums:
                    sums[bus] = np.zeros((2, frames), np.float32)
                sums[bus][:, : piece.shape[1]] += piece

        for number, channel in list(self._channels.items()):
            add(channel.settings.bus, channel.render(frames))
            if channel.is_over:
                del self._channels[number]
        for name, bus in reversed(self._buses.items()):
            add(bus.state.send, bus.process(sums.get(name), frames))
        return sums.get(None)
