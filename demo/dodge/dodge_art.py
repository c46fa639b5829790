"""Every picture in the game. Sprites are painted large with Pillow, and shrunk to smooth their edges."""

from collections.abc import Callable
from functools import cache
from math import cos, sin, tau

from PIL import Image, ImageDraw

import framework as fw
from framework import Color, Vector2

LIGHT, DEW = Color("#f4ff9a"), Color("#9fe4ff")


@cache
def flap_cycle(paint: Callable[[ImageDraw.ImageDraw, float], None]) -> list[fw.Texture2D]:
    """Six frames. `paint` draws the right half of a creature that faces up, with its wing spread from 0 to 1."""
    frames = []
    for frame in range(6):
        half = Image.new("RGBA", (256, 384))
        paint(ImageDraw.Draw(half), (1 + cos(frame * tau / 6)) / 2)
        whole = Image.new("RGBA", (512, 384))
        whole.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        whole.paste(half, (256, 0))
        frames.append(fw.Texture2D(whole.reduce(4)))
    return frames


def paint_firefly(pen: ImageDraw.ImageDraw, spread: float) -> None:
    pen.ellipse((-52, 180, 52, 320), "#f4ff9a")
    angle = 1.1 - 0.9 * spread
    for along in range(30, 130, 4):
        x, y, radius = along * cos(angle), 160 + along * sin(angle), along * 0.28
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), "#d8f0ffb0")
    pen.line([(10, 100), (24, 56), (52, 40)], "#e9a55b", 8, joint="curve")
    pen.ellipse((-42, 124, 42, 226), "#7a4a35")
    pen.ellipse((-34, 80, 34, 144), "#e9803f")
    pen.ellipse((12, 90, 34, 114), "#20141a")


def paint_bat(pen: ImageDraw.ImageDraw, spread: float) -> None:
    reach, sweep = 130 + 115 * spread, 40 * (1 - spread)
    wrist = (0.55 * reach, 105 + sweep)
    fingers = [(reach, 185 + sweep), (0.7 * reach, 245 + sweep), (0.38 * reach, 265)]
    dips = [(0.76 * reach, 195 + sweep), (0.5 * reach, 222), (20, 235)]
    edge = [point for pair in zip(fingers, dips, strict=True) for point in pair]
    pen.polygon([(10, 160), wrist, *edge], "#7650ae")
    for tip in ((10, 160), *fingers):
        pen.line([wrist, tip], "#b692ea", 8)
    pen.ellipse((-38, 140, 38, 275), "#4b3078")
    pen.polygon([(6, 115), (40, 66), (40, 135)], "#b692ea")
    pen.ellipse((-40, 100, 40, 175), "#5d3d91")
    pen.ellipse((9, 118, 29, 140), "#ff6a6a")


class FireflySprite(fw.AnimatedSprite2D):
    def __init__(self) -> None:
        frames = fw.SpriteFrames({"hover": flap_cycle(paint_firefly)}, speed=14)
        frames.add_animation("dart", flap_cycle(paint_firefly), speed=40)
        super().__init__(sprite_frames=frames, autoplay="hover", scale=(0.5, 0.5))


class BatSprite(fw.AnimatedSprite2D):
    def __init__(self) -> None:
        frames = fw.SpriteFrames({"flap": flap_cycle(paint_bat)}, speed=12)
        super().__init__(sprite_frames=frames, autoplay="flap", scale=(0.55, 0.55))


@cache
def halo() -> fw.Texture2D:
    image = Image.new("RGBA", (256, 256), "white")
    image.putalpha(Image.radial_gradient("L").point([round(170 * max(1 - n / 180, 0) ** 2.5) for n in range(256)]))
    return fw.Texture2D(image)


class Glow(fw.Node2D):
    color = LIGHT

    def _draw(self) -> None:
        self.draw_texture_rect(halo(), fw.Rect2(-56, -56, 112, 112), modulate=self.color)


class Pond(fw.Node2D):
    """Dark water, with the moon in it and lily pads round the edge."""

    def _draw(self) -> None:
        self.draw_texture_rect(halo(), fw.Rect2(-100, -500, 1700, 1300), modulate=Color("#2b5580"))
        for row in range(-5, 6):
            half, x = 7 * (36 - row * row) ** 0.5, 720 + 5 * sin(row * 2.3)
            self.draw_rounded_rect(fw.Rect2(x - half, 175 + row * 8, 2 * half, 5), Color("#cfe4ff40"), 2.5)
        for index in range(34):
            turn, size = index * 2.4, 20 + index * 7 % 23
            centre = Vector2(480, 270) + Vector2(540 * cos(turn), 310 * sin(turn)) * (0.78 + index * 5 % 11 / 36)
            rim = [centre + Vector2.from_angle(index + n * 0.245) * size for n in range(25)]
            self.draw_circle(centre, size + 7, Color("#9fd8ff14"), filled=False, width=2)
            self.draw_colored_polygon([centre, *rim], Color("#123a3a").lerp(Color("#1b5243"), index % 4 / 3))
            if index % 5 == 0:
                for petal in range(7):
                    self.draw_circle(centre + Vector2.from_angle(petal * tau / 7) * 7, 4.5, Color("#8a6486"))
                self.draw_circle(centre, 3.5, Color("#b5a35c"))


def night_theme() -> fw.Theme:
    return fw.Theme.from_palette(fw.Palette(surface=Color("#16283f"), accent=LIGHT, radius=16))
