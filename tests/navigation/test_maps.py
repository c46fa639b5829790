"""Regions, links and the server's questions."""

from math import inf, nan

import pytest

import framework as fw
from framework import Vector2, Vector3
from tests.navigation.levels import agent_at, arrives, deck, elbow, length, outline, path, room, server_of, walk
from tests.support.garbage import leaving_no_cycles
from tests.support.ui import heard


@pytest.fixture
def tree():
    return fw.SceneTree(seed=1)


def test_a_path_is_there_at_once_and_bends_at_a_corner(tree):
    assert path(tree, (10, 80), (120, 190)) == []
    elbow(tree)
    assert path(tree, (10, 80), (120, 190)) == [(10, 80), (100, 100), (120, 190)]
    assert path(tree, (10, 80), (120, 190), optimize=False) == [(10, 80), (100, 50), (150, 100), (120, 190)]
    assert path(fw.SceneTree(), (10, 80), (120, 190)) == []


@pytest.mark.parametrize("start", [(100, 0), (100, 30), (100, 100), (150, 100), (0, 0)])
@pytest.mark.parametrize("end", [(100, 60), (130, 100), (200, 100), (200, 0), (0, 100)])
def test_a_path_between_points_on_edges_is_straight(tree, start, end):
    for x, y in (0, 0), (100, 0), (0, 100), (100, 100):
        room(tree, x, y, x + 100, y + 100)
    assert length(path(tree, start, end)) == pytest.approx(Vector2(start).distance_to(end))


@pytest.mark.parametrize(
    "change",
    [
        lambda region: region.set("enabled", False),
        lambda region: region.set("navigation_layers", 2),
        lambda region: region.set("position", (0, -500)),
        lambda region: region.set("navigation_polygon", None),
        lambda region: region.navigation_polygon.clear(),
        lambda region: region.get_parent().remove_child(region),
        lambda region: region.free(),
    ],
)
def test_the_next_answer_takes_in_a_change(tree, change):
    middle = elbow(tree)[1]
    room(tree, 200, 0, 300, 90)
    assert arrives(tree, (10, 10), (250, 50))
    change(middle)
    assert not arrives(tree, (10, 10), (250, 50))


def test_regions_follow_a_parent_that_moves(tree):
    flat, solid = room(tree, 0, 0, 10, 10), deck(tree, 0, 0, 10, 10)
    flat.reparent(carrier := tree.root.add_child(fw.Node2D()))
    solid.reparent(lift := tree.root.add_child(fw.Node3D()))
    for step in range(3):
        carrier.position, lift.position = (step * 100, 0), (0, step, 0)
        assert path(tree, (0, 0), (0, 0))[0] == flat.get_bounds().position == (step * 100, 0)
        assert path(tree, (0, 0, 0), (0, 0, 0))[0] == solid.get_bounds().position == (0, step, 0)


def test_edges_that_run_beside_each_other_are_joined_within_a_margin(tree):
    (server, map), _, other = server_of(tree), room(tree, 0, 0, 100, 100), room(tree, 103, 40, 200, 60)
    assert server.map_get_edge_connection_margin(map) == 1 and not arrives(tree, (10, 10), (150, 50))
    server.map_set_edge_connection_margin(map, 4)
    assert arrives(tree, (10, 10), (150, 50))
    other.use_edge_connections = False
    assert not arrives(tree, (10, 10), (150, 50))
    other.use_edge_connections = True
    server.map_set_use_edge_connections(map, False)
    assert not server.map_get_use_edge_connections(map) and not arrives(tree, (10, 10), (150, 50))


def test_corners_in_one_cell_are_the_same(tree):
    server, map = server_of(tree, fw.NavigationServer3D)
    deck(tree, 0, 0, 8, 8), deck(tree, 8.5, 0, 16, 8, y=0.5)
    server.map_set_merge_rasterizer_cell_scale(map, 1)
    server.map_set_cell_size(map, 1)
    assert not arrives(tree, (1, 0, 1), (12, 0.5, 1))
    server.map_set_cell_height(map, 2)
    assert arrives(tree, (1, 0, 1), (12, 0.5, 1))
    assert (server.map_get_cell_size(map), server.map_get_cell_height(map)) == (1, 2)
    assert server.map_get_merge_rasterizer_cell_scale(map) == 1


@pytest.mark.parametrize("cost", [{"travel_cost": 5}, {"enter_cost": 500}])
def test_a_path_goes_round_what_costs_more(tree, cost):
    room(tree, 0, 0, 100, 100), room(tree, 200, 0, 300, 100), room(tree, 0, 100, 300, 200)
    room(tree, 100, 0, 200, 90, **cost)
    assert (100, 100) in path(tree, (50, 20), (250, 20))


def test_a_link(tree):
    room(tree, 0, 0, 100, 100), room(tree, 300, 0, 400, 100)
    assert not arrives(tree, (350, 50), (50, 50))
    link = tree.root.add_child(fw.NavigationLink2D(start_position=(90, 10), end_position=(310, 10)))
    assert path(tree, (350, 50), (50, 50)) == [(350, 50), (310, 10), (90, 10), (50, 50)]
    link.bidirectional = False
    assert arrives(tree, (50, 50), (350, 50)) and not arrives(tree, (350, 50), (50, 50))
    link.end_position, (server, map) = (290, 10), server_of(tree)
    assert server.map_get_link_connection_radius(map) == 4 and not arrives(tree, (50, 50), (350, 50))
    server.map_set_link_connection_radius(map, 12)
    assert path(tree, (50, 50), (350, 50))[2] == (300, 10) and server.map_get_links(map) == [link]
    link.free()
    assert path(tree, (50, 50), (350, 50)) == [(50, 50), (100, 50)]


def test_a_query_says_what_each_point_leads_into_and_keeps_off_regions(tree):
    (server, map), rooms, calls = server_of(tree), elbow(tree), []
    asked = fw.NavigationPathQueryParameters2D(map=map, start_position=(10, 10), target_position=(190, 10))
    server.query_path(asked, result := fw.NavigationPathQueryResult2D(), lambda: calls.append(result.path_length))
    assert calls == [180] and (result.path_rids[0], result.path_owner_ids[-1]) == rooms[:2]
    asked.excluded_regions = [rooms[1].get_rid(), rooms[2].get_region_rid()]
    server.query_path(asked, result)
    assert result.path == [(10, 10), (100, 10)]
    asked.excluded_regions, asked.included_regions = (), [rooms[2]]
    asked.metadata_flags = fw.PathMetadataFlags.INCLUDE_NONE
    server.query_path(asked, result)
    assert (result.path, result.path_types) == ([(100, 100), (190, 100)], [])
    result.reset()
    assert (result.path, result.path_length) == ([], 0)


@pytest.mark.parametrize("limit", [{"path_search_max_polygons": 3}, {"path_search_max_distance": 150}])
def test_a_search_that_gives_up_leads_part_of_the_way(tree, limit):
    for x in range(0, 900, 100):
        room(tree, x, 0, x + 100, 100)
    assert agent_at(tree, (10, 10), target_position=(890, 10), **limit).get_final_position() == (300, 10)


def test_a_path_is_cut_off_where_it_leaves_a_circle(tree):
    elbow(tree)
    agent = agent_at(tree, (10, 80), target_position=(120, 190), path_return_max_radius=120)
    assert agent.get_final_position().distance_to((10, 80)) == pytest.approx(120)


def test_nearest_points(tree):
    (server, map), (first, _, last) = server_of(tree), elbow(tree)
    assert server.map_get_closest_point(map, (80, 190)) == (100, 190)
    assert server.map_get_closest_point_owner(map, (80, 190)) is last
    assert server.region_get_closest_point(first, (80, 190)) == (80, 100)
    assert server.region_owns_point(last, (80, 190)) and not server.region_owns_point(first, (80, 190))
    assert server.simplify_path([(0, 0), (5, 1), (10, 0), (10, 9)], 2) == [(0, 0), (10, 0), (10, 9)]


def test_floors_above_each_other(tree):
    server, map = server_of(tree, fw.NavigationServer3D)
    deck(tree, 0, 0, 8, 8), deck(tree, 0, 0, 8, 8, y=3)
    assert path(tree, (1, 0, 1), (7, 3, 7)) == [(1, 0, 1), (7, 0, 7)]
    assert server.map_get_closest_point_normal(map, (1, 9, 1)) == Vector3.UP
    assert server.map_get_closest_point_to_segment(map, (1, 9, 1), (1, -9, 1)) == (1, 3, 1)
    assert server.map_get_closest_point_to_segment(map, (9, 9, 1), (9, 2, 1)) == (8, 3, 1)
    assert server.map_get_closest_point_to_segment(map, (9, 9, 1), (9, 2, 1), True) == Vector3.ZERO


def test_random_points_are_seeded_and_spread_by_area():
    def points():
        server, map = server_of(tree := fw.SceneTree(seed=3))
        small, _ = room(tree, 0, 0, 10, 100), room(tree, 10, 0, 100, 100)
        assert small.get_bounds().has_point(server.region_get_random_point(small))
        return [server.map_get_random_point(map) for _ in range(300)]

    assert points() == points() and 15 < sum(each.x < 10 for each in points()) < 45


def test_another_map(tree):
    (server, map), region, agent = server_of(tree), room(tree, 0, 0, 100, 100), agent_at(tree, (5, 5))
    assert map is tree.service(fw.World2D).navigation_map is region.get_navigation_map()
    region.set_navigation_map(other := server.map_create())
    agent.target_position = (90, 90)
    assert not agent.is_target_reachable() and server.map_get_regions(other) == [region]
    agent.set_navigation_map(other)
    assert agent.is_target_reachable() and server.map_get_agents(other) == [agent]
    with pytest.raises(ValueError, match="only an empty map"):
        server.free_rid(other)
    region.set_navigation_map(None), agent.free(), server.free_rid(other)
    with pytest.raises(ValueError, match=r"World2D\.navigation_map"):
        server.map_get_path(other, (0, 0), (1, 1))


def test_a_change_is_announced_once(tree):
    server, map = server_of(tree)
    changes, before = heard(server.map_changed), server.map_get_iteration_id(map)
    elbow(tree), server.map_force_update(map), fw.Driver(tree).step(3)
    assert len(changes) == 1 and server.map_get_iteration_id(map) > before


@pytest.mark.parametrize("bad", [nan, inf])
@pytest.mark.parametrize(
    "use",
    [
        lambda tree, bad: path(tree, (bad, 0), (0, 0)),
        lambda tree, bad: fw.NavigationAgent2D(target_position=(bad, 0)),
        lambda tree, bad: fw.NavigationAgent3D(velocity=(0, bad, 0)),
        lambda tree, bad: fw.NavigationAgent2D(radius=bad),
        lambda tree, bad: fw.NavigationAgent2D(avoidance_priority=bad),
        lambda tree, bad: fw.NavigationLink3D(end_position=(0, 0, bad)),
        lambda tree, bad: fw.NavigationObstacle2D(vertices=[(bad, 0)]),
        lambda tree, bad: fw.NavigationRegion2D(travel_cost=bad),
        lambda tree, bad: fw.NavigationMesh(cell_size=bad),
        lambda tree, bad: fw.NavigationPolygon().add_outline([(0, bad)]),
        lambda tree, bad: fw.AStar2D().add_point(0, (bad, 0)),
        lambda tree, bad: fw.AStar3D().add_point(0, (0, 0, 0), bad),
    ],
)
def test_what_is_not_finite_is_refused(tree, use, bad):
    with pytest.raises(ValueError):
        use(tree, bad)


def test_a_polygon_with_a_missing_vertex_is_named_and_the_rest_works(tree):
    room(tree, 0, 0, 10, 10, name="Broken").navigation_polygon.add_polygon([0, 1, 9])
    room(tree, 20, 0, 30, 10)
    with pytest.raises(ValueError, match=r"Broken.* has vertex 9"):
        path(tree, (0, 0), (1, 1))
    assert arrives(tree, (21, 1), (29, 9))


def test_copies_work_and_freed_nodes_leave_no_cycles(tree):
    def play():
        level = tree.root.add_child(fw.Node2D())
        agent = agent_at(tree, (10, 80), target_position=(120, 190), avoidance_enabled=True)
        for node in *elbow(tree), agent.get_parent():
            node.reparent(level)
        level.add_child(fw.NavigationObstacle2D(vertices=outline(0, 0, 5, 5), radius=2))
        level.add_child(fw.NavigationLink2D(start_position=(5, 5), end_position=(190, 5)))
        tree.step(), agent.get_next_path_position()
        copy = level.duplicate()
        level.free(), tree.root.add_child(copy), tree.step()
        walk(agent := copy.get_child(3).get_child(0))
        assert agent.is_target_reached()
        copy.free()
        assert path(tree, (0, 0), (1, 1)) == []

    play()
    with leaving_no_cycles():
        play()
