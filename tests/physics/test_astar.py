import random
from itertools import pairwise, product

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
