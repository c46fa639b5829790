"""Small levels for the navigation tests."""

from itertools import pairwise

import framework as fw


def outline(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def room(tree, left, top, right, bottom, **properties):
    polygon = fw.NavigationPolygon(vertices=outline(left, top, right, bottom), polygons=[(0, 1, 2, 3)])
    return tree.root.add_child(fw.NavigationRegion2D(navigation_polygon=polygon, **properties))


def elbow(tree):
    """Three rooms, with the inner corner at (100, 100)."""
    return room(tree, 0, 0, 100, 100), room(tree, 100, 0, 200, 100), room(tree, 100, 100, 200, 200)


def deck(tree, left, near, right, far, y=0.0):
    mesh = fw.NavigationMesh(vertices=[(x, y, z) for x, z in outline(left, near, right, far)], polygons=[(0, 1, 2, 3)])
    return tree.root.add_child(fw.NavigationRegion3D(navigation_mesh=mesh))


def server_of(tree, kind=fw.NavigationServer2D):
    """With its first map."""
    server = tree.service(kind)
    return server, server.get_maps()[0]


def path(tree, start, end, **options):
    server, map = server_of(tree, fw.NavigationServer2D if len(start) == 2 else fw.NavigationServer3D)
    return server.map_get_path(map, start, end, **options)


def arrives(tree, start, end, **options):
    return any(last.distance_to(end) < 1e-6 for last in path(tree, start, end, **options)[-1:])


def length(points):
    return sum(a.distance_to(b) for a, b in pairwise(points))


def agent_at(tree, position, **properties):
    body, agent = (fw.Node2D, fw.NavigationAgent2D) if len(position) == 2 else (fw.Node3D, fw.NavigationAgent3D)
    return tree.root.add_child(body(position=position)).add_child(agent(**properties))


def walk(agent, speed=5, ticks=200):
    body = agent.get_parent()
    for _ in range(ticks):
        if agent.is_navigation_finished():
            break
        body.position = body.position.move_toward(agent.get_next_path_position(), speed)
