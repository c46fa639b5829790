"""Navigation. godot/navigation.gd is the same work in Godot."""

import time
from itertools import cycle, product

from PIL import Image

import framework as fw
from framework import Vector2, Vector3
from tests.benchmarks.harness import best, workload


def is_wall(x, y):
    return x % 4 == 2 and (y + x) % 7 < 5


def spot(number, side):
    """The middle of a cell that is no wall."""
    return Vector2(number * 7 % (side // 4) * 4 + 0.5, number * 13 % side + 0.5) * 32


def maze(side):
    mesh = fw.NavigationPolygon(vertices=[(x * 32, y * 32) for y in range(side + 1) for x in range(side + 1)])
    firsts = (x + y * (side + 1) for y, x in product(range(side), repeat=2) if not is_wall(x, y))
    mesh.polygons = [(at, at + 1, at + side + 2, at + side + 1) for at in firsts]
    tree = fw.SceneTree()
    tree.root.add_child(fw.NavigationRegion2D(navigation_polygon=mesh))
    return tree


@workload(12, 60)
def nav_paths(side):
    """20 paths between scattered points of a square mesh with walls."""
    server = maze(side).service(fw.NavigationServer2D)
    map, ends = server.get_maps()[0], [(spot(at, side), spot(at * 5 + 3, side)) for at in range(20)]
    return best(lambda: [server.map_get_path(map, start, end) for start, end in ends])


class Chaser(fw.Node2D):
    def _physics_process(self, delta):
        self.ticks += 1
        if self.ticks % self.period == 0:
            self.agent.target_position = self.prey.global_position
        if not self.agent.is_navigation_finished():
            self.position += self.global_position.direction_to(self.agent.get_next_path_position()) * 5 * delta


class Prey(fw.Node2D):
    def _physics_process(self, delta):
        self.position = self.position.with_y((self.position.y + 50 * delta) % 700)


def chase(count, period):
    tree = maze(24)
    prey = tree.root.add_child(Prey(position=(750, 16)))
    for number in range(count):
        chaser = tree.root.add_child(Chaser(position=spot(number, 24)))
        chaser.agent = chaser.add_child(fw.NavigationAgent2D())
        chaser.prey, chaser.ticks, chaser.period = prey, number, period
    for _ in range(period):
        tree.step()
    return best(lambda: [tree.step() for _ in range(period)]) / period


@workload(20, 200)
def nav_chase(count):
    """A frame of agents that ask for a new path to a moving target in every tick."""
    return chase(count, 1)


@workload(20, 500)
def nav_follow(count):
    """The same, with a new path twice a second."""
    return chase(count, 30)


class Dodger(fw.Node2D):
    def _physics_process(self, delta):
        self.agent.velocity = self.position.direction_to(self.goal) * 60

    def move(self, safe):
        self.position += safe / 60


@workload(50, 1000)
def nav_crowd(count):
    """The mean of 120 frames in which two crowds walk through each other."""
    tree = fw.SceneTree()
    for number in range(count):
        dodger = tree.root.add_child(Dodger(position=(number % 20 * 40 + number * 7 % 11, number // 20 * 40)))
        dodger.goal = dodger.position + Vector2(900 if number % 2 else -900, 50)
        dodger.agent = dodger.add_child(fw.NavigationAgent2D(avoidance_enabled=True, target_position=dodger.goal))
        dodger.agent.velocity_computed.connect(dodger.move)
    start = time.thread_time_ns()
    for _ in range(120):
        tree.step()
    return (time.thread_time_ns() - start) / 120


def graph_of(side):
    graph = fw.AStar2D()
    for y in range(side):
        for x in range(side):
            if not is_wall(x, y):
                graph.add_point(x + y * side, Vector2(x, y))
                if x and not is_wall(x - 1, y):
                    graph.connect_points(x + y * side, x - 1 + y * side)
                if y and not is_wall(x, y - 1):
                    graph.connect_points(x + y * side, x + (y - 1) * side)
    return graph


@workload(20, 100)
def astar_points(side):
    """A path from corner to corner of an AStar2D that is a square with walls."""
    graph = graph_of(side)
    return best(lambda: graph.get_point_path(0, side * side - 1))


@workload(20, 100)
def astar_build(side):
    """Making that graph."""
    return best(lambda: graph_of(side))


def tile_floor(tree, side):
    square = fw.NavigationPolygon(vertices=[(-8, -8), (8, -8), (8, 8), (-8, 8)], polygons=[(0, 1, 2, 3)])
    source = fw.TileSetAtlasSource(texture=fw.Texture2D(Image.new("RGBA", (16, 16))))
    layer = fw.TileMapLayer(tile_set=fw.TileSet(sources=[source]))
    source.get_tile_data((0, 0)).set_navigation_polygon(0, square)
    for y in range(side):
        for x in range(side):
            if not is_wall(x, y):
                layer.set_cell((x, y), 0, (0, 0))
    return tree.root.add_child(layer)


def cross_tiles(tree):
    server = tree.service(fw.NavigationServer2D)
    tree.step()
    assert server.map_get_path(server.get_maps()[0], Vector2(8, 8), Vector2(312, 312))[-1] == (312, 312)


@workload(20, 60)
def nav_tiles_build(side):
    """Filling a square layer with walkable tiles, the first path over 20 cells of it, and freeing it."""
    tree = fw.SceneTree()

    def build():
        layer = tile_floor(tree, side)
        cross_tiles(tree)
        layer.free()

    return best(build)


@workload(20, 60)
def nav_tiles_edit(side):
    """Changing one cell of that layer, and finding the path again."""
    tree, sources = fw.SceneTree(), cycle((-1, 0))
    layer = tile_floor(tree, side)
    cross_tiles(tree)
    return best(lambda: (layer.set_cell((9, 9), next(sources), (0, 0)), cross_tiles(tree)))


@workload(3, 15)
def nav_bake_2d(side):
    """Baking a floor with a square of turned boxes on it."""
    corners = [Vector2(x, y) * side * 100 for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
    region = fw.SceneTree().root.add_child(
        fw.NavigationRegion2D(navigation_polygon=fw.NavigationPolygon(outlines=[corners]))
    )
    for y, x in product(range(side), repeat=2):
        body = region.add_child(fw.StaticBody2D(position=(x * 100 + 50, y * 100 + 50), rotation=x + y * 0.3))
        body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(40, 20))))
    return best(lambda: region.bake_navigation_polygon(False))


@workload(3, 12)
def nav_bake_3d(side):
    """The same in 3D, with a box for each 8 metres."""
    region = fw.SceneTree().root.add_child(fw.NavigationRegion3D(navigation_mesh=fw.NavigationMesh()))
    boxes = [
        (Vector3(x * 8 + 4, 1, z * 8 + 4), x + z * 0.3, Vector3(3, 2, 1)) for z, x in product(range(side), repeat=2)
    ]
    for position, angle, size in (Vector3(side * 4, -0.5, side * 4), 0, Vector3(side * 8, 1, side * 8)), *boxes:
        body = region.add_child(fw.StaticBody3D(position=position, rotation=(0, angle, 0)))
        body.add_child(fw.CollisionShape3D(shape=fw.BoxShape3D(size=size)))
    return best(lambda: region.bake_navigation_mesh(False))
