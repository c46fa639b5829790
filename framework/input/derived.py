"""Derived actions: values that a function provides, sampled once a frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from framework.core import Vector2
from framework.core.vector2 import as_vector, vector
from framework.input.clock import Clock
from framework.input.scope import ProviderHandle
from framework.input.seat import EVERYONE
from framework.input.states import Announce, SignedState


class DerivedState(SignedState):
    provider: Callable[[], Any]
    kind: type
    handle: ProviderHandle | None
    carries_over = False  # whether its first sample is a hold from before, and so no press


class Providers:
    def __init__(self, clock: Clock, announce: Announce) -> None:
        self.states: dict[str, dict[int, DerivedState]] = {}  # by name, and then by player
        self._clock = clock
        self._announce = announce
        self._unsampled: dict[DerivedState, None] = {}
        self._sampling: list[DerivedState] = []

    def bind(self, player: int, name: str, kind: type, provider: Callable[[], Any]) -> ProviderHandle:
        state = self.states.setdefault(name, {}).setdefault(player, DerivedState(name, player, self._clock))
        state.provider, state.kind, state.is_vector = provider, kind, kind is Vector2

        def unbind() -> None:
            if state.handle is handle:
                state.provider, state.handle = bool, None  # edges and callbacks keep the state, but not its node
                del self.states[name][player]
                if not self.states[name]:
                    del self.states[name]
                self._unsampled.pop(state, None)
                self._show(state, Vector2.ZERO, canceled=True)

        state.handle = handle = ProviderHandle(unbind)
        return handle._join_scope_of(provider)

    def find(self, player: int, name: str) -> DerivedState | None:
        """A player's own provider, or else everyone's. While sampling, it has this frame's value."""
        named = self.states.get(name, {})
        state = named.get(player) or named.get(EVERYONE)
        if state in self._sampling:
            cycle = [*self._sampling[self._sampling.index(state) :], state]
            raise RuntimeError(f"derived actions read each other in a cycle: {' -> '.join(s.name for s in cycle)}")
        if state in self._unsampled:
            self._sample(state)
        return state

    def sample_all(self) -> None:
        self._unsampled = dict.fromkeys(self._all())
        try:
            for state in tuple(self._unsampled):
                if state in self._unsampled:
                    self._sample(state)
        finally:
            self._unsampled.clear()
            self._sampling.clear()

    @contextmanager
    def carrying_over(self) -> Iterator[None]:
        """A provider that is bound in this block gives no press for what is already held."""
        older = set(self._all())
        yield
        for state in self._all():
            state.carries_over = state.carries_over or state not in older

    def rest(self) -> None:
        """Sets every value to zero until it is next sampled."""
        for state in self._all():
            self._show(state, Vector2.ZERO, canceled=True)

    def _all(self) -> list[DerivedState]:
        return [state for named in self.states.values() for state in named.values()]

    def _sample(self, state: DerivedState) -> None:
        del self._unsampled[state]
        self._sampling.append(state)
        value = state.provider()
        self._sampling.pop()
        if state.handle is not None:  # unless it removed itself
            self._show(state, as_vector(value) if state.is_vector else vector(float(state.kind(value)), 0.0))
        state.carries_over = False

    def _show(self, state: DerivedState, value: Vector2, canceled: bool = False) -> None:
        if value == state.value:
            return
        was_pressed = state.pressed
        state.show(value, value.length(), quietly=state.carries_over)
        if state.pressed != was_pressed and not state.carries_over:
            self._announce(state, state.pressed, canceled)
