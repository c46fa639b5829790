"""What real Godot did, in seeded scenarios and in answer to questions."""

from itertools import groupby, pairwise
from math import dist

import pytest

from tests.godot.questions import check, each_question, flat
from tests.navigation.scenarios import play, recorded, scenario

ANSWERS = recorded()


def each(kind):
    return pytest.mark.parametrize("name", [name for name in ANSWERS if name.startswith(kind)])


def metre(name):
    return 32 if "2d" in name else 1


def assert_close(ours, godots, within):
    assert flat(ours) == [pytest.approx(each, abs=within) if type(each) is float else each for each in flat(godots)]


def summary(path):
    return path[0], path[-1], float(sum(dist(a, b) for a, b in pairwise(path)))


@each("paths")
def test_paths_have_godots_ends_and_length(name):
    ours, godots, within = play(scenario(name)), ANSWERS[name], 0.01 * metre(name)
    assert_close(summary(ours[0])[:2], summary(godots[0])[:2], within)  # unoptimised, Godot's skips a link's entry
    assert_close(map(summary, ours[1:6]), map(summary, godots[1:6]), within)
    assert_close(ours[6:], godots[6:], within)


@each("walk")
def test_an_agent_emits_the_same_signals_in_the_same_ticks(name):
    godots = [event for event, _ in groupby(ANSWERS[name])]  # its paths have some points twice
    assert_close(play(scenario(name)), godots, 0.003 * metre(name))


@each("crowd")
def test_a_crowd_ends_in_the_same_places(name):
    assert_close(play(scenario(name)), ANSWERS[name], 0.015 * metre(name))


@each("graph")
def test_a_graph_gives_the_same_answers(name):
    assert_close(play(scenario(name)), ANSWERS[name], 0.002)


@each("bake")
def test_a_baked_edge_is_where_godots_is(name):
    given = scenario(name)
    ours, godots = (
        [dist(point, asked["at"]) for point, (_, asked) in zip(points, given["questions"], strict=True)]
        for points in (play(given), ANSWERS[name])
    )
    assert ours == pytest.approx(godots, abs=0.02 if given["flat"] else 0.25)  # in 3D, one cell


@each_question(__file__, "navigation_in_godot.txt")
def test_methods(question):
    check(question, within=2e-3)
