from math import pi

import numpy as np
import pytest
from PIL import Image

import framework as fw
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, bounds, quarters, solid, square

CORNERS = (17, 17), (22, 17), (17, 22), (22, 22)


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({}, [RED, GREEN, BLUE, WHITE]),
        ({"flip_h": True}, [GREEN, RED, WHITE, BLUE]),
        ({"flip_v": True}, [BLUE, WHITE, RED, GREEN]),
        ({"rotation": pi / 2}, [BLUE, RED, WHITE, GREEN]),
        ({"scale": (-1, 1)}, [GREEN, RED, WHITE, BLUE]),
        ({"centered": False}, [BLACK, BLACK, BLACK, RED]),
        ({"offset": (4, 0)}, [BLACK, RED, BLACK, BLUE]),
        ({"hframes": 2, "vframes": 2, "frame": 2, "scale": (9, 9)}, [BLUE] * 4),
        ({"region_enabled": True, "region_rect": (4, 0, 4, 8), "scale": (3, 1)}, [GREEN, GREEN, WHITE, WHITE]),
        ({"region_enabled": True, "region_rect": (4, 0, 80, 80)}, [BLUE, WHITE, RED, GREEN]),
    ],
)
def test_a_sprite_shows_its_texture(add, driver, properties, expected):
    sprite = add(fw.Sprite2D(texture=quarters(), position=(20, 20)))
    driver.screenshot()
    for name, value in properties.items():
        sprite.set(name, value)
    assert at(driver, *CORNERS) == expected


def test_filtering_is_linear_unless_the_node_an_ancestor_or_the_root_says_otherwise(add, tree, driver):
    parent = add(fw.Node2D())
    sprite = parent.add_child(fw.Sprite2D(texture=quarters(1), position=(40.3, 40), scale=(20, 20)))

    def is_crisp():
        return len(driver.screenshot().getcolors(10_000)) == 5

    assert not is_crisp()
    tree.root.pixel_art = True
    assert is_crisp()
    parent.texture_filter = fw.TextureFilter.LINEAR
    assert not is_crisp()
    sprite.texture_filter = fw.TextureFilter.NEAREST
    assert is_crisp()


def test_pixel_art_of_odd_size_keeps_every_texel(add, tree, driver):
    tree.root.pixel_art = True
    image = Image.fromarray(np.random.default_rng(0).integers(1, 256, (5, 7, 3), np.uint8))
    add(fw.Sprite2D(texture=image, position=(20, 20)))
    assert driver.screenshot().crop(bounds(driver)).tobytes() == image.tobytes()


@pytest.mark.parametrize("zoom", [1, 1.28, 2.5, 3])
def test_pixel_art_sprites_side_by_side_leave_no_gap(add, tree, driver, zoom):
    tree.root.pixel_art = True
    for x in range(-60, 70, 10):
        for y in range(-50, 60, 10):
            add(square(RED, (x, y)))
    camera = add(fw.Camera2D(zoom=(zoom, zoom)))
    for shift in (0, 0.3, 0.5, 0.501, 1.7):
        camera.position = (shift, shift)
        assert driver.screenshot().getcolors() == [(8000, RED)]


def test_clear_pixels_do_not_bleed_their_colour(add, driver):
    image = Image.new("RGBA", (2, 1), (0, 255, 0, 0))
    image.putpixel((0, 0), RED)
    add(fw.Sprite2D(texture=image, position=(50, 40), scale=(20, 20)))
    assert np.asarray(driver.screenshot())[..., 1].max() == 0


def test_many_textures_of_any_size_each_show_their_own_pixels(add, driver):
    sides = [3, 40, 300, 700, 1024, 1500, 17, 600, 90, 1]
    for index, side in enumerate(sides * 2):
        add(fw.Sprite2D(texture=solid((index, 9, 9), side), position=(5 * index + 2, 2), scale=(4 / side, 4 / side)))
    assert at(driver, *[(5 * index + 2, 2) for index in range(20)]) == [(index, 9, 9) for index in range(20)]


def test_a_sprite_that_moves_after_a_long_rest_is_seen_to(add, driver):
    sprite = add(square(RED))
    for x in (30, 60):
        sprite.translate(fw.Vector2(x - sprite.position.x, 0))
        assert {bounds(driver) for _ in range(20)} == {(x - 5, 15, x + 5, 25)}


def test_an_image_texture_updates_wherever_it_is_drawn(add, driver):
    texture = fw.ImageTexture.create_from_image(Image.new("RGB", (8, 8), RED))
    add(fw.Sprite2D(texture=texture.split(2)[1], position=(20, 20)))
    assert at(driver, (20, 20)) == RED
    texture.update(Image.new("RGB", (8, 8), BLUE))
    assert at(driver, (20, 20)) == BLUE
    with pytest.raises(ValueError, match="must be"):
        texture.update(Image.new("RGB", (9, 8)))


def test_a_sub_viewport_is_drawn_only_through_its_texture(add, driver):
    viewport = add(fw.SubViewport(size=(20, 20), clear_color=fw.Color.BLUE))
    inner = viewport.add_child(square(RED, (5, 5)))
    assert bounds(driver) is None
    add(square(GREEN, (55, 55)))
    add(fw.Sprite2D(texture=fw.ViewportTexture(viewport), position=(50, 50)))
    assert at(driver, (45, 45), (55, 55), (5, 5)) == [RED, BLUE, BLACK]
    viewport.transparent_bg, inner.position = True, (15, 5)
    assert at(driver, (55, 45), (55, 55)) == [RED, GREEN]
    viewport.size = (40, 40)
    assert at(driver, (45, 35)) == RED
    viewport.free()
    assert bounds(driver) == (50, 50, 60, 60)


@pytest.fixture
def animated(add):
    frames = fw.SpriteFrames()
    for name in "ab":
        frames.add_animation(name, speed=25, loop=name == "a")
        for color in (RED, GREEN, BLUE):
            frames.add_frame(name, solid(color), 2 if color == GREEN else 1)
    return add(fw.AnimatedSprite2D(sprite_frames=frames, position=(20, 20)))


def test_frames_last_their_duration_forwards_and_backwards(animated, driver):
    events = []
    animated.animation_looped.connect(lambda: events.append("looped"))
    animated.animation_finished.connect(lambda: events.append("finished"))
    cases = [
        (lambda: animated.play("a"), "0011111220001", ["looped"], True),
        (lambda: animated.play("b"), "0011111222222", ["finished"], False),
        (lambda: animated.play("b"), "0011111222222", ["finished"], False),
        (lambda: animated.play_backwards("a"), "2211111002221", ["looped"], True),
        (lambda: animated.set("animation", "b"), "2211111000000", ["finished"], False),
        (animated.stop, "0000000000000", [], False),
    ]
    for act, frames, signals, is_playing in cases:
        events.clear()
        act()
        assert "".join(str(driver.step() or animated.frame) for _ in frames) == frames
        assert (events, animated.is_playing()) == (signals, is_playing)


def test_an_animation_is_drawn_and_playing_it_again_does_not_restart_it(animated, driver):
    shown = []
    for _ in range(3):
        animated.play("a")
        driver.step(3)
        shown.append(at(driver, (20, 20)))
    assert shown == [GREEN, GREEN, BLUE]


def test_a_handler_may_free_the_sprite_or_start_another_animation(animated, driver):
    animated.animation_finished.connect(lambda: animated.play("a"))
    animated.animation_looped.connect(animated.free)
    animated.play("b")
    driver.step(1, delta=5)
    assert not fw.is_instance_valid(animated)


def test_a_mistyped_animation_names_the_nearest():
    frames = {"walk": quarters().split(2)}
    with pytest.raises(fw.UnknownNameError, match='did you mean "walk"'):
        fw.AnimatedSprite2D(sprite_frames=frames).play("wlak")
    with pytest.raises(fw.UnknownNameError, match='did you mean "walk"'):
        fw.AnimatedSprite2D(animation="wlak", sprite_frames=frames)


def test_bulk_sprites_show_their_arrays_as_they_are(add, driver):
    add(square(WHITE, (90, 70)))
    bulk = add(fw.BulkSprite2D(texture=quarters(), hframes=2, vframes=2, position=(10, 0)))
    add(square(WHITE, (70, 70)))
    assert bounds(driver) == (65, 65, 95, 75)
    bulk.positions = [(0, 10), (20, 10), (40, 10)]
    bulk.frames = [1, 2, 3]
    bulk.positions += (0, 10)
    assert at(driver, (10, 20), (30, 20), (50, 20), (70, 70)) == [GREEN, BLUE, WHITE, WHITE]
    bulk.colors[2], bulk.scales[2], bulk.rotations[2] = fw.Color.RED, (8, 1), pi / 2
    bulk.keep(bulk.positions[:, 0] > 10)
    assert bulk.count == 2
    assert at(driver, (10, 20), (30, 20), (50, 34), (56, 20)) == [BLACK, BLUE, RED, BLACK]
    bulk.count = 3
    assert at(driver, (10, 0), (30, 20)) == [RED, BLUE]


def test_a_bulk_array_of_the_wrong_shape_is_refused():
    with pytest.raises(ValueError, match=r"\(count, 2\)"):
        fw.BulkSprite2D(positions=[1, 2, 3])
    with pytest.raises(ValueError, match="set count first"):
        fw.BulkSprite2D(count=2, rotations=[1, 2, 3])
