"""Raises the island."""

from math import cos, sin, tau

import numpy as np
from blocks_kinds import Block
from numpy.typing import NDArray

SIDE, HEIGHT = 64, 40
SEA_BED, SEA_LEVEL = 4, 4.85
CRYSTALS = 8
START = (32, 51)

Cells = NDArray[np.uint8]


def make_island() -> Cells:
    """The blocks, indexed [x, y, z]. It is the same island every time."""
    random = np.random.default_rng(11)
    heights = _heights(random)
    y, top = np.arange(HEIGHT)[None, :, None], heights[:, None, :]
    surface = np.select([top <= SEA_BED + 1, top >= 19, top >= 15], [Block.SAND, Block.SNOW, Block.STONE], Block.GRASS)
    soil = np.where(surface == Block.GRASS, Block.DIRT, surface)
    cells = np.select([y >= top, y == top - 1, y >= top - 3], [Block.AIR, surface, soil], Block.STONE).astype(np.uint8)
    cells[(cells == Block.STONE) & (random.random(cells.shape) < 0.012)] = Block.GOLD
    for index in range(CRYSTALS):
        reach, angle = 9 + 13 * (index % 2), tau * (index + 0.4) / CRYSTALS
        x, z = round(SIDE / 2 + reach * cos(angle)), round(SIDE / 2 + reach * sin(angle))
        cells[x, heights[x, z] - (index % 3 == 2), z] = Block.CRYSTAL  # some lie level with the ground
    for x, z in random.integers(4, SIDE - 4, (110, 2)).tolist():
        ground = heights[x, z]
        is_in_view = abs(x - START[0]) < 7 and z > START[1] - 12
        is_crowded = np.isin(cells[x - 4 : x + 5, :, z - 4 : z + 5], (Block.LOG, Block.CRYSTAL)).any()
        if cells[x, ground - 1, z] == Block.GRASS and not (is_in_view or is_crowded):
            _plant_tree(cells, x, ground, z, int(random.integers(4, 6)))
    return cells


def _heights(random: np.random.Generator) -> NDArray[np.int64]:
    x, z = np.mgrid[:SIDE, :SIDE] / (SIDE - 1) * 2 - 1
    ripples = np.zeros((SIDE, SIDE))
    for frequency in (3, 4, 6, 7, 11, 15):
        angle, phase = random.uniform(0, tau, 2)
        ripples += np.sin((x * cos(angle) + z * sin(angle)) * frequency + phase) / frequency
    land = np.clip((0.93 - np.hypot(x, z)) * 3, 0, 1)
    peak = 15 * np.exp(-((x + 0.22) ** 2 + (z + 0.3) ** 2) * 13) + 5 * np.exp(-((x - 0.42) ** 2 + z**2) * 18)
    return np.array(SEA_BED + np.maximum(land * (3.4 + 3 * ripples + peak), 0), np.int64)


def _plant_tree(cells: Cells, x: int, ground: int, z: int, height: int) -> None:
    across, up, along = np.mgrid[-2:3, -1:3, -2:3]
    crown = cells[x - 2 : x + 3, ground + height - 2 : ground + height + 2, z - 2 : z + 3]
    crown[(across**2 + 1.3 * up**2 + along**2 < 6.5) & (crown == Block.AIR)] = Block.LEAVES
    cells[x, ground : ground + height, z] = Block.LOG
