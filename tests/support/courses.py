"""Seeded random levels, and a search over real inputs that says whether one can be finished."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, pairwise, product
from math import atan, cos, pi, sin
from random import Random

import numpy as np
from PIL import Image

import framework as fw
from framework import Vector2, Vector3
from framework.movement.fields import input_fields
from tests.support.levels import block


@dataclass
class Course:
    """The pawn stands at the start."""

    pawn: fw.Pawn
    goal: Vector2 | Vector3
    abyss: float
    """The y past which it has died."""
    near: float
    platforms: tuple = ()

    @property
    def has_arrived(self):
        return self.pawn.position.distance_to(self.goal) < self.near

    @property
    def has_died(self):
        return (
            self.pawn.position.y < self.abyss if isinstance(self.goal, Vector3) else self.pawn.position.y > self.abyss
        )


def runner(root, random, movement, feet):
    size = random.choice([(16, 24), (16, 24), (12, 14), (22, 30)])
    shapes = fw.RectangleShape2D(size=size), fw.CapsuleShape2D(radius=size[0] / 2, height=size[1])
    pawn = fw.Pawn2D(position=feet - Vector2(0, size[1] / 2 + 0.1), collision_layer=2)
    pawn.movement = movement or fw.PlatformerMovement()
    pawn.add_child(fw.CollisionShape2D(shape=shapes[random.random() < 0.3]))
    return root.add_child(pawn), Vector2(0, -size[1] / 2)


def ledge(root, x, y, width, is_one_way=False, height=12):
    body = block(root, x, y, width, height)
    body.get_child(0).one_way_collision = is_one_way
    return body


def tile_layer(root, cells, size):
    tiles = fw.TileSet(tile_size=(size, size))
    source = tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGBA", (size, size), "gray")))
    layer = root.add_child(fw.TileMapLayer(tile_set=tiles, every_tile_collides=True))
    for cell in cells:
        layer.set_cell(cell, source, (0, 0))
    return layer


def islands(root, random, movement, scale=1.0):
    """Gaps, steps and walls in a row, with some roofs and ramps."""
    x, y, lowest = 0.0, 0.0, 0.0
    for number in range(8):
        width = random.choice([20, 40, 80, 160, 220]) if number else 120
        block(root, x, y, width, random.choice([12, 40, 400]))
        goal, lowest = Vector2(x + width / 2, y), max(lowest, y)
        if number < 7 and random.random() < 0.2:
            block(root, x + width - 20, y - random.uniform(80, 130) * scale - 30, random.uniform(40, 120), 30)
        if number < 7 and random.random() < 0.2:
            rise, ramp = random.uniform(-60, 60), fw.StaticBody2D(position=(x + width, y))
            ramp.add_child(fw.CollisionPolygon2D(polygon=[(0, 0), (90, rise), (90, 80), (0, 80)]))
            root.add_child(ramp)
            x, y = x + width + 90, y + rise
        else:
            x, y = x + width + random.uniform(0, 170) * scale, y + random.uniform(-75, 90) * scale
    pawn, up = runner(root, random, movement, Vector2(30, 0))
    return Course(pawn, goal + up, lowest + 300, 8)


def tower(root, random, movement, scale=1.0):
    """Ledges above each other, some of them one-way, over a pit."""
    x, y, width = 0.0, 0.0, 200
    ledge(root, -100, 0, width)
    for _ in range(9):
        x, y, width = x + random.uniform(-190, 190) * scale, y - random.uniform(45, 86) * scale, random.uniform(30, 130)
        ledge(root, x - width / 2, y, width, random.random() < 0.35)
    pawn, up = runner(root, random, movement, Vector2(0, 0))
    return Course(pawn, Vector2(x, y) + up, 200, 8)


def cave(root, random, movement, scale=1.0):
    """Tiles: storeys with holes in them and walls across them, so that the way doubles back."""
    size, across, storeys = 16, 44, 4
    cells, rows = set(), [0]
    for _ in range(storeys):
        rows.append(rows[-1] - random.randint(5, round(9 * scale)))
    cells |= {(x, y) for x in (0, across) for y in range(rows[-1], 1)} | {(x, y) for x in range(across) for y in rows}
    for floor, roof in pairwise(rows[:-1]):
        hole, wide = random.randint(2, across - 8), random.randint(2, 5)
        cells -= {(hole + x, roof) for x in range(wide)}
        step = hole + random.randint(-4, 5)
        cells |= {(x, y) for x in range(max(step, 4), step + 3) for y in range(max(roof + 4, floor - 5), floor)}
        for _ in range(2):
            x = random.randint(5, across - 5)
            cells |= {(x, floor - y) for y in range(random.randint(1, min(5, floor - roof - 2)))}
    pit = random.randint(6, across - 10)
    cells -= {(pit + x, 0) for x in range(random.randint(2, 8))}
    tile_layer(root, sorted(cells), size)
    ends = [Vector2(2 * size, 0), Vector2((across - 1) * size, rows[-2] * size)]
    random.shuffle(ends)
    pawn, up = runner(root, random, movement, ends[0])
    return Course(pawn, ends[1] + up, 100, 8)


def shuttle(body, start, offset, seconds, random):
    """To and fro for ever: evenly, eased, or with pauses."""
    body.position, rest = start, random.choice([0, 0, 0.6])
    trip = body.create_tween().set_loops().set_process_mode(fw.TweenProcessMode.PHYSICS)
    trip.set_trans(random.choice([fw.TransitionType.LINEAR, fw.TransitionType.SINE]))
    for end in start + offset, start:
        trip.tween_property(body, "position", end, seconds)
        trip.tween_interval(rest)
    return body


def ferries(root, random, movement, scale=1.0):
    """Shores that only moving platforms join: across, upwards or both."""
    x, y, platforms = 0.0, 0.0, []
    for number in range(3):
        block(root, x, y, 140, 30)
        goal = Vector2(x + 70, y)
        if number < 2:
            width, body = random.uniform(50, 100), root.add_child(fw.AnimatableBody2D())
            shape = fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(width, 12)))
            shape.one_way_collision = random.random() < 0.3
            body.add_child(shape)
            start = Vector2(x + 140 + random.uniform(2, 70) + width / 2, y + 6 + random.uniform(-30, 30))
            offset = random.choice([Vector2(400, 0), Vector2(0, -260), Vector2(300, -150)]) * random.uniform(0.9, 1.2)
            platforms.append(shuttle(body, start, offset, random.uniform(2, 4), random))
            x, y = start + offset + Vector2(width / 2 + random.uniform(2, 70), random.uniform(-30, 30))
    pawn, up = runner(root, random, movement, Vector2(30, 0))
    return Course(pawn, goal + up, 200, 8, tuple(platforms))


def maze_cells(random, across, down, room):
    """The walls of a maze with a few loops, whose passages are `room` cells wide."""
    pitch = room + 1
    walls = {
        (x, y) for x in range(across * pitch + 1) for y in range(down * pitch + 1) if not (x % pitch and y % pitch)
    }
    seen, trail = {(0, 0)}, [(0, 0)]
    while trail:
        x, y = trail[-1]
        ways = [
            (x + a, y + b) for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1)) if 0 <= x + a < across and 0 <= y + b < down
        ]
        if not (ways := [each for each in ways if each not in seen or random.random() < 0.02]):
            trail.pop()
            continue
        i, j = random.choice(ways)
        for step in range(1, pitch):
            walls.discard((max(i, x) * pitch, y * pitch + step) if j == y else (x * pitch + step, max(j, y) * pitch))
        trail += [] if (i, j) in seen else [(i, j)]
        seen.add((i, j))
    return sorted(walls)


def walker(root, random, movement, position, most):
    size = random.uniform(0.45, 0.95) * most
    pawn = fw.Pawn2D(position=position, movement=movement or fw.TopDownMovement())
    shapes = fw.CircleShape2D(radius=size / 2), fw.RectangleShape2D(size=(size, size))
    pawn.add_child(fw.CollisionShape2D(shape=random.choice(shapes)))
    return root.add_child(pawn)


def maze(root, random, movement, scale=1.0):
    size, room = random.choice([(32, 1), (16, 2), (16, 3)])
    tile_layer(root, maze_cells(random, 8, 6, room), size)
    first = Vector2.ONE * (1 + room / 2) * size
    pawn = walker(root, random, movement, first, room * size)
    return Course(pawn, first + Vector2(7, 5) * (room + 1) * size, 1e9, 6)


def clutter(root, random, movement, scale=1.0):
    """Seen from above: turned boxes and balls, and a thin wall with one door."""
    for box in (-10, -10, 820, 10), (-10, 500, 820, 10), (-10, 0, 10, 500), (800, 0, 10, 500):
        block(root, *box)
    door, wide = random.uniform(20, 440), random.uniform(31, 50)
    block(root, 400, 0, 4, door), block(root, 400, door + wide, 4, 500 - door - wide)
    for _ in range(34):
        body = fw.StaticBody2D(
            position=(random.uniform(110, 690), random.uniform(0, 500)), rotation=random.uniform(0, 3)
        )
        shapes = fw.CircleShape2D(radius=random.uniform(8, 30)), fw.RectangleShape2D(size=(random.uniform(20, 120), 12))
        body.add_child(fw.CollisionShape2D(shape=random.choice(shapes)))
        root.add_child(body)
    pawn = walker(root, random, movement, Vector2(25, random.uniform(25, 475)), 30)
    return Course(pawn, Vector2(775, random.uniform(25, 475)), 1e9, 6)


def box_3d(root, low, size, **properties):
    return root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=size), position=Vector3(*size) / 2 + low, **properties))


def pawn_3d(root, random, movement, feet):
    width = random.choice([0.5, 0.6, 0.8])
    pawn = fw.Pawn3D(fw.BoxShape3D(size=(width, 1.8, width)), position=feet + Vector3(0, 0.902, 0))
    pawn.movement = movement or fw.FirstPersonMovement()
    return root.add_child(pawn), Vector3(0, 0.9, 0)


def platforms_3d(root, random, movement, scale=1.0):
    """Over a void, with ramps between some."""
    middle, size, heading = Vector3.ZERO, 4.0, 0.0
    for number in range(7):
        box_3d(root, middle - (size / 2, 0.5, size / 2), (size, 0.5, size))
        goal, heading, following = middle, heading + random.uniform(-1, 1), random.uniform(1.2, 4)
        if number < 6 and random.random() < 0.25:
            rise, heading = random.uniform(1, 2), 0.0
            ramp = box_3d(root, Vector3.ZERO, (Vector2(4, rise).length(), 0.2, 1.2), rotation=(0, 0, atan(rise / 4)))
            ramp.position = middle + Vector3(size / 2 + 2, rise / 2, 0) - ramp.basis.y * 0.1
            middle += (size / 2 + 4 + following / 2, rise, 0)
        else:
            way = Vector3(cos(heading), 0, sin(heading))
            way = way / max(way.abs()) * (size + following) / 2 + way * random.uniform(0.3, 3) * scale
            middle += way + Vector3(0, random.uniform(-1.5, 1.05) * scale, 0)
        size = following
    pawn, up = pawn_3d(root, random, movement, Vector3.ZERO)
    return Course(pawn, goal + up, -20, 0.5)


def maze_3d(root, random, movement, scale=1.0):
    """Walls of boxes. Some are low enough to jump."""
    box_3d(root, Vector3(0, -1, 0), (16, 1, 16))
    for x, z in maze_cells(random, 5, 5, 2):
        box_3d(root, Vector3(x, 0, z), (1, random.choice([3] * 30 + [0.8, 0.2]), 1))
    pawn, up = pawn_3d(root, random, movement, Vector3(2, 0, 2))
    return Course(pawn, up + Vector3(14, 0, 14), -5, 0.5)


def voxels(root, random, movement, scale=1.0):
    """Hills, with pillars and holes."""
    cells, waves = np.zeros((18, 12, 18), np.uint8), [random.uniform(0, 2 * pi) for _ in range(2)]
    for x, z in product(range(18), repeat=2):
        height = 4 + round(1.6 * sin(x / 2.5 + waves[0]) + 1.6 * sin(z / 2 + waves[1]))
        is_end = (x, z) in ((1, 1), (16, 16))
        cells[x, : height if is_end else random.choice([height] * 8 + [0, height + 3]), z] = 1
    root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells)))
    start, goal = (Vector3(at + 0.5, int(cells[at, :, at].sum()), at + 0.5) for at in (1, 16))
    pawn, up = pawn_3d(root, random, movement, start)
    return Course(pawn, goal + up, -5, 0.5)


def build(kind, seed, movement=None, scale=1.0):
    """A driver, and a course in its tree."""
    driver = fw.Driver()
    return driver, kind(driver.tree.root, Random(f"{kind.__name__} {seed}"), movement, scale)


def race(driver, course, seconds=60):
    """Lets the AI try. Returns "arrived", "died" or "lost"."""
    course.pawn.controls = fw.ChaseControls(course.goal)
    hoped_at = 0.0
    while driver.tree.time < min(seconds, hoped_at + 15) and not (course.has_arrived or course.has_died):
        driver.step()
        hoped_at = driver.tree.time if course.pawn.controls.is_target_reachable() else hoped_at
    return "arrived" if course.has_arrived else "died" if course.has_died else "lost"


def can_be_finished(driver, course, most_states=6000, ticks=5):
    """Searches over inputs that are held for a few ticks each, newest places first. It does not wait for platforms."""
    pawn, serials, seen, visits = course.pawn, count(), set(), {}
    is_3d, is_side = (
        isinstance(course.goal, Vector3),
        pawn.movement.apply(pawn.input_type(), pawn.motion, 0.1).velocity.y,
    )
    eight = [Vector2.RIGHT.rotated(pi / 4 * turn) for turn in range(8)]
    sticks = [Vector2.ZERO, *(eight[::4] if is_side and not is_3d else eight)]
    buttons = [{}, {"jump_held": True}, {"jump_held": True, "jump_pressed": True}] if is_side else [{}]
    buttons += [{"jump_held": True, each.name: True} for each in input_fields(pawn.input_type) if not each.is_built_in]
    grain = course.near * (0.8 if is_3d else 0.6)
    driver.step(3)
    heap = [(0.0, 0, pawn.get_state())]
    while heap and len(seen) < most_states * len(sticks) * len(buttons) / 4:
        state = heappop(heap)[2]
        for stick, down in product(sticks, buttons):
            pawn.set_state(state)
            held = {name: True for name in down if name.endswith("_held")}
            inputs = [pawn.input_type(stick, **down), *[pawn.input_type(stick, **held)] * (ticks - 1)]
            for each in inputs:
                pawn.simulate(each, 1 / 60)
                if course.has_arrived:
                    return True
            motion = pawn.motion
            key = (pawn.position / grain).round(), (pawn.velocity / grain / 25).round(), motion.on_floor
            key += motion.coyote_time_left > 0, getattr(motion, "uses_left", 0), getattr(motion, "timer", 0) > 0
            if key not in seen and not course.has_died:
                seen.add(key)
                region = (pawn.position / grain / 5).round(), motion.on_floor
                visits[region] = visits.get(region, 0) + 1
                guess = pawn.position.distance_to(course.goal) / grain / 30 + visits[region] + 6 * (not motion.on_floor)
                heappush(heap, (guess, next(serials), pawn.get_state()))
    return False
