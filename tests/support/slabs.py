"""The same convex outline as one slab and as tiles of many kinds, to compare what happens on the two."""

import math
from itertools import product
from random import Random

import framework as fw
from framework import Vector2
from tests.support.physics import add, box

OUTLINES = {
    "thick": [(-160, 0), (160, 0), (160, 64), (-160, 64)],
    "half tiles": [(-160, 8), (160, 8), (160, 16), (-160, 16)],
    "hill": [(-160, 96), (-64, 0), (64, 0), (160, 96)],
    "gentle slope": [(-192, 48), (192, -48), (192, 64), (-192, 64)],
}
SHAPES = {
    "box": lambda: box(12, 24),
    "wide box": lambda: box(50, 20),
    "circle": lambda: fw.CircleShape2D(radius=6),
    "large circle": lambda: fw.CircleShape2D(radius=25),
    "capsule": lambda: fw.CapsuleShape2D(radius=6, height=28),
    "diamond": lambda: fw.ConvexPolygonShape2D(points=[(0, -10), (8, 0), (0, 10), (-8, 0)]),
    "segment": lambda: fw.SegmentShape2D(a=(0, -10), b=(0, 10)),
}
POSES = [
    *[{}] * 4,
    {"rotation": math.pi / 2},
    {"rotation": math.pi},
    {"rotation": 0.3, "position": (7.3, -2.1)},
    {"scale": (2, 1.5)},
    {"scale": (-1, 1), "position": (512, 512)},
]
SQUARE = [(-8, -8), (8, -8), (8, 8), (-8, 8)]
CUTS = [
    [SQUARE],
    [SQUARE],
    [SQUARE[:3], [SQUARE[0], *SQUARE[2:]]],
    [[(-8, -8), (0, -8), (0, 8), (-8, 8)], [(0, -8), (8, -8), (8, 8), (0, 8)]],
]
CONCAVE = [[(-8, -8), (0, -8), (0, 0), (8, 0), (8, 8), (-8, 8)], [(0, -8), (8, -8), (8, 0), (0, 0)]]
LARGE = [[(-8, -8), (24, -8), (24, 8), (-8, 8)]]
FLIPS = {0: (1, 1), fw.TileSetAtlasSource.TRANSFORM_FLIP_H: (-1, 1), fw.TileSetAtlasSource.TRANSFORM_FLIP_V: (1, -1)}


def clipped(polygon, outline):
    """The part of a convex polygon that is inside another."""
    points = [Vector2(*each) for each in polygon]
    for a, b in zip(outline, outline[1:] + outline[:1], strict=True):
        sides, kept = [(b - a).cross(point - a) for point in points], []
        for index, point in enumerate(points):
            if sides[index - 1] * sides[index] < 0:
                kept.append(points[index - 1].lerp(point, sides[index - 1] / (sides[index - 1] - sides[index])))
            if sides[index] >= 0:
                kept.append(point)
        points = kept
    return points if len(points) > 2 else []


def tiles_of(outline, random=None, one_way=False, **properties):
    """A layer that fills an outline: with plain tiles or, given a generator, with any kind."""
    tiles = fw.TileSet()
    sources = [fw.TileSetAtlasSource(), fw.TileSetAtlasSource()]
    cells, kinds, (xs, ys), covered = {}, {}, zip(*outline, strict=True), set()
    for y, x in product(range(min(ys) // 16, -(-max(ys) // 16)), range(min(xs) // 16, -(-max(xs) // 16))):
        local = [Vector2(*each) - Vector2(x * 16 + 8, y * 16 + 8) for each in outline]
        polygons = [part for each in (random.choice(CUTS) if random else [SQUARE]) if (part := clipped(each, local))]
        if random and clipped(LARGE[0], local) == LARGE[0] and random.random() < 0.3:
            polygons = random.choice([CONCAVE, LARGE])
        if polygons and (x, y) not in covered:
            covered.add((x + (polygons is LARGE), y))
            flags, (across, down) = random.choice(list(FLIPS.items())) if random else (0, (1, 1))
            drawn = tuple(tuple((px * across, py * down) for px, py in each) for each in polygons)
            number = kinds.setdefault(drawn, len(kinds))
            cells[x, y] = number % 2, (number, 0), flags
    for drawn, number in kinds.items():
        data = sources[number % 2].get_tile_data((number, 0))
        data.collision_polygons, data.one_way = drawn, one_way
    for source in sources:
        tiles.add_source(source)
    layer = fw.TileMapLayer(tile_set=tiles, **properties)
    for cell, tile in cells.items():
        layer.set_cell(cell, *tile)
    return layer


def slab_of(outline, one_way=False, kind=fw.StaticBody2D, **properties):
    slab = kind(**properties)
    slab.add_child(fw.CollisionShape2D(shape=fw.ConvexPolygonShape2D(points=outline), one_way_collision=one_way))
    return slab


class Scene:
    """A seeded choice of ground. Both kinds of scene with a seed go on to make the same choices."""

    def __init__(self, seed, is_tiled, one_way=False):
        self.random = random = Random(seed)
        self.outline, pose = random.choice(list(OUTLINES.values())), random.choice(POSES)
        self.shape = random.choice(list(SHAPES))
        self.is_round, mixer = random.random() < 0.5, random.choice([None, Random(seed)])
        self.tree = fw.SceneTree()
        ground = tiles_of(self.outline, mixer, one_way, **pose) if is_tiled else slab_of(self.outline, one_way, **pose)
        self.ground = self.tree.root.add_child(ground)
        self.down = ground.global_transform.y.normalized().snapped((1e-9, 1e-9)).normalized()
        self.right = self.down.orthogonal()
        self.world = ground.get_world_2d()
        self.world.gravity = self.down * 980

    def number(self, low, high, step=4):
        """Round numbers, which half of the scenes have, put things exactly on the seams."""
        value = self.random.uniform(low, high)
        return round(value / step) * step if self.is_round else value

    def place(self, top, bottom, width=120):
        return self.ground.to_global((self.number(-width, width, 8), self.number(top, bottom)))

    def heading(self, across, up, down):
        return self.right * self.number(-across, across, across / 2) + self.down * self.number(up, down, 60)

    def add(self, node, at):
        node.rotation = self.right.angle()
        return add(self.tree, node, at, SHAPES[self.shape]())
