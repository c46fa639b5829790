"""Data with one of everything that a save can hold. format-1.save was made from it, so only add to it elsewhere."""

from dataclasses import dataclass, field
from enum import Enum, IntFlag
from math import inf
from typing import NamedTuple

import framework as fw


class Job(Enum):
    MAGE = "mage"
    THIEF = "thief"


class Gift(IntFlag):
    FLIGHT = 1
    SIGHT = 2


class Spot(NamedTuple):
    level: str
    at: fw.Vector2 = fw.Vector2.ZERO


@dataclass(frozen=True, slots=True)
class Key:
    door: int


@dataclass
class Hero:
    name: str
    job: Job = Job.MAGE
    bag: list = field(default_factory=list)


class GameSaves(fw.Saves):
    types = Job, Gift, Spot, Key, Hero


def everything():
    bag = [Key(1), "rope"]
    return {
        "plain": [None, True, 0, -1, 2**200, 0.1, 1e-320, -0.0, inf, 3.0, "", "Zoë 日本語 😀\r\n\0", "\ud83d\ude00"],
        "collections": [(), (1, [2]), {3}, frozenset({(4, 5)}), b"\0\xff", bytearray(b"ab"), {}],
        "keys": {1: "int", "1": "text", None: 0, (1, 2): 1, fw.Vector2i(3, 4): 2, Key(2): 3, Job.THIEF: 4},
        "like tags": [{"$tuple": [1]}, {"$same": 0}, {"$": 1, "b": 2}, {"": 1}],
        "2d": [fw.Vector2(0.1, 2), fw.Rect2(1, 2, 3, 4), fw.Rect2i(1, 2, 3, 4), fw.Transform2D().scaled((2, 3))],
        "3d": [fw.Vector3(1, 2, 0.3), fw.Vector3i(1, 2, 3), fw.Quaternion(), fw.Transform3D(), fw.AABB((1, 2, 3))],
        "others": [fw.Color(0.1, 0.2, 3, 0.4), fw.NodePath("../A:b"), fw.Key.SPACE, fw.SizeFlags.EXPAND_FILL],
        "own": [Hero("Ann", Job.THIEF, bag), Gift.FLIGHT | Gift.SIGHT, Gift(0), Spot("cave", fw.Vector2(1, 2))],
        "bag": bag,
    }
