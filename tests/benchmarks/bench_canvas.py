"""Frames that are drawn in a real window. Set GALLIUM_NOOP=1 to leave out a software rasteriser's work."""

import os
import random
from contextlib import closing

from PIL import Image

import framework as fw
from framework.platform.pacing import Unpaced
from framework.platform.runner import Runner
from tests.benchmarks.harness import best, workload
from tests.support.display import Display

SIZE = 640, 480


def frame_time(tree, each_frame=lambda: None, delta=1 / 60, warm_up=20):
    """Of polling, stepping, drawing and flipping, in a window on a private display."""
    runner, times = Runner(tree), []
    tree.root.vsync, runner.pacing, runner.max_frames = False, Unpaced(), 0

    def frame():
        runner.window.native.drain()
        runner.window.poll()
        each_frame()
        tree.step(delta)
        runner.window.draw()

    def measure():
        for _ in range(warm_up):
            frame()
        times.append(best(frame))

    runner.started.connect(measure)
    with closing(Display()) as display:
        os.environ.update(display.environment)
        runner.run()
    return times[0]


def dot(color="white", side=2):
    return fw.Texture2D(Image.new("RGBA", (side, side), color))


def place(index):
    return 10 + 6 * (index % 100), 10 + 0.04 * index


class Mover(fw.Sprite2D):
    velocity = fw.Vector2(0.3, 0.2)

    def _process(self, delta):
        self.translate(self.velocity, delta)


def crowd(size, kind=fw.Sprite2D, textures=None, **properties):
    tree, textures = fw.SceneTree(SIZE), textures or [dot()]
    parent = tree.root.add_child(fw.Node2D(**properties))
    for index in range(size):
        parent.add_child(kind(texture=textures[index % len(textures)], position=place(index)))
    return tree, parent


@workload(10_000)
def sprites(size):
    """Sprite nodes that each move with `translate` in `_process`."""
    tree, parent = crowd(size, Mover)
    time = frame_time(tree)
    assert parent.get_child(0).position.x > 10
    return time


@workload(10_000, 100_000)
def sprites_bulk(size):
    """The same sprites in one BulkSprite2D, moved with numpy."""
    import numpy as np

    class Swarm(fw.BulkSprite2D):
        velocities = np.full((size, 2), (0.3, 0.2), np.float32)

        def _process(self, delta):
            self.positions += self.velocities * delta

    tree = fw.SceneTree(SIZE)
    swarm = tree.root.add_child(Swarm(texture=dot(), positions=[place(index) for index in range(size)]))
    time = frame_time(tree)
    assert swarm.positions[0, 0] > 10
    return time


@workload(1000, 10_000)
def sprites_still(size):
    """Sprite nodes that do not change."""
    return frame_time(crowd(size)[0])


@workload(1000, 10_000)
def sprites_interpolated(size):
    """Sprites that move in 60 Hz ticks, drawn at 144 Hz."""

    class Ticking(fw.Sprite2D):
        velocity, _physics_process = Mover.velocity, Mover._process

    return frame_time(crowd(size, Ticking)[0], delta=1 / 144)


@workload(1000, 10_000, 100_000)
def sprites_spawning(size, **properties):
    """One spawn and one free each frame among still sprites."""
    tree, parent = crowd(size, **properties)
    nodes, chance = parent.get_children(), random.Random(0)

    def replace_one():
        index, position = chance.randrange(size), place(chance.randrange(size))
        old, nodes[index] = nodes[index], parent.add_child(fw.Sprite2D(texture=nodes[0].texture, position=position))
        old.queue_free()

    time = frame_time(tree, replace_one)
    assert parent.get_child_count() == size
    return time


@workload(1000, 10_000, 100_000)
def sprites_spawning_y_sorted(size):
    """The same below a node that sorts by y."""
    return sprites_spawning(size, y_sort_enabled=True)


@workload(1000, 10_000, 100_000)
def sprites_reordering(size):
    """One `move_child` each frame among still sprites."""
    tree, parent = crowd(size)
    nodes, chance = parent.get_children(), random.Random(0)
    return frame_time(tree, lambda: parent.move_child(chance.choice(nodes), size // 2))


@workload(1000, 10_000, 100_000)
def sprites_one_walker(size):
    """One sprite that walks past still ones, below a node that sorts by y."""
    tree, parent = crowd(size, y_sort_enabled=True)
    parent.add_child(Mover(texture=dot(), position=place(0), velocity=fw.Vector2(0, 6)))
    return frame_time(tree)


@workload(5000, 50_000)
def sprites_carried(size):
    """A parent that moves and turns, with this many children."""
    tree, parent = crowd(size)
    return frame_time(tree, lambda: (parent.translate(Mover.velocity), parent.rotate(0.01)))


@workload(500, 5000)
def sprites_deep(size):
    """A chain of sprites this deep, whose top moves."""
    tree, texture = fw.SceneTree(SIZE), dot()
    top = last = tree.root.add_child(fw.Node2D())
    for _ in range(size):
        last = last.add_child(fw.Sprite2D(texture=texture, position=(0.1, 0.05)))
    return frame_time(tree, lambda: top.translate(Mover.velocity))


@workload(100, 1000)
def sprites_textures(size):
    """10,000 moving sprites that take turns among this many 32 x 32 textures."""
    return frame_time(crowd(10_000, Mover, [dot((index % 256, 0, 0), 32) for index in range(size)])[0])


@workload(1000, 10_000)
def sprites_y_sorted(size):
    """Sprites that pass each other at random speeds below a node that sorts by y."""
    tree, parent = crowd(size, Mover, y_sort_enabled=True)
    chance = random.Random(0)
    for node in parent.get_children():
        node.velocity = fw.Vector2(0, chance.uniform(-30, 30))
    return frame_time(tree)


@workload(1000, 10_000)
def sprites_animated(size):
    """AnimatedSprite2D nodes at 12 frames a second, out of step."""
    tree, frames = fw.SceneTree(SIZE), fw.SpriteFrames({"default": dot(side=8).split(4)}, speed=12)
    for index in range(size):
        node = tree.root.add_child(fw.AnimatedSprite2D(sprite_frames=frames, autoplay="default", position=place(index)))
        node.frame_progress = index % 5 / 5
    return frame_time(tree)


@workload(100, 1000)
def sprites_labels(size):
    """Labels whose text changes in every frame."""
    tree = fw.SceneTree(SIZE)
    labels = [tree.root.add_child(fw.Label(position=place(index))) for index in range(size)]

    def change():
        for index, label in enumerate(labels):
            label.text = f"Score {tree.frames + index}"

    return frame_time(tree, change)


@workload(2000, 20_000)
def sprites_clipped_list(size):
    """Rows of text that scroll through a clipping parent."""
    tree = fw.SceneTree(SIZE)
    rows = tree.root.add_child(fw.Control(size=(300, 400), clip_contents=True)).add_child(fw.Control())
    for index in range(size):
        rows.add_child(fw.Label(text=f"This is row {index}", position=(0, 24 * index)))
    return frame_time(tree, lambda: rows.set("position", (0, -(tree.frames * 3 % 9000))))


@workload(50, 500)
def sprites_tile_map(size):
    """A camera that circles over a full square map of this many cells a side."""
    tree, tiles = fw.SceneTree(SIZE), fw.TileSet(tile_size=(32, 32))
    tiles.add_source(fw.TileSetAtlasSource(texture=dot(side=128)))
    layer, camera = tree.root.add_child(fw.TileMapLayer(tile_set=tiles)), tree.root.add_child(fw.Camera2D())
    for x in range(size):
        for y in range(size):
            layer.set_cell((x, y), 0, (x % 4, y % 4))
    middle = fw.Vector2.ONE * 16 * size
    return frame_time(tree, lambda: camera.set("position", middle + fw.Vector2.from_angle(tree.time) * 300))


@workload(1000, 10_000)
def sprites_particles(size):
    """One emitter with this many living particles, with a colour ramp and a scale curve."""
    tree = fw.SceneTree(SIZE)
    ramps = {"color_ramp": ["yellow", "red"], "scale_amount_curve": [4, 0]}
    emitter = tree.root.add_child(fw.CPUParticles2D(amount=size, preprocess=1, initial_velocity_max=200, **ramps))
    time = frame_time(tree)
    assert emitter.get_particle_count() > 0.9 * size
    return time


@workload(1000, 10_000)
def notifiers(size):
    """Moving nodes that each have a VisibleOnScreenNotifier2D, with no window."""
    tree, parent = crowd(size, Mover)
    watched = [node.add_child(fw.VisibleOnScreenNotifier2D()) for node in parent.get_children()]
    time = best(tree.step)
    assert watched[0].is_on_screen()
    return time


@workload(100)
def tile_lookup(size):
    """`get_cell_source_id(local_to_map(point))` on a full square map."""
    layer = fw.TileMapLayer()
    for index in range(size * size):
        layer.set_cell(divmod(index, size), 0, (0, 0))
    layer.tile_set = fw.TileSet()
    return best("layer.get_cell_source_id(layer.local_to_map(point))", layer=layer, point=fw.Vector2(70, 90))
