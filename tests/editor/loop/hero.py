from __future__ import annotations

from enum import Enum, IntFlag
from typing import TYPE_CHECKING, Literal

import framework as fw

if TYPE_CHECKING:
    from things import Coin


class Mood(Enum):
    CALM = "calm"
    VERY_BOLD = "bold"


class Powers(IntFlag):
    SWIM = 1
    FLY = 2
    DIG = 4


class Hero(fw.Pawn2D):
    """Walks, and picks things up."""

    spoke = fw.Signal[str]()

    lives = 3
    reach = fw.Property(1.5)
    title = 'the "Brave"'
    tint: fw.Color = fw.Color.ORANGE
    home = fw.Vector2(1, 2)
    mood = Mood.CALM
    powers = Powers.SWIM
    side: Literal["left", "right"] = "left"
    route: tuple[fw.Vector2, ...] = ()
    favourite: Coin | None = None
    friends: list[fw.Node2D] | None = None
    shot: fw.PackedScene | None = None

    def _on_coin_taken(self, worth, remark="thanks"):
        self.get_node("/root/Score").points += worth
        self.spoke.emit(remark)
