"""State that a client sends, for a synchronizer with `sent_by="authority"`. The host passes it on as its own."""

from __future__ import annotations

from typing import Any

from framework.net.replication.synced_state import SyncedState, find_changes
from framework.net.replication.values import to_plain
from framework.net.session.messages import Kind, encode_checked


class StateSender:
    """What moves goes out unreliably each tick, and once more reliably when it stops, as every other change does."""

    def __init__(self, state: SyncedState, values: dict[int, Any]) -> None:
        self._state, self._values = state, dict(values)
        self._tick = -1
        self._sample: list[Any] | None = None
        self._is_delivered = True

    def encode(self, net_id: int, tick: int, is_queue_long: bool) -> list[tuple[bytes, bool]]:
        """The messages that are due, each with whether it is reliable."""
        if tick == self._tick:
            return []
        values, (teleports, _, interpolated) = self._state.read_values(), self._state.read_sample()
        changes, sample = find_changes(self._values, values), [teleports, to_plain(interpolated)]
        is_moving = sample != self._sample
        if not changes and not is_moving and self._is_delivered:
            return []
        reliable = self._is_delivered = bool(changes) or not is_moving
        self._tick, self._values, self._sample = tick, values, sample
        messages = [(changes, reliable)]
        if reliable and is_moving and is_queue_long and interpolated:  # so that movement does not wait in the queue
            messages.append(({}, False))
        try:
            return [
                (encode_checked(Kind.CLIENT_STATE, net_id, tick, each, *sample, reliable=is_reliable), is_reliable)
                for each, is_reliable in messages
            ]
        except ValueError as error:
            raise ValueError(f"the state of {self._state.synchronizer!r} cannot be sent: {error}") from None
