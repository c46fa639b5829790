"""Colours, sounds, and the look of a farmer."""

from functools import cache
from math import pi

import numpy as np

import framework as fw
from framework import Color, Rect2, Vector2

INK, CREAM, GOLD, APPLE = Color("#33261f"), Color("#fff6df"), Color("#ffd45e"), Color("#e5352b")
SHADOW = Color(0.1, 0.2, 0.1, 0.25)
NAMES = {1: "Coral", 2: "Sky", 3: "Plum", 4: "Honey"}
COLORS = {1: Color("#ff7f66"), 2: Color("#55bdff"), 3: Color("#c58bff"), 4: Color("#ffc83d")}
HATS = ("Straw", "Cap", "Bobble", "Crown")
THEME = fw.Theme.from_palette(fw.Palette(INK, CREAM, GOLD, radius=8, players=tuple(COLORS.values())))
OUTLINED = {"outline_size": 7, "font_outline_color": INK, "bold": True}

_TUNES = {  # semitones from the A above middle C
    "pick": (12, 19),
    "bank": (3, 7, 10, 15),
    "shake": (-17, -14, -19, -15),
    "raid": (10, 9, 8, 7),
    "engine": (-29, -24, -29, -22, -17),
    "crash": (-5, -13, -22, -30),
    "tick": (3,),
    "win": (3, 3, 7, 7, 10, 10, 15, 10, 15, 15, 15),
}


@cache
def _tune(name: str) -> fw.AudioStream:
    time = np.arange(3000) / 44_100
    notes = (np.tanh(3 * np.sin(2 * pi * 440 * 2 ** (note / 12) * time)) for note in _TUNES[name])
    return fw.AudioStream.from_samples(np.concatenate([note * np.linspace(0.15, 0, len(time)) for note in notes]))


class Band(fw.Node):
    """Has a player for each sound."""

    is_muted = False

    def _ready(self) -> None:
        for name in _TUNES:
            self.add_child(fw.AudioStreamPlayer(name=name, stream=_tune(name), max_polyphony=3))

    def play(self, name: str) -> None:
        if not self.is_muted:
            self.get_node(name, fw.AudioStreamPlayer).play()


def draw_blob(item: fw.CanvasItem, at: Vector2, radius: float, color: Color) -> None:
    item.draw_circle(at, radius + 1.5, INK)
    item.draw_circle(at, radius, color)


def draw_box(item: fw.CanvasItem, rect: Rect2, color: Color, radius: float = 4) -> None:
    item.draw_rounded_rect(rect.grow(1.5), color, radius, 1.5, INK)


def draw_apple(item: fw.CanvasItem, at: Vector2) -> None:
    draw_blob(item, at, 5, APPLE)
    item.draw_circle(at + Vector2(-2, -1.5), 1.4, CREAM)
    item.draw_circle(at + Vector2(2.5, -6), 2, Color("#b4e863"))


class Figure(fw.Node2D):
    """A farmer's picture, with the feet at the origin."""

    def __init__(self, color: Color, hat: str, **properties: object) -> None:
        super().__init__(**properties)
        self.color, self.hat = color, hat

    def _draw(self) -> None:
        draw_box(self, Rect2(-9, -13, 18, 17), self.color, 7)
        draw_blob(self, Vector2(0, -18), 9, Color("#f6c9a0"))
        for x in (-1, 5):
            self.draw_circle((x, -16), 1.5, INK)
        if self.hat == "Crown":
            self.draw_colored_polygon([(-8, -22), (-10, -35), (-4, -29), (0, -37), (4, -29), (10, -35), (8, -22)], GOLD)
        elif self.hat == "Bobble":
            draw_blob(self, Vector2(0, -33), 3, CREAM)
        if self.hat != "Crown":
            draw_box(self, Rect2(-7, -30, 14, 8), self.color, 5)
        left, right = {"Straw": (-14, 14), "Cap": (-8, 15)}.get(self.hat, (-8, 8))
        draw_box(self, Rect2(left, -24, right - left, 3), Color("#f0d58c") if self.hat == "Straw" else self.color)
