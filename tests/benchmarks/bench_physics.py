"""Characters, areas, rays, rigid bodies, tile maps and path finding."""

from base64 import b64encode
from itertools import count, product
from pathlib import Path
from shutil import copytree
from struct import pack
from tempfile import TemporaryDirectory

from PIL import Image

import framework as fw
from tests.benchmarks.harness import best, workload
from tests.support.physics import add, box


class Walker(fw.CharacterBody2D):
    direction = 1.0

    def _physics_process(self, delta):
        self.velocity = fw.Vector2(120.0 * self.direction, self.velocity.y + 980.0 * delta)
        self.move_and_slide()
        if self.is_on_wall():
            self.direction = -self.direction


class Player(Walker):
    count = 0

    def _unhandled_input(self, event):
        self.count += 1


class Ticker(fw.Node2D):
    count = 0

    def _process(self, delta):
        self.count += 1


def level(floors, tiles):
    tree = fw.SceneTree()
    for row in range(floors):
        for column in range(tiles):
            add(tree, fw.StaticBody2D(), (32 * column, 128 * row), box(32, 32))
        for column in (0, tiles - 1):
            add(tree, fw.StaticBody2D(), (32 * column, 128 * row - 32), box(32, 32))
    return tree


def add_walker(tree, walker, i, shape=None):
    walker.collision_layer = 2
    return add(tree, walker, (64 + 7 * i % 1400, 128 * (i % 10) - 30), shape or box(16, 24))


def frame_time(tree, warm_up=30):
    fw.Driver(tree).step(warm_up)
    return best(tree.step)


@workload(200)
def characters(size):
    """One tick of boxes that walk under gravity and turn at walls, on ten floors of static boxes."""
    tree = level(10, 48)
    walkers = [add_walker(tree, Walker(), i) for i in range(size)]
    spent = frame_time(tree)
    assert all(walker.is_on_floor() for walker in walkers)
    return spent


@workload(20)
def steps(size):
    """One frame with a character, counter nodes and a key event."""
    tree = level(1, 8)
    player = add_walker(tree, Player(), 0)
    for _ in range(size):
        tree.root.add_child(Ticker())
    events = [fw.InputEventKey(keycode=fw.Key.A, pressed=pressed) for pressed in (True, False)]
    fw.Driver(tree).step(30)

    def two_frames():
        for event in events:
            tree.input.parse_input_event(event)
            tree.input.flush_buffered_events()
            tree.step()

    spent = best(two_frames) / 2
    assert player.count > 0 and player.is_on_floor()
    return spent


@workload(200, 2000)
def capsules_on_slopes(size):
    """One tick of capsules that walk over hills of convex polygons."""
    tree = level(10, 48)
    hill = fw.ConvexPolygonShape2D(points=[(-64, 0), (0, -30), (64, 0)])
    for row in range(10):
        for column in range(1, 12):
            add(tree, fw.StaticBody2D(), (128 * column, 128 * row - 16), hill)
    capsule = fw.CapsuleShape2D(radius=8, height=24)
    walkers = [add_walker(tree, Walker(floor_snap_length=4), i, capsule) for i in range(size)]
    for walker in walkers:
        walker.position -= fw.Vector2(0, 32)
    spent = frame_time(tree, 60)
    assert all(walker.is_on_floor() for walker in walkers)
    return spent


@workload(200, 2000)
def crowd(size):
    """One tick of walkers that collide with each other, twenty to a floor."""
    tree = level(size // 20, 48)
    walkers = [add(tree, Walker(), (64 + 70 * (i % 20), 128 * (i // 20) - 30), box(16, 24)) for i in range(size)]
    spent = frame_time(tree, 60)
    assert all(walker.is_on_floor() for walker in walkers)
    return spent


@workload(1000, 10000)
def still_areas(size):
    """One tick of a character that walks among areas that do not move."""
    tree, entries = level(1, 48), []
    add_walker(tree, Walker(), 0)
    for i in range(size):
        coin = add(tree, fw.Area2D(collision_mask=2), (i % 50 * 30, i // 50 * -30 - 30), fw.CircleShape2D(radius=6))
        coin.body_entered.connect(entries.append)
    spent = frame_time(tree)
    assert entries
    return spent


class Bullet(fw.Area2D):
    collision_layer = 4
    heading = fw.Vector2(200, 0)

    def _physics_process(self, delta):
        self.translate(self.heading, delta)
        if not 0 < self.position.x < 1500:
            self.heading = -self.heading


@workload(1000, 10000)
def moving_areas(size):
    """One tick of round areas that fly through a level and notice its walls."""
    tree, entries = level(10, 48), []
    for i in range(size):
        bullet = add(tree, Bullet(), (10 + i * 37 % 1400, i * 13 % 1200), fw.CircleShape2D(radius=3))
        bullet.body_entered.connect(entries.append)
    spent = frame_time(tree, 3)
    assert entries
    return spent


@workload(50, 500)
def tile_map(size):
    """One tick of twenty walkers, a crate and an area on a square tile map of this width."""
    tree, tiles = fw.SceneTree(), fw.TileSet()
    tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGBA", (16, 16))))
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles, every_tile_collides=True))
    for x, y in product(range(size), repeat=2):
        if y % 8 > 4 or x in (0, 49):
            layer.set_cell((x, y), 0, (0, 0))
    walkers = [add(tree, Walker(collision_layer=2), (64 + 30 * i, 128 * (i % 5) + 60), box(16, 24)) for i in range(20)]
    add(tree, fw.RigidBody2D(can_sleep=False, collision_layer=4), (100, 60), box(16, 16))
    add(tree, fw.Area2D(collision_mask=3), (300, 60), box(60, 60))
    spent = frame_time(tree)
    assert all(walker.is_on_floor() for walker in walkers)
    return spent


@workload(100, 316)
def load_tiled_map(size):
    """Loading a full, square TMX map of this width."""
    with TemporaryDirectory() as folder:
        Image.new("RGBA", (128, 128)).save(Path(folder, "tiles.png"))
        cells, file = ",".join(str(1 + i % 64) for i in range(size * size)), Path(folder, "map.tmx")
        file.write_text(
            f'<map width="{size}" height="{size}" tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>'
            f'<layer><data encoding="csv">{cells}</data></layer></map>'
        )
        assert len(fw.load_tiled_map(file).get_child(0).get_used_cells()) == size * size
        return best(lambda: fw.load_tiled_map(file))


@workload(20, 200)
def load_godot_level(size):
    """Reading a square layer that Godot saved, adding it to a tree, and a first ray."""
    tree, saved = fw.SceneTree(), Path(__file__).parents[1] / "editor" / "saved" / "tiles"
    cells = b"".join(pack("<6h", x, y, 3, (x * 7 + y * y) % 4, 0, 0) for x in range(size) for y in range(size))
    with TemporaryDirectory() as folder:
        copytree(saved, Path(folder, "tiles"))
        Path(folder, "project.godot").touch()
        text = (
            '[gd_scene format=4]\n[ext_resource type="TileSet" path="res://tiles/set.tres" id="1"]\n'
            '[node name="Level" type="TileMapLayer"]\ntile_set = ExtResource("1")\n'
            f'tile_map_data = PackedByteArray("{b64encode(bytes(2) + cells).decode()}")\n'
        )
        names = count()

        def load():
            (file := Path(folder, f"{next(names)}.tscn")).write_text(text)  # a file that is known would not be read
            layer = tree.root.add_child(fw.load_scene(file).instantiate())
            ray = fw.PhysicsRayQueryParameters2D.create((4, -9), (4, 9))
            assert layer.get_world_2d().direct_space_state.intersect_ray(ray)
            layer.free()

        return best(load)


@workload(10, 100)
def paint_terrain(size):
    """`set_cells_terrain_connect` on a square of this width."""
    tiles = fw.load_resource(Path(__file__).parents[1] / "editor" / "saved" / "tiles" / "terrain0.tres")
    layer, cells = fw.TileMapLayer(tile_set=tiles), [divmod(index, size) for index in range(size * size)]
    return best(lambda: layer.clear() or layer.set_cells_terrain_connect(cells, 0, 0))
