"""`NetworkInputController`."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

from framework.control import Controls
from framework.movement import InputState
from framework.movement.fields import input_fields, without_one_shots

MAX_QUEUED_TICKS = 128


class NetworkInputController(Controls):
    """Controls that play the tick-stamped states of another peer, each once and in order.

    On the host, a synchronizer gives one to every pawn that a client has authority over. With nothing to play it holds
    the last state for `patience` ticks, and then lets go of everything.
    """

    patience = 15
    received_tick = 0
    """The newest tick that has arrived."""
    applied_tick = 0
    """The newest tick that has been played."""
    state: Any = InputState()
    """What it holds now."""

    _fw_idle_ticks = 0

    def __init__(self, **properties: Any) -> None:
        self.queue = deque[tuple[int, InputState]](maxlen=MAX_QUEUED_TICKS)
        super().__init__(**properties)

    def receive(self, first_tick: int, states: Iterable[InputState]) -> None:
        """Queues the states of consecutive ticks, which count from 1. Those that it has had already are ignored."""
        for tick, state in enumerate(states, first_tick):
            if tick > self.received_tick:
                self.queue.append((tick, state))
                self.received_tick = tick

    def update_continuous_state(self) -> None:
        """Moves on to the next tick."""
        if self.queue:
            (self.applied_tick, state), self._fw_idle_ticks = self.queue.popleft(), 0
        else:
            self._fw_idle_ticks += 1
            state = without_one_shots(self.state) if self._fw_idle_ticks <= self.patience else type(self.state)()
        if state is not self.state or has_presses(state):
            self.state = state
            self.assume(state)


def has_presses(state: InputState) -> bool:
    return any(getattr(state, each.name) for each in input_fields(type(state)) if each.is_one_shot)
