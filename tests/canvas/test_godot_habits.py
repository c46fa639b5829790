"""Code as people write it when they come from Godot."""

import copy
import gc
import math
import pickle
import weakref

import numpy as np
import pytest
from PIL import Image

import framework as fw
from framework import Color, Rect2
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, bounds, painting, quarters, solid, square

ACROSS, CORNER = [(0, 20), (50, 20)], [(0, 0), (90, 0), (0, 70)]


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("draw_line", (*ACROSS, Color.RED, 4, True)),
        ("draw_line", ((0, 20.5), (50, 20.5), Color.RED, -1.0)),
        ("draw_dashed_line", (*ACROSS, Color.RED, 4, 30, False, True)),
        ("draw_multiline", (np.array(ACROSS), Color.RED, 4, True)),
        ("draw_multiline_colors", ([(0, 9), (9, 9), *ACROSS], [Color.BLUE, Color.RED], 4)),
        ("draw_polyline", (ACROSS, Color.RED, 4, True)),
        ("draw_polyline_colors", ([(0, 20), (30, 20), (90, 20)], ["red", "red", "blue"], 4)),
        ("draw_circle", ((20, 20), 9, Color.RED, True, -1, True)),
        ("draw_ellipse", ((45, 20), 30, 5, Color.RED)),
        ("draw_ellipse", ((50, 20), 30, 15, Color.RED, False, 4)),
        ("draw_arc", ((10, 20), 10, 0, math.tau, 32, Color.RED, 5, True)),
        ("draw_rect", (Rect2(10, 10, 20, 20), Color.RED, True, -1, True)),
        ("draw_rect", ((10, 10, 20, 20), "red")),
        ("draw_rect", ((20, 10, 20, 20), "red", False, 4)),
        ("draw_polygon", (CORNER, [Color.RED], [], None)),
        ("draw_colored_polygon", (CORNER, Color.WHITE, [(0, 0), (1, 0), (0, 1)], quarters())),
        ("draw_texture_rect_region", (quarters(), (10, 10, 20, 20), (0, 0, 4, 4), Color.WHITE, False)),
        ("draw_string", (fw.Font.default(), (10, 40), "I", fw.HorizontalAlignment.LEFT, -1, 80, Color.RED)),
        ("draw_style_box", (fw.StyleBoxFlat(bg_color=Color.RED), Rect2(10, 10, 20, 20))),
    ],
)
def test_draw_calls_take_godots_arguments(driver, add, method, arguments):
    add(painting(lambda self: getattr(self, method)(*arguments)))
    assert at(driver, (20, 20), (95, 75)) == [RED, BLACK]


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("draw_texture", ("hero.png", (0, 0)), "not a texture"),
        ("draw_string", (fw.Font.default(), (0, 9), "Hi", 24), "font_size=24"),
        ("draw_multiline", (CORNER, Color.RED), "pairs"),
        ("draw_dashed_line", (*ACROSS, Color.RED, 1, 0), "longer than zero"),
        ("draw_polygon", (CORNER, [Color.RED, Color.BLUE]), "one for each point"),
        ("draw_polygon", (CORNER, [Color.RED], [], solid("red")), "uvs"),
    ],
)
def test_a_mistaken_draw_call_says_why(driver, add, method, arguments, message):
    add(painting(lambda self: getattr(self, method)(*arguments)))
    with pytest.raises((TypeError, ValueError), match=message):
        driver.step()


@pytest.mark.parametrize(("alignment", "middle"), [("LEFT", 17), ("CENTER", 50), ("RIGHT", 83)])
def test_text_is_aligned_in_its_width(driver, add, alignment, middle):
    add(
        painting(
            lambda self: self.draw_string(fw.Font.default(), (10, 40), "H", fw.HorizontalAlignment[alignment], 80, 20)
        )
    )
    left, _, right, _ = bounds(driver)
    assert (left + right) / 2 == pytest.approx(middle, abs=1)


def test_text_is_cut_to_its_width(driver, add):
    font = fw.Font.default()
    add(painting(lambda self: self.draw_string(font, (0, 40), "HHHHHHHH", width=50)))
    assert 40 < bounds(driver)[2] <= 50
    assert font.get_string_size("HHHHHHHH", width=50) == font.get_string_size("HHHH")


def test_a_transposed_texture_swaps_its_axes(driver, add):
    add(painting(lambda self: self.draw_texture_rect(quarters(), Rect2(0, 0, 40, 20), False, Color.WHITE, True)))
    assert bounds(driver) == (0, 0, 20, 40)
    assert at(driver, (3, 3), (3, 36), (16, 3)) == [RED, GREEN, BLUE]


def test_a_node_that_is_added_inside_draw_is_in_the_same_picture(driver, add):
    add(painting(lambda self: self.add_child(painting(lambda self: self.draw_rect(Rect2(0, 0, 9, 9), Color.RED)))))
    assert at(driver, (5, 5)) == RED


def test_two_nodes_that_redraw_each_other_draw_once_a_frame(driver, add):
    calls = []
    pair = [add(painting(lambda self, n=n: (calls.append(n), pair[1 - n].queue_redraw()))) for n in (0, 1)]
    driver.step()
    assert calls == [0, 1]


def test_an_error_in_one_draw_does_not_lose_the_others(driver, add):
    broken = add(painting(lambda self: 1 / 0))
    add(painting(lambda self: self.draw_rect(Rect2(0, 0, 9, 9), Color.RED)))
    with pytest.raises(ZeroDivisionError):
        driver.step()
    broken.free()
    assert at(driver, (5, 5)) == RED


def test_a_material_can_be_made_empty_shared_and_removed(driver, add):
    material = fw.CanvasItemMaterial()
    add(square("red"))
    top = add(square("blue", material=material))
    assert at(driver, (20, 20)) == BLUE
    material.blend_mode = fw.BlendMode.ADD
    assert at(driver, (20, 20)) == (255, 0, 255)
    top.material = None
    material.blend_mode = fw.BlendMode.SUB
    assert at(driver, (20, 20)) == BLUE


@pytest.mark.parametrize(
    "show",
    [
        lambda texture: fw.Sprite2D(texture=texture),
        lambda texture: fw.TextureRect(texture=texture, size=(4, 4)),
        lambda texture: fw.BulkSprite2D(texture=texture, positions=[(0, 0)]),
        lambda texture: fw.Polygon2D(texture=texture, polygon=CORNER),
        lambda texture: painting(lambda self: self.draw_texture(texture, (0, 0))),
    ],
)
def test_an_atlas_texture_can_be_made_empty_and_moved_later(driver, add, show):
    part = fw.AtlasTexture()
    add(show(part))
    assert bounds(driver) is None
    part.atlas = quarters()
    part.region = Rect2(0, 0, 4, 4)
    assert at(driver, (1, 1)) == RED
    part.region = Rect2(4, 0, 4, 4)
    assert at(driver, (1, 1)) == GREEN


def test_a_line_follows_edits_to_its_ramps(driver, add):
    line = add(fw.Line2D(points=ACROSS, gradient=["blue"], width_curve=[1], antialiased=True))
    assert at(driver, (20, 20), (20, 28)) == [BLUE, BLACK]
    line.gradient.set_color(0, Color.RED)
    assert at(driver, (20, 20)) == RED
    line.width_curve.set_point_value(0, 2)
    assert at(driver, (20, 28)) == RED


def test_an_animated_sprite_follows_edits_to_its_frames(driver, add):
    frames = fw.SpriteFrames()
    sprite = add(fw.AnimatedSprite2D(sprite_frames=frames, position=(20, 20)))
    assert bounds(driver) is None
    frames.add_frame("default", solid("red"))
    frames.add_frame("default", solid("blue"), at_position=0)
    sprite.frame = 1
    assert at(driver, (20, 20)) == RED
    frames.remove_frame("default", 1)
    assert (sprite.frame, at(driver, (20, 20))) == (0, BLUE)
    frames.set_frame("default", 0, solid("white"))
    assert at(driver, (20, 20)) == WHITE
    frames.clear("default")
    assert bounds(driver) is None


def test_what_nodes_share_does_not_keep_them_alive(driver, add):
    frames, material = fw.SpriteFrames({"default": [solid("red")]}), fw.CanvasItemMaterial()
    sprite = weakref.ref(add(fw.AnimatedSprite2D(sprite_frames=frames, material=material)))
    driver.screenshot()
    sprite().free()
    gc.collect()
    assert sprite() is None


def test_a_copy_of_a_gradient_leaves_its_users_behind(driver, add):
    line = add(fw.Line2D(points=ACROSS, gradient=["blue"]))
    driver.screenshot()
    other = pickle.loads(pickle.dumps(copy.deepcopy(line.gradient)))
    other.set_color(0, Color.RED)
    assert at(driver, (20, 20)) == BLUE


def test_a_material_of_the_games_own_is_refused_by_name():
    with pytest.raises(TypeError, match="another name"):
        fw.Node2D(material="wood")


def test_a_gradient_texture_is_painted_again_when_edited(driver, add):
    texture = fw.GradientTexture2D()
    texture.gradient, texture.width = fw.Gradient(["red", "blue"]), 50
    add(fw.Sprite2D(texture=texture, centered=False))
    assert at(driver, (0, 9), (49, 9), (51, 9)) == [RED, BLUE, BLACK]
    texture.fill_to = (0, 1)
    texture.gradient.set_color(1, Color.WHITE)
    assert at(driver, (49, 0), (0, 63)) == [RED, WHITE]


def test_a_soft_dot_fades_evenly_to_its_edge():
    alpha = np.asarray(fw.GradientTexture2D.soft_dot(17).image)[..., 3]
    assert (alpha[8, 8], alpha[8, 4], alpha[8, 0], alpha[1, 1]) == (255, 128, 0, 0)
    assert (alpha == alpha.T).all()


def test_a_canvas_modulate_tints_its_own_layer_while_it_is_visible(driver, add):
    add(square("white"))
    add(fw.CanvasLayer()).add_child(square("white", (40, 20)))
    dusk = add(fw.CanvasModulate(color="blue"))
    assert at(driver, (20, 20), (40, 20)) == [BLUE, WHITE]
    dusk.color = Color.RED
    assert at(driver, (20, 20)) == RED
    dusk.hide()
    assert at(driver, (20, 20)) == WHITE
    dusk.show()
    dusk.free()
    assert at(driver, (20, 20)) == WHITE


def test_a_sprite_signals_its_changes_and_knows_its_opaque_pixels():
    image = Image.new("RGBA", (8, 4))
    image.putpixel((4, 0), RED)
    sprite, heard = fw.Sprite2D(hframes=2), []
    sprite.frame_changed.connect(lambda: heard.append("frame"))
    sprite.texture_changed.connect(lambda: heard.append("texture"))
    sprite.texture, sprite.frame = image, 1
    assert heard == ["texture", "frame"]
    assert [sprite.is_pixel_opaque((x, -2)) for x in (-2, 1.5, 9)] == [True, False, False]
    sprite.flip_h = True
    assert [sprite.is_pixel_opaque((x, -2)) for x in (-2, 1.5)] == [False, True]


def test_global_scale_and_degrees_can_be_set(add):
    node = add(fw.Node2D(scale=(2, 2), rotation_degrees=30)).add_child(fw.Node2D())
    node.global_rotation_degrees, node.global_scale = 90, (1, 3)
    assert (node.rotation_degrees, *node.scale) == pytest.approx((60, 0.5, 1.5))


def test_a_node_that_is_scaled_to_nothing_still_answers(driver, add):
    node = add(fw.Node2D(position=(10, 10), scale=(0, 0)))
    driver.move_mouse((30, 10))
    node.look_at(fw.Vector2(10, 50))
    node.add_child(fw.Node2D()).global_position = (5, 5)
    assert node.get_local_mouse_position() == (20, 0)


def test_moving_a_handle_bends_a_curve():
    curve = fw.Curve2D([(0, 0), (100, 0)])
    curve.set_point_out(0, (0, 40))
    curve.set_point_in(1, (0, 40))
    assert (curve.get_point_out(0), curve.get_point_in(1)) == ((0, 40), (0, 40))
    assert tuple(curve.sample_baked(curve.get_baked_length() / 2)) == pytest.approx((50, 30), abs=0.1)


EVERYDAY = """advance anchor angle animation_name clip color direction dragged drift frame frame_index frames global
measure mirror offset place position record rect repeats rewind rotation scale size smoothed speed state swarm target
texture textures time timer turned velocity visible watching"""


@pytest.mark.parametrize(
    "kind",
    [
        "Sprite2D",
        "AnimatedSprite2D",
        "BulkSprite2D",
        "Camera2D",
        "CanvasLayer",
        "CPUParticles2D",
        "Line2D",
        "Parallax2D",
        "Path2D",
        "PathFollow2D",
        "Polygon2D",
        "VisibleOnScreenNotifier2D",
    ],
)
def test_everyday_private_names_are_left_to_games(kind):
    assert [name for name in EVERYDAY.split() if hasattr(getattr(fw, kind), f"_{name}")] == []


@pytest.mark.parametrize("mode", ["I;16", "I;16B", "I;16L"])
def test_sixteen_bit_greys_keep_their_shade_in_either_byte_order(mode):
    assert fw.Texture2D(Image.new(mode, (2, 2), 0x8080)).image.getpixel((0, 0)) == (128, 128, 128, 255)


def test_a_sixteen_bit_png_keeps_its_transparent_grey(tmp_path):
    image = Image.new("I;16", (2, 1), 0x8080)
    image.putpixel((1, 0), 0x8081)
    image.save(tmp_path / "grey.png", transparency=0x8080)
    assert np.asarray(fw.Texture2D(tmp_path / "grey.png").image)[0, :, 3].tolist() == [0, 255]


def test_a_notifier_is_heard_whether_it_kept_moving_or_had_come_to_rest(driver, add):
    arm = add(fw.Node2D(position=(50, 40)))
    notifier = arm.add_child(fw.VisibleOnScreenNotifier2D(position=(55, 0)))
    for frames in (1, 5, 1, 5):
        for degrees, is_seen in ((0, True), (90, False)):
            arm.rotation_degrees = degrees
            driver.step(frames)
            assert notifier.is_on_screen() == is_seen
