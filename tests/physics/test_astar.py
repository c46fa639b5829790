import pickle
import random
from itertools import pairwise, product
from math import dist, inf

import pytest
from pytest import approx

import framework as fw


def grid_of(*rows, **settings):
    grid = fw.AStarGrid2D(region=fw.Rect2(0, 0, len(rows[0]), len(rows)), **settings)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            grid.set_point_solid((x, y), mark == "#")
    return grid


@pytest.mark.parametrize(
    ("mode", "past_a_corner", "between_corners"),
    [("ALWAYS", 2, 2), ("AT_LEAST_ONE_WALKABLE", 2, 0), ("ONLY_IF_NO_OBSTACLES", 3, 0), ("NEVER", 3, 0)],
)
def test_diagonal_modes(mode, past_a_corner, between_corners):
    paths = [
        grid_of(".#", row, diagonal_mode=fw.DiagonalMode[mode]).get_id_path((0, 0), (1, 1)) for row in ("..", "#.")
    ]
    assert list(map(len, paths)) == [past_a_corner, between_corners]


def test_points_follow_the_region_offset_and_cell_size():
    grid = fw.AStarGrid2D(region=fw.Rect2(-2, -1, 4, 1), cell_size=(16, 8), offset=(8, 4))
    assert grid.get_point_path((-2, -1), fw.Vector2(0, -1)) == [(-24, -4), (-8, -4), (8, -4)]
    assert grid.get_id_at((-17, -1)) == (-2, -1) and grid.get_id_path((1, -1), (1, -1)) == [(1, -1)]
    with pytest.raises(IndexError, match=r"\(2, -1\) is outside the region, \(-2, -1\) to \(1, -1\)"):
        grid.get_id_path((0, -1), (2, -1))
    with pytest.raises(ValueError, match="16,777,216 cells"):
        grid.region = fw.Rect2(0, 0, 10**6, 10**6)


def test_blocked_and_partial_paths():
    grid = grid_of("..#.", "..#.")
    assert grid.get_id_path((0, 0), (3, 0)) == grid.get_id_path((0, 0), (2, 0)) == []
    assert grid.get_id_path((0, 0), (3, 0), allow_partial_path=True) == [(0, 0), (1, 0)]
    grid.fill_solid_region(fw.Rect2(-5, -5, 50, 50), False)
    grid.jumping_enabled = True
    assert grid.get_id_path((0, 0), (3, 0)) == [(0, 0), (3, 0)]


def test_own_costs():
    class HatesTheTopRow(fw.AStarGrid2D):
        def _compute_cost(self, from_id, to_id):
            return 1 if to_id.y else 50

    assert HatesTheTopRow(region=fw.Rect2(0, 0, 4, 2)).get_id_path((0, 0), (3, 0))[1:3] == [(1, 1), (2, 1)]


@pytest.mark.parametrize("seed", range(12))
def test_paths_are_as_cheap_as_an_exhaustive_search_finds(seed):
    rng, mode = random.Random(seed), fw.DiagonalMode(seed % 2)
    grid = grid_of(*["".join(rng.choices(".#", [5, 1], k=9)) for _ in range(9)], diagonal_mode=mode)
    grid.fill_solid_region(fw.Rect2(0, 0, 2, 2), False)
    grid.fill_weight_scale_region(fw.Rect2(2, 2, 4, 5), 3)
    cells = [fw.Vector2(*cell) for cell in product(range(9), repeat=2) if not grid.is_point_solid(cell)]

    def cost(a, b):
        return a.distance_to(b) * grid.get_point_weight_scale(b)

    steps = [(a, b, cost(a, b)) for a, b in product(cells, cells) if 0 < a.distance_to(b) < (1.1 if mode else 1.5)]
    best = {fw.Vector2.ZERO: 0}
    for _ in range(30):
        for a, b, price in steps:
            if a in best:
                best[b] = min(best.get(b, 1e9), best[a] + price)
    for goal in cells:
        path = grid.get_id_path((0, 0), goal)
        assert sum(cost(a, b) for a, b in pairwise(path)) == approx(best[goal]) if goal in best else path == []


def plain_search(grid, start, goal, is_partial):
    """A* as a textbook has it, with the grid's rules for ties."""
    mode, goal = grid.diagonal_mode, fw.Vector2i(goal)
    steps = [(0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)][: 4 if mode == 1 else 8]
    guide = fw.AStarGrid2D(default_estimate_heuristic=grid.default_estimate_heuristic)
    if grid.default_estimate_heuristic == 0 and (mode == 1 or grid.default_compute_heuristic == 0):
        guide.default_estimate_heuristic = fw.Heuristic.MANHATTAN if mode == 1 else fw.Heuristic.OCTILE

    def is_solid(*cell):
        return not grid.is_in_boundsv(cell) or grid.is_point_solid(cell)

    def order(cell):
        return (costs[cell] + guide._estimate_cost(cell, goal) + 5e-8) // 1e-7, dist(cell, goal), cell[::-1]

    costs, paths, waiting = {start: 0.0}, {start: [start]}, {start}
    while waiting:
        waiting.remove(at := min(waiting, key=order))
        if at == goal:
            return paths[at]
        for dx, dy in steps:
            to, sides = (at[0] + dx, at[1] + dy), is_solid(at[0] + dx, at[1]) + is_solid(at[0], at[1] + dy)
            if is_solid(*to) or (dx and dy and sides > (2, 0, 1, 0)[mode]) or (to in costs and to not in waiting):
                continue
            cost = costs[at] + grid._compute_cost(at, to) * grid.get_point_weight_scale(to)
            if cost + 1e-9 < costs.get(to, inf):
                costs[to], paths[to] = cost, [*paths[at], to]
                waiting.add(to)
    return paths[min(costs, key=lambda cell: (grid._estimate_cost(cell, goal), costs[cell] + 1))] if is_partial else []


@pytest.mark.parametrize(("mode", "is_weighted"), list(product(fw.DiagonalMode, [False, True])))
def test_of_equal_paths_it_always_takes_the_same(mode, is_weighted):
    rng = random.Random(mode + 4 * is_weighted)
    grid = grid_of(*["".join(rng.choices(".#", [3, 1], k=14)) for _ in range(11)], diagonal_mode=mode)
    cells = [cell for cell in product(range(14), range(11)) if not grid.is_point_solid(cell)]
    for cell in rng.sample(cells, 30 * is_weighted):
        grid.set_point_weight_scale(cell, rng.choice([0, 0.5, 3, 1e7]))
    for grid.default_compute_heuristic, grid.default_estimate_heuristic in product(fw.Heuristic, repeat=2):
        ends = rng.choice(cells), (rng.randrange(14), rng.randrange(11)), rng.random() < 0.5
        assert grid.get_id_path(*ends) == plain_search(grid, *ends)


class Counting(fw.AStarGrid2D):
    looks = 0

    def _estimate_cost(self, from_id, end_id):
        self.looks += 1
        return from_id.distance_to(end_id)


def test_a_walled_in_goal_is_refused_without_searching_the_map():
    grid = Counting(region=fw.Rect2i(0, 0, 1000, 1000))
    grid.fill_solid_region(fw.Rect2i(500, 500, 5, 5))
    grid.fill_solid_region(fw.Rect2i(501, 501, 3, 3), False)
    assert grid.get_id_path((490, 490), (502, 502)) == [] and grid.looks < 400
    grid.set_point_solid((504, 504), False)
    assert grid.get_id_path((490, 490), (502, 502))[-3:] == [(504, 504), (503, 503), (502, 502)]


def test_cells_are_whole_numbers():
    grid = fw.AStarGrid2D(region=fw.Rect2(-1, 0, 3, 2))
    cells = [*grid.get_id_path(fw.Vector2(-0.5, 0.5), fw.Vector2i(1, 0)), grid.get_id_at((1.2, 0.9))]
    assert cells == [(-1, 0), (0, 0), (1, 0), (1, 1)] and {type(each) for each in cells} == {fw.Vector2i}
    assert type(grid.region) is fw.Rect2i and grid.region == fw.Rect2(-1, 0, 3, 2)


def test_a_cost_hook_may_search_or_fail():
    class Curious(fw.AStarGrid2D):
        errand = None

        def _compute_cost(self, from_id, to_id):
            errand, self.errand = self.errand, None
            return len(self.get_id_path(*errand)) if errand else 1

    grid = Curious(region=fw.Rect2i(0, 0, 4, 1), errand=((3, 0), (1, 0)))
    assert len(grid.get_id_path((0, 0), (3, 0))) == 4
    grid.errand = (0, 0), (9, 9)
    with pytest.raises(IndexError):
        grid.get_id_path((0, 0), (3, 0))
    assert len(grid.get_id_path((0, 0), (3, 0))) == 4


def test_a_copy_has_walls_and_weights_of_its_own():
    grid = grid_of(".#.", "...")
    grid.set_point_weight_scale((0, 1), 0)
    copy = pickle.loads(pickle.dumps(grid))
    grid.set_point_solid((1, 1))
    assert copy.get_point_weight_scale((0, 1)) == 0 and copy.get_id_path((0, 0), (2, 0))[-2] == (1, 1)
