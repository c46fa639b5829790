"""What an event means in terms of actions, worked out once as it is dispatched."""

from __future__ import annotations

from collections.abc import Callable


class Match:
    """The actions that an event concerns, with their strengths, and those it presses and releases."""

    __slots__ = ("actions", "player", "players", "pressed", "released", "require")

    def __init__(self, require: Callable[[str], object], player: int = 0) -> None:
        self.require = require  # raises for a name that is no action
        self.player = player  # whose view this is
        self.actions: dict[str, float] = {}
        self.pressed: tuple[str, ...] = ()
        self.released: tuple[str, ...] = ()
        self.players: dict[int, Match] = {}  # in everyone's view, that of each player whose device it came from


def _refuse(action: str) -> None:
    raise RuntimeError(
        f'This event has not been dispatched, so it cannot know about "{action}". '
        "Send it with input.parse_input_event(event), or ask input_map.event_is_action(event, action)."
    )


UNDISPATCHED = Match(_refuse)
