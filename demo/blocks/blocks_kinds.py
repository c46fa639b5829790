"""The kinds of block."""

from enum import IntEnum
from typing import NamedTuple


class Block(IntEnum):
    AIR = 0
    GRASS = 1
    DIRT = 2
    STONE = 3
    SAND = 4
    LOG = 5
    PLANKS = 6
    LEAVES = 7
    BRICK = 8
    GLASS = 9
    SNOW = 10
    GOLD = 11
    CRYSTAL = 12


class Kind(NamedTuple):
    color: str
    seconds_to_dig: float


KINDS = {
    Block.GRASS: Kind("#6db349", 0.35),
    Block.DIRT: Kind("#8f6644", 0.3),
    Block.STONE: Kind("#8e9096", 0.7),
    Block.SAND: Kind("#e6d7a0", 0.25),
    Block.LOG: Kind("#70523a", 0.6),
    Block.PLANKS: Kind("#c69c5e", 0.5),
    Block.LEAVES: Kind("#3f9142", 0.15),
    Block.BRICK: Kind("#b25742", 0.7),
    Block.GLASS: Kind("#d5eef7", 0.15),
    Block.SNOW: Kind("#f2f6fb", 0.2),
    Block.GOLD: Kind("#f2c53d", 0.8),
    Block.CRYSTAL: Kind("#cf6bf5", 0.9),
}
