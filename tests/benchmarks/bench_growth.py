"""Costs that must not grow with what is around them. Each is taken among few and among many."""

import gc
import random
import time

from PIL import Image

import framework as fw
from tests.benchmarks.everyday import Survivors, frames
from tests.benchmarks.harness import best, workload


class Ticker(fw.Node):
    def _process(self, delta): ...


def crowd(size, kind=fw.Node, parent=None):
    parent = parent or fw.SceneTree().root
    return parent, [parent.add_child(kind()) for _ in range(size)]


def tile_map(side):
    tree, tiles = fw.SceneTree(), fw.TileSet(tile_size=(16, 16))
    tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGBA", (16, 16))))
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles, every_tile_collides=True))
    for index in range(side * side):
        layer.set_cell(divmod(index, side), 0, (0, 0))
    return tree, layer


def time_digging(tree, layer):
    def dig_and_fill():
        layer.erase_cell((5, 10))
        tree.step()
        layer.set_cell((5, 10), 0, (0, 0))
        tree.step()

    return best(dig_and_fill) / 2


def with_shape(body, shape):
    body.add_child(fw.CollisionShape2D(shape=shape))
    return body


@workload(10, 10_000)
def add_deep(size):
    """Adding a node with a hook, running a frame and freeing it, this deep in a tree."""
    tree = fw.SceneTree()
    bottom = tree.root.add_child(Ticker()).get_parent()
    for _ in range(size):
        bottom = bottom.add_child(fw.Node())
    return best(lambda: (bottom.add_child(Ticker()).queue_free(), tree.step()))


@workload(1000, 30_000)
def add_sibling(size):
    """`add_sibling` in the middle of N, and freeing it."""
    _, nodes = crowd(size)
    return best(lambda: nodes[size // 2].add_sibling(fw.Node()).free())


@workload(1000, 30_000)
def first_in_group(size):
    """Adding a node to a group of N, `get_first_node_in_group`, and freeing it."""
    root, nodes = crowd(size)
    for node in nodes:
        node.add_to_group("all")

    def run():
        node = root.add_child(fw.Node())
        node.add_to_group("all")
        assert root.get_tree().get_first_node_in_group("all") is nodes[0]
        node.free()

    return best(run)


@workload(1000, 30_000)
def pause(size):
    """Pausing and unpausing N nodes that have a hook."""
    tree = crowd(size, Ticker)[0].get_tree()
    tree.step()
    return best("tree.paused = True; tree.paused = False", tree=tree)


@workload(200, 20_000)
def sort_rows(size):
    """One `move_child` to a random place among a container's N rows."""
    box, rows = crowd(size, fw.Label, fw.SceneTree().root.add_child(fw.VBoxContainer()))
    choose = random.Random(1).randrange
    return best(lambda: box.move_child(rows[choose(size)], choose(size)))


@workload(200, 20_000)
def remove_row(size):
    """Freeing the first of a container's N rows and adding a last, with the frame that follows."""
    box, _ = crowd(size, lambda: fw.Label(text="item"), fw.SceneTree().root.add_child(fw.VBoxContainer()))
    box.get_tree().step()
    return best(lambda: (box.get_child(0).free(), box.add_child(fw.Label(text="item")), box.get_tree().step()))


@workload(300, 3000)
def dig_far_from_areas(size):
    """Changing a tile, and a frame, far from N areas."""
    tree, layer = tile_map(20)
    for index in range(size):
        tree.root.add_child(with_shape(fw.Area2D(position=(index * 30, -500)), fw.CircleShape2D(radius=8)))
    frames(tree, 3)
    return time_digging(tree, layer)


@workload(100, 1000)
def dig_far_from_crates(size):
    """The same, far from N sleeping crates."""
    tree, layer = tile_map(20)
    floor = with_shape(fw.StaticBody2D(position=(0, -480)), fw.RectangleShape2D(size=(100_000, 20)))
    crates = [with_shape(fw.RigidBody2D(position=(index * 30, -500)), fw.RectangleShape2D()) for index in range(size)]
    for body in floor, *crates:
        tree.root.add_child(body)
    frames(tree, 120)
    spent = time_digging(tree, layer)
    assert all(crate.sleeping for crate in crates)
    return spent


@workload(100, 316)
def used_rect(size):
    """Changing a cell and `get_used_rect`, on a full square map of this width."""
    _, layer = tile_map(size)
    return best(lambda: (layer.erase_cell((5, 10)), layer.get_used_rect(), layer.set_cell((5, 10), 0, (0, 0))))


@workload(100, 1000)
def walled_in_goal(size):
    """Refusing a path to a walled-in cell, on a grid of this width."""
    grid = fw.AStarGrid2D(region=fw.Rect2(0, 0, size, size))
    for index in (0, 1, 2, 3, 5, 6, 7, 8):
        grid.set_point_solid((49 + index % 3, 49 + index // 3))
    return best(lambda: grid.get_id_path((45, 45), (50, 50)))


@workload(5000, 50_000)
def collector_pause(size):
    """The garbage collector's longest pause in a minute of the survivors game, with N live nodes."""
    tree, times = fw.SceneTree(), []
    game = tree.root.add_child(Survivors())
    while tree.get_node_count() < size:
        game.spawn_enemy()
    tree.step()

    def note(phase, _):
        times.append(time.thread_time_ns())

    gc.callbacks.append(note)
    frames(tree, 3600)
    gc.callbacks.remove(note)
    assert game.kills > 1000 and tree.get_node_count() >= size
    return max(end - start for start, end in zip(times[::2], times[1::2], strict=True))
