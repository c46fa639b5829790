"""Edits and copies of what canvas nodes share, and what is left of a node once it is freed."""

import weakref
from dataclasses import dataclass

import pytest
from PIL import Image

import framework as fw
from tests.canvas.pictures import BLUE, GREEN, RED, at, painting, quarters, solid
from tests.support.garbage import leaving_no_cycles

SPOT = 2, 2


def tile_set_of(texture):
    tiles = fw.TileSet(tile_size=(4, 4))
    tiles.add_source(fw.TileSetAtlasSource(texture=texture))
    return tiles


def tile_layer(texture, **properties):
    layer = fw.TileMapLayer(tile_set=tile_set_of(texture), **properties)
    layer.set_cell((0, 0), 0, (0, 0))
    return layer


USERS = {
    "sprite": lambda texture: fw.Sprite2D(texture=texture, centered=False),
    "animated": lambda texture: fw.AnimatedSprite2D(
        sprite_frames={"default": [texture]}, autoplay="default", position=SPOT
    ),
    "bulk": lambda texture: fw.BulkSprite2D(texture=texture, positions=[SPOT]),
    "polygon": lambda texture: fw.Polygon2D(texture=texture, polygon=[(0, 0), (9, 0), (0, 9)]),
    "line": lambda texture: fw.Line2D(texture=texture, points=[(0, 2), (9, 2)]),
    "drawn": lambda texture: painting(lambda self: self.draw_texture(texture, (0, 0))),
    "tiles": tile_layer,
    "sorted tiles": lambda texture: tile_layer(texture, y_sort_enabled=True),
}


@pytest.mark.parametrize("user", USERS)
def test_editing_a_texture_redraws_what_shows_it(add, driver, user):
    part = fw.AtlasTexture(quarters(), fw.Rect2(0, 0, 4, 4))
    add(USERS[user](part))
    assert at(driver, SPOT) == RED
    part.region = (4, 0, 4, 4)
    assert at(driver, SPOT) == GREEN


def test_a_drawing_follows_only_the_textures_that_it_last_drew(add, driver):
    shown, draws = [fw.GradientTexture2D(), fw.GradientTexture2D()], []
    node = add(painting(lambda self: draws.append(self.draw_texture(shown[0], (0, 0)))))
    driver.step()
    shown.reverse()
    node.queue_redraw()
    driver.step()
    for texture, count in (shown[1], 2), (shown[0], 3):
        texture.width = 8
        driver.step()
        assert len(draws) == count


def test_texture_changed_is_for_another_texture_only():
    sprite, heard = fw.Sprite2D(texture=fw.GradientTexture2D()), []
    sprite.texture_changed.connect(lambda: heard.append(sprite.texture))
    sprite.texture.width, sprite.texture = 8, sprite.texture
    sprite.texture = None
    assert heard == [None]


def test_a_copy_of_an_image_texture_has_pixels_of_its_own(add, driver):
    original = fw.ImageTexture(Image.new("RGB", (4, 4), RED))
    copy, part = original.duplicate(), fw.AtlasTexture(original).duplicate(deep=True)
    for index, texture in enumerate([original, copy, part]):
        add(fw.Sprite2D(texture=texture, position=(2 + 10 * index, 2)))
    driver.screenshot()
    copy.update(Image.new("RGB", (4, 4), GREEN))
    part.atlas.update(Image.new("RGB", (4, 4), BLUE))
    assert at(driver, SPOT, (12, 2), (22, 2)) == [RED, GREEN, BLUE]


def tile_of(tiles):
    return tiles.get_source(0).get_tile_data((0, 0))


@pytest.mark.parametrize(
    ("make", "edit", "read"),
    [
        (fw.Gradient, lambda it: it.set_offset(0, 0.5), lambda it: it.sample(0.6)),
        (lambda: fw.Curve([0, 1]), lambda it: it.set_point_value(0, 3), lambda it: it.sample(0)),
        (lambda: fw.Curve2D([(0, 0), (5, 0)]), lambda it: it.add_point((9, 0)), lambda it: it.get_baked_length()),
        (fw.SpriteFrames, lambda it: it.add_frame("default", solid(RED)), lambda it: it.get_frame_count("default")),
        (
            fw.SpriteFrames,
            lambda it: it.set_animation_speed("default", 9),
            lambda it: it.get_animation_speed("default"),
        ),
        (lambda: tile_set_of(quarters()), lambda it: tile_of(it).set("one_way", True), lambda it: tile_of(it).one_way),
        (fw.CanvasItemMaterial, lambda it: it.set("blend_mode", 1), lambda it: it.blend_mode),
        (lambda: fw.GradientTexture2D(fw.Gradient()), lambda it: it.gradient.set_color(0, "red"), lambda it: it.image),
        (fw.Font.default, lambda it: it.set("resource_name", "Body"), lambda it: (it.resource_name, it.get_height())),
    ],
)
def test_an_edit_of_a_deep_copy_is_announced_once_and_spares_the_original(make, edit, read):
    original, heard = make(), []
    before, copy = read(original), original.duplicate(deep=True)
    original.changed.connect(lambda: heard.append("original"), one_shot=True)
    copy.changed.connect(lambda: heard.append("copy"))
    edit(copy)
    assert heard == ["copy"] and read(original) == before != read(copy)


def test_a_copy_of_a_tile_source_has_tile_data_of_its_own():
    tiles = tile_set_of(quarters())
    tile_of(tiles).set_custom_data("damage", 1)
    tiles.get_source(0).duplicate().get_tile_data((0, 0)).set_custom_data("damage", 2)
    assert tile_of(tiles).get_custom_data("damage") == 1


OTHERS = [
    fw.SubViewport,
    fw.Camera2D,
    fw.CPUParticles2D,
    fw.Parallax2D,
    fw.VisibleOnScreenNotifier2D,
    fw.CanvasLayer,
    fw.CanvasModulate,
]


def test_freed_nodes_that_were_drawn_are_let_go_at_once(add, tree, driver):
    texture, scene = fw.AtlasTexture(quarters()), add(fw.Path2D(curve=[(0, 0), (5, 5)]))
    for node in [fw.PathFollow2D(), *(make(texture) for make in USERS.values()), *(kind() for kind in OTHERS)]:
        scene.add_child(node)
    for _ in range(3):
        scene.position += (1, 0)
        driver.step()
        driver.screenshot()
    driver.step(3)
    kinds, references = [type(each) for each in scene.walk()], [weakref.ref(each) for each in scene.walk()]
    with leaving_no_cycles():
        scene.queue_free()
        del scene, node
        driver.step()
        assert [kind for kind, each in zip(kinds, references, strict=True) if each() is not None] == []
        texture.region = (0, 0, 2, 2)
    assert driver.screenshot().getbbox() is None


def test_a_listener_may_free_nodes_that_have_yet_to_hear_of_a_change_of_visibility():
    parent = fw.Node2D()
    first, second = parent.add_child(fw.Node2D()), parent.add_child(fw.Node2D())
    first.visibility_changed.connect(second.free)
    first.visibility_changed.connect(first.free)
    parent.hide()
    assert parent.get_children() == []


def test_nodes_that_are_equal_and_false_are_drawn_like_any_others(add, driver):
    @dataclass
    class Hud(fw.CanvasLayer):
        def __len__(self):
            return 0

    @dataclass
    class Icon(fw.Sprite2D):
        __len__ = Hud.__len__

    add(fw.Camera2D(position=(900, 900)))
    hud = add(Hud())
    notifier, icons = hud.add_child(fw.VisibleOnScreenNotifier2D()), [hud.add_child(Icon()) for _ in range(2)]
    icons[0].texture, icons[1].texture = solid(RED), solid(GREEN)
    driver.step()
    assert at(driver, SPOT) == GREEN and notifier.is_on_screen()
    icons[1].free()
    assert at(driver, SPOT) == RED


def test_a_node2d_is_made_of_few_classes():
    assert fw.Node2D.__mro__ == (fw.Node2D, fw.CanvasItem, fw.Node, fw.Object, object)
