"""Paints the pictures and computes the sounds in art/. Run it after changing it."""

from pathlib import Path
from random import Random

import numpy as np
import soundfile
from PIL import Image, ImageDraw

ART = Path(__file__).parent / "art"
TILE = 16
RATE = 22_050
COLOURS = {
    "#": "#120f24",
    "y": "#ffc857",
    "o": "#d98a3d",
    "w": "#ffffff",
    "s": "#f5c6a0",
    "b": "#4f7fe0",
    "n": "#34509e",
    "p": "#9a6bd6",
    "v": "#5f4296",
    "r": "#ff5a7a",
    "g": "#c4c4d6",
    "d": "#8a8aa8",
    "t": "#5ef2e0",
    "m": "#2fa89b",
}
ROCK, ROCK_DARK, ROCK_EDGE = "#332b5c", "#2a234d", "#564a8f"

HEAD = "....####.... ...#yyyy#... ..#yyyyyyw#. ..#oooooo##. ...#ss#s#... ...#sssss#.. ...#ggggg#.. ..#bbgggb#.."
LEGS = (
    "..#sbbbbs#.. ...#bbbb#... ...#n##n#... ...##..##...",
    ".#sbbbbbbs#. ..##bbbb##.. ..#n#..#n#.. ..##....##..",
    "..#bsbbbb#.. ...#bbbb#... ....#nn#.... ....####....",
    ".#sbbbbbbs#. ...#bbbbn#.. ..#n#..##... ..##........",
)
BATS = (
    "pp..........pp vpp..v..v..ppv .vppppppppppv. ..v.vrpprv.v.. .....pppp..... ......vv......",
    ".....v..v..... ....pppppp.... ..ppvrpprvpp.. .pppvppppvppp. pvv...vv...vvp v............v",
)
CRYSTAL = "...ww... ..wwgg.. .wwwggd. wwwwggdd wwwgggdd wgggggdd .ggggdd. .gggddd. ..gddd.. ...dd..."
PLANTS = (
    "..tttt...... .ttwttt..... ttttttwt.... mmmmmmmm.tt. ...gg...twtt ...gg...mmmm ...gd....g.. ...gd....g..",
    "..m...... ..m...t.. m.m...m.. m.mm..m.m .mmm.mm.m .mmm.mmm.",
    "..rrr.. .rwrrr. rrrrwrr ...g... ...g...",
)


def blank(width: int = TILE, height: int = TILE) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def sprite(rows: str) -> Image.Image:
    """Letters become pixels, in the middle of a tile's bottom edge."""
    image, pen = blank()
    for y, row in enumerate(rows.split(), TILE - len(rows.split())):
        for x, letter in enumerate(row, (TILE - len(row)) // 2):
            if letter != ".":
                pen.point((x, y), COLOURS[letter])
    return image


def rock(open_sides: int) -> Image.Image:
    """The bits of `open_sides` are the top, the right, the bottom and the left."""
    (image, pen), random = blank(), Random(open_sides)
    top, right, bottom, left = (0 if open_sides >> side & 1 else 9 for side in range(4))
    pen.rounded_rectangle((-left, -top, 15 + right, 15 + bottom), 4, ROCK, ROCK_EDGE)
    for _ in range(3 if open_sides else 0):
        x, y = random.randint(2, 10), random.randint(4, 12)
        pen.rectangle((x, y, x + random.randint(1, 3), y + 1), ROCK_DARK)
    for x in range(0 if left else 1, 16 if right else 15) if not top else ():
        pen.line((x, 0, x, random.choice((1, 2, 2, 3, 4))), COLOURS["m"])
        pen.point((x, 0), COLOURS["t"])
    return image


def plank() -> Image.Image:
    image, pen = blank()
    pen.rectangle((0, 0, 15, 4), "#a8653a")
    pen.line((0, 0, 15, 0), COLOURS["o"])
    pen.line([(0, 4), (15, 4), (15, 1)], "#5e3527")
    return image


def stalactite(length: int) -> Image.Image:
    image, pen = blank()
    pen.polygon([(2, 0), (9, 0), (6, length)], ROCK, ROCK_EDGE)
    pen.polygon([(10, 0), (14, 0), (12, length // 2)], ROCK, ROCK_EDGE)
    return image


def lava(frame: int) -> Image.Image:
    image, pen = blank()
    for x in range(TILE):
        crest = 4 + round(1.3 * np.sin((x / TILE + frame / 4) * 2 * np.pi))
        for depth, colour in (0, "#ffe29a"), (1, "#ff9447"), (5, "#f25c54"):
            pen.line((x, crest + depth, x, 15), colour)
    return image


def gate(raised: int) -> Image.Image:
    image, pen = blank(32, 32)
    pen.rounded_rectangle((2, 0, 29, 50), 13, ROCK_EDGE, COLOURS["d"])
    pen.rounded_rectangle((6, 4, 25, 50), 9, "#fff0b8" if raised else COLOURS["#"])
    for x in range(9, 24, 4):
        pen.rectangle((x, 6, x + 1, 31 - raised), COLOURS["d"])
    return image


def backdrop() -> Image.Image:
    """Ranks of pillars, each lighter than the one before it."""
    (image, pen), random = blank(480, 272), Random(4)
    pen.rectangle((0, 0, 480, 272), "#1f2650")
    for colour, reach in ("#1b2046", 125), ("#171a3a", 85):
        for x in range(-10, 490, 26):
            for edge, way in (0, 1), (272, -1):
                tip, half = (
                    (x + random.randint(-8, 8), edge + way * random.randint(50, reach + 20)),
                    random.randint(16, 30),
                )
                pen.polygon([(x - half, edge), (x + half, edge), tip], colour)
    return image


def glow() -> Image.Image:
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    image = Image.new("RGBA", (64, 64), "white")
    image.putalpha(Image.fromarray((255 * np.clip(1 - np.hypot(x, y), 0, 1) ** 2).astype(np.uint8)))
    return image


def save(name: str, *frames: Image.Image) -> None:
    (width, height), columns = frames[0].size, min(len(frames), 8)
    sheet, _ = blank(width * columns, height * -(-len(frames) // columns))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index % columns * width, index // columns * height))
    sheet.save(ART / f"{name}.png", optimize=True)


def save_notes(name: str, *pitches: float) -> None:
    time = np.arange(RATE // 12) / RATE
    notes = [0.25 * np.sin(2 * np.pi * pitch * time) * (1 - time / time[-1]) for pitch in pitches]
    soundfile.write(ART / f"{name}.wav", np.concatenate(notes), RATE)


if __name__ == "__main__":
    scenery = [plank(), stalactite(9), stalactite(15), *map(sprite, PLANTS), blank()[0], blank()[0]]
    save("tiles", *map(rock, range(16)), *scenery, *map(lava, range(4)))
    save("miner", *(sprite(f"{HEAD} {legs}") for legs in LEGS))
    save("bat", *map(sprite, BATS))
    save("crystal", sprite(CRYSTAL))
    save("gate", *map(gate, (0, 8, 16, 24)))
    save("backdrop", backdrop())
    save("glow", glow())
    save_notes("chime", 988, 1319, 1976)
    save_notes("ouch", 220, 165, 110)
