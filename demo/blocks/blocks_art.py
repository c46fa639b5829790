"""Paints the textures and icons, and makes the sounds."""

from functools import cache

import numpy as np
from blocks_kinds import KINDS, Block
from numpy.typing import NDArray
from PIL import Image, ImageEnhance

import framework as fw

TILE, COLUMNS, ROWS = 16, 16, 2
"""The atlas has a column for each block: its top in the first row, and its side in the second."""

Pixels = NDArray[np.float64]


def paint_tile(block: Block, is_side: bool) -> Pixels:
    random = np.random.default_rng(block)
    y, x = np.mgrid[:TILE, :TILE]
    grain, clumps = random.random((TILE, TILE)), random.random((TILE // 2, TILE // 4))[y // 2, x // 4]
    ring = np.maximum(abs(x - 7.5), abs(y - 7.5)).astype(int)
    shade, pixels = 0.92 + 0.14 * grain, np.tile(fw.Color(KINDS[block].color), (TILE, TILE, 1))
    match block:
        case Block.GRASS if is_side:
            pixels[y > 2 + 3 * grain[0]] = fw.Color(KINDS[Block.DIRT].color)
        case Block.STONE | Block.DIRT:
            shade *= 0.88 + 0.2 * clumps
        case Block.SAND | Block.SNOW:
            shade = 0.96 + 0.06 * grain
        case Block.LOG if is_side:
            shade *= 0.8 + 0.35 * grain[0]
        case Block.LOG:
            pixels[ring < 7] = fw.Color(KINDS[Block.PLANKS].color)
            shade *= np.where(ring % 2, 0.85, 1)
        case Block.PLANKS:
            shade *= np.where((y % 4 == 3) | (x == y // 4 * 7 % TILE), 0.72, 1)
        case Block.LEAVES:
            shade = 0.7 + 0.5 * grain
        case Block.BRICK:
            pixels[(y % 4 == 3) | ((x + y // 4 * 4) % 8 == 7)] = fw.Color("#d8cfc2")
        case Block.GLASS:
            pixels[..., 3] = (ring == 7) | (np.isin(x + y, (7, 10)) & (ring < 6))
        case Block.GOLD:
            shade = np.where(ring == 7, np.where(x + y < 15, 1.15, 0.75), 0.97 + 0.06 * grain)
        case Block.CRYSTAL:
            shade = 1.4 - 0.13 * ((abs(x - 7.5) + abs(y - 7.5)) // 2 % 5)
    pixels[..., :3] *= shade[..., None]
    return pixels


def as_image(pixels: Pixels) -> Image.Image:
    return Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8))


@cache
def atlas() -> fw.Texture2D:
    sheet = Image.new("RGBA", (COLUMNS * TILE, ROWS * TILE), "gray")
    for block in KINDS:
        for row in range(ROWS):
            sheet.paste(as_image(paint_tile(block, is_side=bool(row))), (block * TILE, row * TILE))
    return fw.Texture2D(sheet)


@cache
def icon(block: Block) -> fw.Texture2D:
    """The block seen from above a corner."""
    picture = Image.new("RGBA", (96, 96))
    faces = (  # whether it is a side, its brightness, its top left corner, and its two edges from there
        (False, 1.0, (48, 2), (42, 22), (-42, 22)),
        (True, 0.82, (6, 24), (42, 22), (0, 48)),
        (True, 0.62, (48, 46), (42, -22), (0, 48)),
    )
    for is_side, brightness, corner, across, down in faces:
        tile = ImageEnhance.Brightness(as_image(paint_tile(block, is_side))).enhance(brightness)
        to_picture = np.array([(*across, 0), (*down, 0), (*corner, 1)]).T / (TILE, TILE, 1)
        to_tile = np.linalg.inv(to_picture)[:2].ravel().tolist()
        picture.alpha_composite(tile.transform(picture.size, Image.Transform.AFFINE, to_tile))
    return fw.Texture2D(picture)


@cache
def sound(name: str) -> fw.AudioStream:
    time = np.arange(0, 0.6 if name == "chime" else 0.14, 1 / 22050)
    if name == "crunch":
        wave = np.convolve(np.random.default_rng(0).uniform(-1, 1, len(time)), np.ones(8) / 4, "same")
    elif name == "thud":
        wave = np.sin(2 * np.pi * (170 - 400 * time) * time)
    else:
        wave = np.sin(2 * np.pi * np.select([time < 0.08, time < 0.16], [784, 988], 1319) * time)
    return fw.AudioStream.from_samples(0.4 * wave * (1 - time / time[-1]) ** 2, 22050)
