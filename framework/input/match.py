"""What an event means in terms of actions, worked out once as it is dispatched."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping


class Match:
    """The actions that an event concerns, with their strengths, and those it presses and releases."""

    __slots__ = ("actions", "players", "pressed", "released", "require")

    def __init__(
        self,
        require: Callable[[str], object],
        actions: Mapping[str, float],
        pressed: Container[str] = (),
        released: Container[str] = (),
    ) -> None:
        self.require = require  # raises for a name that is no action
        self.actions = actions
        self.pressed = pressed
        self.released = released
        self.players: dict[int, Match] = {}  # what it means to each player whose device it came from


def _refuse(action: str) -> None:
    raise RuntimeError(
        f'This event has not been dispatched, so it cannot know about "{action}". '
        "Send it with input.parse_input_event(event), or ask input_map.event_is_action(event, action)."
    )


UNDISPATCHED = Match(_refuse, {})
