from enum import IntEnum

import framework as fw


class Mood(IntEnum):
    CALM = 0
    ANGRY = 1


class Guard(fw.CharacterBody2D):
    shouted = fw.Signal[str, int]()

    speed = 100.0
    mood = Mood.CALM
    post: fw.Node2D | None = None
    route: list[fw.Marker2D]
    loot: fw.PackedScene | None = None
    weapon: fw.Resource | None = None
    notes: dict
    heard = ()

    def hear(self, *arguments):
        self.heard += (arguments,)
