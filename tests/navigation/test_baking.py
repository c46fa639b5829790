from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

import framework as fw
from framework import Vector3
from tests.navigation.levels import arrives, length, outline, path, server_of
from tests.support.ui import heard


@pytest.fixture
def tree():
    return fw.SceneTree(seed=1)


def yard(tree, **settings):
    polygon = fw.NavigationPolygon(outlines=[outline(0, 0, 200, 200)], **settings)
    return tree.root.add_child(fw.NavigationRegion2D(navigation_polygon=polygon))


def clearance(region, point=(100, 100)):
    region.bake_navigation_polygon(False)
    server, map = server_of(region.get_tree())
    return server.map_get_closest_point(map, point).distance_to(point)


def body_with(owner, **properties):
    body = fw.StaticBody2D(position=(100, 100), **properties)
    body.add_child(owner)
    return body


def crate(**properties):
    return body_with(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(40, 40))), **properties)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (crate, 30),
        (lambda: body_with(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=20))), 29.3),
        (lambda: body_with(fw.CollisionPolygon2D(polygon=outline(-5, -5, 5, 5))), 15),
        (lambda: body_with(fw.CollisionPolygon2D(polygon=outline(-5, -5, 5, 5), disabled=True)), 0),
        (lambda: fw.Polygon2D(polygon=outline(90, 90, 110, 110)), 20),
        (lambda: fw.NavigationObstacle2D(vertices=outline(90, 90, 110, 110)), 0),
        (lambda: fw.NavigationObstacle2D(vertices=outline(90, 90, 110, 110), affect_navigation_mesh=True), 20),
        (
            lambda: fw.NavigationObstacle2D(
                position=(100, 100), radius=20, affect_navigation_mesh=True, carve_navigation_mesh=True
            ),
            19.3,
        ),
    ],
)
def test_what_is_in_the_way_in_2d(tree, make, expected):
    (region := yard(tree)).add_child(make())
    assert clearance(region) == pytest.approx(expected, abs=0.1)


def test_settings_choose_the_nodes(tree):
    region = yard(tree, source_geometry_group_name="walls")
    tree.root.add_child(crate(collision_layer=2)).add_to_group("walls")
    assert clearance(region) == 0
    region.navigation_polygon.source_geometry_mode = fw.SourceGeometryMode.GROUPS_EXPLICIT
    assert clearance(region) == 30
    region.navigation_polygon.parsed_collision_mask = 1
    assert clearance(region) == 0


def test_baking_is_done_at_once_and_announced_in_the_next_frame(tree):
    finished = heard((region := yard(tree)).bake_finished)
    region.bake_navigation_polygon()
    assert arrives(tree, (20, 20), (180, 180)) and region.is_baking() and not finished
    tree.step()
    assert len(finished) == 1 and not region.is_baking()
    region.bake_navigation_polygon(), region.free(), tree.step()
    assert len(finished) == 1


def test_an_outline_inside_another_is_a_hole(tree):
    (region := yard(tree)).navigation_polygon.add_outline(outline(50, 50, 150, 150))
    region.navigation_polygon.make_polygons_from_outlines()
    assert length(path(tree, (50, 100), (150, 100))) == 200


def test_chunks_with_a_border_fit_together(tree):
    (server, _), source, calls = server_of(tree), fw.NavigationMeshSourceGeometryData2D(), []
    (level := tree.root.add_child(fw.Node2D())).add_child(crate())
    server.parse_source_geometry_data(fw.NavigationPolygon(), source, level)
    source.add_traversable_outline(outline(0, 0, 200, 200))
    for x, y in product((0, 100), repeat=2):
        chunk = fw.NavigationPolygon(baking_rect=fw.Rect2(x, y, 100, 100).grow(50), border_size=50)
        server.bake_from_source_geometry_data_async(chunk, source, lambda: calls.append(1))
        region = tree.root.add_child(fw.NavigationRegion2D(navigation_polygon=chunk, use_edge_connections=False))
        assert region.get_bounds().size == (90, 90)
    assert length(path(tree, (70, 100), (130, 100))) == pytest.approx(120) and not calls
    tree.step()
    assert len(calls) == 4


def test_outlines_can_be_added_in_batches(tree):
    source, mesh = fw.NavigationMeshSourceGeometryData2D(), fw.NavigationPolygon()
    source.append_traversable_outlines([outline(0, 0, 100, 100), outline(100, 0, 200, 100)])
    source.append_obstruction_outlines([outline(150, 0, 160, 100)])
    server_of(tree)[0].bake_from_source_geometry_data(mesh, source)
    tree.root.add_child(fw.NavigationRegion2D(navigation_polygon=mesh))
    assert path(tree, (0, 0), (150, 0)) == [(10, 10), (140, 10)]


def box(region, position, size, rotation=(0, 0, 0)):
    region.add_child(fw.MeshInstance3D(mesh=fw.BoxMesh(size=size), position=position, rotation=rotation))


def ground(tree, **settings):
    region = tree.root.add_child(fw.NavigationRegion3D(navigation_mesh=fw.NavigationMesh(**settings)))
    box(region, (0, -0.5, 0), (16, 1, 16))
    return region


def gets_to(region, end):
    region.bake_navigation_mesh(False)
    return path(region.get_tree(), (-7, 0, 0), end)[-1].distance_to(end) < 0.6


@pytest.mark.parametrize(("rise", "expected"), [(0.25, True), (0.75, False)])
def test_steps_are_climbed_up_to_a_height(tree, rise, expected):
    region = ground(tree)
    for step in range(4):
        box(region, (4 + step * 0.5, rise * (step + 0.5), 0), (8 - step, rise, 4))
    assert gets_to(region, (6, rise * 4, 0)) == expected


@pytest.mark.parametrize(("limit", "expected"), [(45, True), (20, False)])
def test_a_ramp_leads_to_a_floor_above_another(tree, limit, expected):
    region = ground(tree, agent_max_slope=limit)
    box(region, (5, 2.9, 0), (6, 0.2, 6)), box(region, (-1, 1.4, 0), (6.8, 0.2, 3), (0, 0, 0.46))
    assert gets_to(region, (6, 3, 0)) == expected and gets_to(region, (6, 0, 0))


@pytest.mark.parametrize(("width", "height", "expected"), [(1.5, 2, True), (0.75, 2, False), (1.5, 1, False)])
def test_a_door_must_be_wide_and_high_enough(tree, width, height, expected):
    region = ground(tree)
    for side in -1, 1:
        box(region, (0, 2, side * (4 + width / 2)), (0.5, 4, 8))
    box(region, (0, height + 1, 0), (0.5, 2, 4))
    assert gets_to(region, (7, 0, 0)) == expected


def test_there_is_no_floor_inside_a_solid_or_an_obstacle(tree):
    (server, map), region = server_of(tree, fw.NavigationServer3D), ground(tree)
    box(region, (4, 2, 4), (4, 5, 4))
    region.add_child(fw.NavigationObstacle3D(position=(-4, 0, -4), radius=2, affect_navigation_mesh=True))
    region.bake_navigation_mesh(False)
    assert all(server.map_get_closest_point(map, each).distance_to(each) > 2 for each in ((4, 0, 4), (-4, 0, -4)))


def test_voxels(tree):
    cells = np.zeros((8, 3, 4), int)
    cells[:, 0], cells[4:, 1], cells[6:, 2] = 1, 1, 1
    region = tree.root.add_child(fw.NavigationRegion3D(navigation_mesh=fw.NavigationMesh(agent_max_climb=1)))
    region.add_child(fw.StaticBody3D()).add_child(fw.CollisionShape3D(shape=fw.VoxelShape3D(cells=cells)))
    assert gets_to(region, (7, 3, 2))


@pytest.mark.parametrize("seed", range(3))
def test_paths_among_scattered_boxes_keep_to_the_mesh_and_out_of_the_boxes(tree, seed):
    (server, map), region, shake = server_of(tree, fw.NavigationServer3D), ground(tree), Random(seed).uniform
    for _ in range(10):
        box(region, (shake(-7, 7), 1, shake(-7, 7)), (shake(0.3, 3), 2, shake(0.3, 3)), (0, shake(0, 3), 0))
    region.bake_navigation_mesh(False)
    for _ in range(10):
        points = path(tree, server.map_get_random_point(map), server.map_get_random_point(map))
        for point in (a.lerp(b, 0.5) for a, b in pairwise(points)):
            assert server.map_get_closest_point(map, point).distance_to(point) < 0.01
            boxes = ((each.to_local(point).abs(), each.mesh.size / 2) for each in region.get_children())
            assert not any(at.x < half.x and at.y < half.y and at.z < half.z for at, half in boxes)


@pytest.mark.parametrize("seed", range(35, 39))
def test_straightening_the_edges_splits_no_floor(tree, seed):
    region, shake = ground(tree, agent_radius=0.25, agent_max_climb=0.5), Random(seed).uniform
    for _ in range(14):
        size, turn = (shake(1, 5), shake(0.2, 3), shake(1, 5)), (shake(0, 0.7), shake(0, 3), 0)
        box(region, (shake(-6, 6), shake(-0.5, 1.5), shake(-6, 6)), size, turn)

    def count_islands(error):
        region.navigation_mesh.edge_max_error, islands = error, []
        region.bake_navigation_mesh(False)
        for polygon in region.navigation_mesh.polygons:
            edges = {frozenset(each) for each in pairwise((*polygon, polygon[0]))}
            islands = [edges.union(*(each for each in islands if each & edges)), *filter(edges.isdisjoint, islands)]
        return len(islands)

    assert count_islands(1.3) == count_islands(0)


def test_baking_from_triangles_and_meshes(tree):
    (server, _), source = server_of(tree, fw.NavigationServer3D), fw.NavigationMeshSourceGeometryData3D()
    source.add_faces([(0, 0, 0), (8, 0, 0), (0, 0, 8)])
    source.add_mesh(fw.PlaneMesh(size=(8, 8)), fw.Transform3D.IDENTITY.translated(Vector3(-4, 0, 4)))
    server.bake_from_source_geometry_data(mesh := fw.NavigationMesh(), source)
    tree.root.add_child(fw.NavigationRegion3D(navigation_mesh=mesh))
    assert source.get_bounds().size == (16, 0, 8) and arrives(tree, (-7, 0.5, 7), (2, 0.5, 2))
    mesh.create_from_mesh(fw.PlaneMesh(size=(4, 4)))
    assert path(tree, (-7, 0, -7), (7, 0, 7))[-1] == (2, 0, 2)


def test_nothing_bakes_to_nothing_and_too_much_is_refused(tree):
    region = tree.root.add_child(fw.NavigationRegion3D())
    with pytest.raises(RuntimeError, match="nothing to bake"):
        region.bake_navigation_mesh()
    region.navigation_mesh = fw.NavigationMesh()
    for size in (0.1, 0.1, 0.1), (0, 0, 0):
        box(region, (0, 0, 0), size), region.bake_navigation_mesh(False)
        assert region.navigation_mesh.get_polygon_count() == 0
    box(region, (0, 0, 0), (5000, 1, 5000))
    with pytest.raises(ValueError, match="raise cell_size"):
        region.bake_navigation_mesh()
