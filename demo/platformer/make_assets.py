"""Paints the pictures and computes the sounds in assets/. Run it after changing it."""

import math
import wave
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw

ASSETS = Path(__file__).parent / "assets"
TILE = 16  # saved at twice this
INK = "#2b2140"
GRASS, GRASS_LIGHT, GRASS_DARK = "#6cc551", "#a8e66c", "#3f9a4d"
SOIL, SOIL_LIGHT, SOIL_DARK = "#a9714b", "#c58f5e", "#7d4f3c"

HEAD = [
    "....#......#....",
    "...#e#....#e#...",
    "...#ee####ee#...",
    "...#bbbbbbbb#...",
    "..#bbbbbbbbbb#..",
    "..#bbbw#bbw#b#..",
    "..#bbbw#bbw#b#..",
    "..#bbwwwwwwww#..",
    "...#bwwww#ww#...",
    "...#ssssssss#...",
]
BODIES = {
    "stand": [
        "..#ss#bwwb#.....",
        "..###bbwwbb#....",
        "....#bbwwbb#....",
        "....#bb##bb#....",
        "....#ee##ee#....",
        ".....##..##.....",
    ],
    "stride": [
        "#sss##bwwb#.....",
        ".###bbbwwbb#....",
        "...#bbbwwbbb#...",
        "..#ee#####ee#...",
        "...##.....##....",
        "................",
    ],
    "pass": [
        ".#sss#bwwb#.....",
        "..###bbwwbb#....",
        "....#bbwwbb#....",
        ".....#bbbb#.....",
        ".....#eeee#.....",
        "......####......",
    ],
    "leap": [
        "..#s##bwwb#b#...",
        ".#ss#bbwwbbb#...",
        ".###.#bwwb##....",
        "....#ee#ee#.....",
        ".....##.##......",
        "................",
    ],
}
SLIME = [
    ".....######.....",
    "...##llbbbb##...",
    "..#llbbbbbbbb#..",
    ".#blbbw#bbw#bb#.",
    ".#bbbbw#bbw#bb#.",
    "#bbbbbbbbbbbbbb#",
    "#bbbbbbb###bbbb#",
    "#ebbbbbbbbbbbbe#",
    "#eeebbbbbbbbeee#",
    ".##############.",
]


def blank(width: int = TILE, height: int = TILE) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def from_rows(rows: list[str], **colours: str) -> Image.Image:
    """Letters become pixels, resting on the bottom edge."""
    image, pen = blank()
    for y, row in enumerate(rows, TILE - len(rows)):
        for x, letter in enumerate(row):
            if letter != ".":
                pen.point((x, y), colours.get(letter, INK))
    return image


def save(name: str, *frames: Image.Image) -> None:
    width, height = frames[0].size
    sheet, _ = blank(width * len(frames), height)
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index * width, 0))
    sheet.resize((2 * sheet.width, 2 * height), Image.Resampling.NEAREST).save(ASSETS / f"{name}.png", optimize=True)


def ground(row: str, side: str, random: Random) -> Image.Image:
    """One of the nine tiles of an island."""
    image, pen = blank()
    left, right = (0 if side == "left" else -8), (TILE - 1 if side == "right" else TILE + 8)
    top, bottom = (0 if row == "top" else -12), (TILE - 3 if row == "bottom" else TILE + 12)
    pen.rounded_rectangle(
        (left, top, right, bottom), 7 if row == "bottom" else 3, SOIL_DARK if row == "bottom" else SOIL
    )
    for _ in range(4):
        x, y = random.randint(3, 11), random.randint(1, 8 if row == "bottom" else 14)
        pen.rectangle(
            (x, y, x + random.randint(1, 2), y + random.randint(0, 1)), random.choice([SOIL_LIGHT, SOIL_DARK])
        )
    for x in range(TILE):
        ripple = (1, 2, 2, 1, 0, 0, 1, 0)[x % 8]
        if row == "top":
            pen.line((x, 1, x, 4 + ripple), GRASS_DARK)
            pen.line((x, 1, x, 3 + ripple), GRASS)
            pen.point((x, 1), GRASS_LIGHT)
        elif row == "bottom":
            pen.line((x, 0, x, ripple), SOIL)
    pen.rounded_rectangle((left, top, right, bottom), 7 if row == "bottom" else 3, outline=INK)
    return image


def plank() -> Image.Image:
    image, pen = blank()
    pen.rectangle((0, 0, 15, 5), "#e0a964", INK)
    pen.line((1, 1, 14, 1), "#f7d08a")
    pen.point([(3, 3), (12, 3)], SOIL_DARK)
    return image


def plant(petals: str | None) -> Image.Image:
    image, pen = blank()
    for x, height in ((4, 3), (6, 5), (9, 7 if petals else 4), (11, 3)):
        pen.line((x, 15, x, 16 - height), GRASS_DARK)
    if petals:
        pen.ellipse((7, 6, 11, 10), petals)
        pen.point((9, 8), "#ffd23f")
    return image


def bush() -> Image.Image:
    image, pen = blank()
    for box in ((0, 9, 8, 19), (7, 8, 15, 19), (3, 5, 12, 18)):
        pen.ellipse(box, GRASS_DARK)
    pen.point([(6, 8), (7, 7), (11, 11), (3, 12), (8, 12)], GRASS)
    return image


def coin(half_width: int) -> Image.Image:
    image, pen = blank()
    pen.ellipse((7 - half_width, 2, 8 + half_width, 13), "#ffd23f", "#a8611a")
    pen.line((7, 5, 7, 10), "#fff7c2")
    return image


def spring(height: int) -> Image.Image:
    image, pen = blank()
    pen.line([(5 + 5 * (y % 2), 15 - height * y // 4) for y in range(5)], "#e8ecf5", 2)
    pen.rounded_rectangle((1, 12 - height, 14, 15 - height), 1, "#ff5d73", INK)
    pen.rectangle((2, 14, 13, 15), INK)
    return image


def flag(phase: float) -> Image.Image:
    image, pen = blank(32, 48)
    for x in range(16):
        lift = round(1.5 * math.sin(x / 2.5 - phase) * min(x / 5, 1))
        for y in range(12):
            pen.point((16 + x, 5 + y + lift), INK if (x // 4 + y // 4) % 2 else "white")
    pen.rectangle((14, 3, 16, 47), "#e8ecf5", INK)
    pen.ellipse((13, 0, 17, 4), "#ffd23f", INK)
    return image


def clouds(seed: int, count: int, colour: str, shade: str) -> Image.Image:
    """A strip that repeats sideways."""
    (image, pen), random = blank(480, 270), Random(seed)
    for index in range(count):
        x, y = 480 * index / count + random.uniform(0, 40), random.uniform(30, 150)
        puffs = [(x + 11 * step, random.uniform(6, 10) + 6 * math.sin(step * math.pi / 4)) for step in range(5)]
        for wrap in (0, -480, 480):
            for centre, radius in puffs:
                pen.pieslice((centre + wrap - radius, y - radius, centre + wrap + radius, y + radius), 180, 360, colour)
            pen.rounded_rectangle((x + wrap - 10, y - 1, x + wrap + 54, y + 2), 2, shade)
    return image


def ridge(seed: int, height: float, roughness: float, colour: str) -> Image.Image:
    (image, pen), phase = blank(480, 270), Random(seed).uniform(0, 6)
    for x in range(480):
        turn = x / 480 * math.tau
        rise = sum(abs(math.sin(count * turn / 2 + phase * count)) / count**0.6 for count in (3, 7, 16))
        pen.line((x, 270 - height - roughness * rise, x, 270), colour)
    return image


def sky() -> Image.Image:
    bands = np.linspace((74, 144, 226, 255), (255, 226, 200, 255), 27).repeat(10, axis=0)
    return Image.fromarray(bands.astype(np.uint8)[:, None].repeat(4, axis=1))


def sound(name: str, *notes: tuple[float, float, float]) -> None:
    """Each note slides from one pitch to another in some seconds, and fades."""
    rate, parts = 22_050, []
    for start, end, seconds in notes:
        phase = np.cumsum(np.linspace(start, end, round(rate * seconds))) * math.tau / rate
        parts.append(np.tanh(2 * np.sin(phase)) * np.linspace(1, 0, len(phase)))
    with wave.open(str(ASSETS / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((np.concatenate(parts) * 7000).astype("<i2").tobytes())


def main() -> None:
    random = Random(4)
    islands = [ground(row, side, random) for row in ("top", "middle", "bottom") for side in ("left", "middle", "right")]
    save("tiles", *islands, plank(), plant(None), plant("white"), plant("#ff8fa3"), bush())
    for name, fur, dark, scarf in (
        ("hero", "#ff9442", "#c4562b", "#2ec4b6"),
        ("rival", "#8f86e8", "#5a4fb0", "#ffd23f"),
    ):
        save(name, *(from_rows(HEAD + body, b=fur, e=dark, s=scarf, w="#fff6e8") for body in BODIES.values()))
    save(
        "slime",
        *(from_rows(rows, b="#ef5b8f", l="#ffb3cf", e="#b23a6b", w="white") for rows in (SLIME, SLIME[:5] + SLIME[6:])),
    )
    save("coin", *map(coin, (5, 3, 1, 3)))
    save("spring", spring(4), spring(10))
    save("flag", *(flag(step * math.tau / 4) for step in range(4)))
    save("sky", sky())
    save("clouds", clouds(1, 5, "#ffffff", "#dcebfa"))
    save("far_peaks", ridge(2, 20, 85, "#a9bfe6"))
    save("near_peaks", ridge(5, 0, 55, "#8aa9d6"))
    sound("jump", (300, 620, 0.12))
    sound("coin", (988, 988, 0.06), (1319, 1319, 0.2))
    sound("bounce", (160, 760, 0.22))
    sound("hurt", (420, 110, 0.28))
    sound("win", (523, 523, 0.12), (659, 659, 0.12), (784, 784, 0.12), (1047, 1047, 0.5))


if __name__ == "__main__":
    main()
