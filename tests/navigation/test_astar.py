import copy
from itertools import combinations, pairwise
from math import inf
from random import Random

import pytest

import framework as fw


def chain(kind, count):
    graph = kind()
    for at in range(count):
        graph.add_point(at, (at, 0))
    for pair in pairwise(range(count)):
        graph.connect_points(*pair)
    return graph


@pytest.mark.parametrize("seed", range(3))
def test_a_path_costs_the_least_that_any_does(seed):
    random, graph = Random(seed), fw.AStar3D()
    for at in range(40):
        graph.add_point(at, [random.uniform(0, 9) for _ in "xyz"], random.uniform(1, 3))
    pairs = random.sample(list(combinations(range(40), 2)), 500)
    for pair in pairs:
        graph.connect_points(*pair, False)

    def cost(a, b):
        return graph.get_point_position(a).distance_to(graph.get_point_position(b)) * graph.get_point_weight_scale(b)

    least = {0: 0}
    for a, b in sorted(pairs):
        least[b] = min(least.get(b, inf), least.get(a, inf) + cost(a, b))
    for end, expected in least.items():
        found = graph.get_id_path(0, end)
        assert (sum(cost(*step) for step in pairwise(found)) if found else inf) == pytest.approx(expected)


def test_hooks_price_and_refuse_steps():
    class Hops(fw.AStar2D):
        def _compute_cost(self, from_id, to_id):
            return 1

        def _estimate_cost(self, from_id, end_id):
            return 0

        def _filter_neighbor(self, from_id, neighbor_id):
            return neighbor_id == 9

    graph = chain(Hops, 5)
    graph.add_point(9, (0, 99)), graph.connect_points(0, 9), graph.connect_points(9, 4)
    assert graph.get_id_path(0, 4) == [0, 9, 4]
    graph.neighbor_filter_enabled = True
    assert graph.get_id_path(0, 4) == [0, 1, 2, 3, 4]


def test_a_long_chain_is_searched_copied_and_dropped():
    graph = chain(fw.AStar2D, 5000)
    other = copy.deepcopy(graph)
    graph.remove_point(2500)
    assert graph.get_id_path(0, 4999) == [] and other.get_id_path(0, 4999) == list(range(5000))


def test_mistakes_are_named():
    graph = chain(fw.AStar2D, 2)
    with pytest.raises(IndexError, match="no point with the id 7"):
        graph.get_id_path(0, 7)
    with pytest.raises(ValueError, match="0 or more"):
        graph.add_point(-1, (0, 0))
    with pytest.raises(ValueError, match="to itself"):
        graph.connect_points(1, 1)
