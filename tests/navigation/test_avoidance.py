"""Agents that keep clear of each other, and of obstacles."""

from itertools import combinations
from math import tau

import pytest

import framework as fw
from framework import Vector2, Vector3
from tests.navigation.levels import agent_at, outline, server_of
from tests.support.ui import heard


def runner(tree, start, target, **properties):
    agent = agent_at(tree, start, target_position=target, avoidance_enabled=True, **properties)
    body = agent.get_parent()
    agent.velocity_computed.connect(lambda safe: body.set("position", body.position + safe / 60))
    return agent


def run(agents, ticks):
    """Where they were after each tick."""
    places = []
    for _ in range(ticks):
        for agent in agents:
            agent.velocity = ((agent.target_position - agent.get_parent().position) * 9).limit_length(agent.max_speed)
        agents[0].get_tree().step(1 / 60)
        places.append([agent.get_parent().position for agent in agents])
    return places


def least_gap(places):
    return min(a.distance_to(b) for row in places for a, b in combinations(row, 2))


@pytest.mark.parametrize(
    ("start", "settings"),
    [(Vector2(60, 0), {}), (Vector3(0, 0, 4), {}), (Vector3(0, 4, 0), {"use_3d_avoidance": True})],
)
def test_two_that_meet_head_on_pass(tree, start, settings):
    agents = [runner(tree, start, -start, **settings), runner(tree, -start, start, **settings)]
    assert least_gap(run(agents, 150)) > agents[0].radius * 1.95
    assert all(each.distance_to_target() < each.radius for each in agents)


def test_two_in_one_place_come_apart(tree):
    assert least_gap(run([runner(tree, (0, 0), (0, 0)) for _ in range(2)], 30)[-1:]) > 19


def test_a_crowd_crosses_the_same_way_each_time():
    def cross():
        tree, starts = fw.SceneTree(), [Vector2.from_angle(tau * at / 7) * (60 + at * 9) for at in range(7)]
        return run([runner(tree, each, -each) for each in starts], 120)

    assert (places := cross()) == cross() and least_gap(places) > 19


@pytest.mark.parametrize("settings", [{"avoidance_priority": 0.5}, {"avoidance_layers": 2}])
def test_it_does_not_give_way_to_a_lower_priority_or_another_layer(tree, settings):
    places = run([runner(tree, (-60, 0), (60, 0)), runner(tree, (60, 3), (-60, 3), **settings)], 60)
    assert all(first.y == 0 for first, _ in places) and any(second.y > 9 for _, second in places)


def test_floors_do_not_mind_each_other_and_a_fall_is_kept(tree):
    upper, lower = runner(tree, (-2, 3, 0), (2, 3, 0)), runner(tree, (2, 0, 0), (-2, 0, 0))
    assert all(each.z == 0 for row in run([upper, lower], 30) for each in row)
    upper.velocity, safe = (1, -20, 0), heard(upper.velocity_computed)
    tree.step(), upper.set("keep_y_velocity", False), tree.step()
    assert safe == [(1, -20, 0), (1, 0, 0)]


def test_a_round_obstacle_is_passed(tree):
    rock = tree.root.add_child(fw.NavigationObstacle2D(radius=10, scale=(2, 2)))
    places = run([runner(tree, (-80, 2), (80, 2))], 150)
    assert min(each.length() for (each,) in places) > 29 and places[-1][0].x > 70
    server, map = server_of(tree)
    assert server.map_get_obstacles(map) == [rock]


def test_an_outline_keeps_agents_out_until_it_moves_or_goes(tree):
    wall = tree.root.add_child(fw.NavigationObstacle2D(vertices=outline(30, -99, 40, 99)))
    agents = [runner(tree, (0, 0), (99, 0))]
    assert run(agents, 30)[-1] == [pytest.approx((20, 0))]
    wall.position = (20, 0)
    assert run(agents, 30)[-1] == [pytest.approx((40, 0))]
    wall.free()
    assert run(agents, 30)[-1][0].x > 80


def test_an_outline_that_runs_the_other_way_keeps_them_in(tree):
    tree.root.add_child(fw.NavigationObstacle3D(vertices=[(x, 0, z) for x, z in reversed(outline(-2, -2, 2, 2))]))
    assert run([runner(tree, (0, 0, 0), (9, 0, 9))], 40)[-1] == [pytest.approx((1.5, 0, 1.5))]


def test_a_forced_velocity_is_what_others_expect(tree):
    still, charger = runner(tree, (0, 0), (0, 0)), runner(tree, (-60, 2), (-60, 2))
    charger.set_velocity_forced((100, 0))
    tree.step()
    assert still.get_parent().position.y < 0


def test_no_velocity_comes_while_paused_or_on_a_map_that_is_not_active(tree):
    (server, map), safe = server_of(tree), heard(runner(tree, (0, 0), (9, 9)).velocity_computed)
    tree.step(), setattr(tree, "paused", True), tree.step(), setattr(tree, "paused", False)
    server.map_set_active(map, False), tree.step()
    assert len(safe) == 1 and not server.map_is_active(map)


def test_a_listener_may_raise_or_free_the_others(tree):
    first, second, third = (runner(tree, (x, 0), (0, 0)) for x in (0, 50, 99))
    first.velocity_computed.connect(lambda _: (second.get_parent().free(), 1 / 0), one_shot=True)
    gone, kept = heard(second.velocity_computed), heard(third.velocity_computed)
    with pytest.raises(ZeroDivisionError):
        tree.step()
    tree.step()
    assert (len(gone), len(kept)) == (0, 2)
