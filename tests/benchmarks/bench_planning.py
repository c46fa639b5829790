"""AI that finds its own way."""

from contextlib import ExitStack
from random import Random
from time import thread_time_ns
from unittest.mock import patch

import framework as fw
from framework.navigation.planning import navigator
from framework.navigation.planning.planner import Planner
from tests.benchmarks.harness import workload
from tests.support.courses import maze_cells, tile_layer
from tests.support.levels import pawn

ACROSS, DOWN, TILE = 200, 50, 16
TICKS = 1800


def side_view(random):
    """Rolling ground below six storeys of ledges. Returns the solid cells, and places to stand."""
    cells, ground = {(x, y) for x in (0, ACROSS - 1) for y in range(DOWN)}, 46
    for x in range(ACROSS):
        ground = min(max(ground + random.choice([0] * 8 + [-2, -1, 1, 2]), 43), 48)
        cells |= {(x, y) for y in range(ground, DOWN)}
    for y in range(39, 14, -4):
        x = random.randint(2, 8)
        while x < ACROSS - 14:
            width = random.randint(4, 12)
            cells |= {(x + i, y) for i in range(width)}
            x += width + random.randint(3, 8)
    return cells, [(x, y) for x, y in sorted(cells) if y > 2 and not {(x, y - 1), (x, y - 2)} & cells]


def from_above(random):
    cells = {
        each for each in maze_cells(random, 28, 7, 6) if each[0] % 196 == 0 or each[1] % 49 == 0 or each[0] // 7 % 3
    }
    return cells, [(7 * x + 3, 7 * y + 4) for x in range(28) for y in range(7)]


def chase(size, layout, movement):
    """The player runs between random places, and is never caught. Returns the tree."""
    tree, random = fw.SceneTree(), Random(0)
    cells, places = layout(random)
    tile_layer(tree.root, sorted(cells), TILE)

    def spawn(controls, movement):
        x, y = random.choice(places)
        return pawn(tree.root, (x + 0.5) * TILE, y * TILE, controls=controls, movement=movement)

    points = [((x + 0.5) * TILE, y * TILE - 12) for x, y in random.sample(places, 30)]
    player = spawn(fw.PatrolControls(points, sprint=True), movement)
    for _ in range(size):
        spawn(fw.ChaseControls(player), movement)
    return tree


def mean_tick(tree):
    start = thread_time_ns()
    fw.Driver(tree).step(TICKS)
    return (thread_time_ns() - start) / TICKS


def planning_times(tree):
    """For each tick. All is planning but for steering towards what has been decided."""
    times = []

    def timed(method):
        def call(*arguments):
            start = thread_time_ns()
            result = method(*arguments)
            times[-1] += thread_time_ns() - start
            return result

        return call

    with ExitStack() as patches:
        thinking = {name: timed(getattr(navigator.Navigator, name)) for name in ("_think", "_fit")}
        patches.enter_context(patch.object(navigator, "Navigator", type("Timed", (navigator.Navigator,), thinking)))
        for name in "begin_tick", "_end_tick":
            patches.enter_context(patch.object(Planner, name, timed(getattr(Planner, name))))
        for _ in range(TICKS):
            times.append(0)
            tree.step()
    return times


@workload(20, 200)
def chasers(size):
    """The mean tick, over the first half minute, of N chasers of a running player on 200 by 50 tiles."""
    return mean_tick(chase(size, side_view, fw.PlatformerMovement()))


@workload(20, 200)
def chasers_from_above(size):
    """The same among rooms, seen from above."""
    return mean_tick(chase(size, from_above, fw.TopDownMovement()))


@workload(20, 200)
def chasers_worst_planning(size):
    """The most that any tick of `chasers` spends on planning."""
    return max(planning_times(chase(size, side_view, fw.PlatformerMovement())))
