"""Which tree is meant by code that is given none, such as `Texture2D("user://photo.png")`.

It is the one whose frame is under way, or else the one that was last made or stepped. A game has only one.
"""

from __future__ import annotations

from typing import Any
from weakref import ref

latest: ref[Any] | None = None


def running_tree() -> Any:
    """None if there is no tree."""
    return None if latest is None else latest()


def note_running(tree: Any) -> None:
    global latest
    if (other := running_tree()) is None or not other.is_running_game_code:  # a game may step a tree of its own
        latest = ref(tree)
