from math import pi

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from framework import Color, Rect2
from framework.platform.screenshot import take_screenshot
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, bounds, coverage, painting, quarters

L_SHAPE = [(10, 10), (50, 10), (50, 20), (20, 20), (20, 50), (10, 50)]


def test_draw_runs_headless_once_for_each_request_and_only_while_visible(add, driver):
    calls = []
    node = add(painting(lambda self: calls.append(self)))
    driver.step(3)
    node.queue_redraw(), node.queue_redraw()
    driver.step(3)
    assert len(calls) == 2
    node.hide(), node.queue_redraw()
    driver.step()
    assert len(calls) == 2
    node.show()
    driver.step()
    assert len(calls) == 3


def test_a_screenshot_shows_a_redraw_without_a_frame(add, driver):
    colors = [Color.RED]
    node = add(painting(lambda self: self.draw_rect(Rect2(10, 20, 30, 5), colors[-1])))
    assert (bounds(driver), at(driver, (10, 20))) == ((10, 20, 40, 25), RED)
    colors.append("blue")
    assert at(driver, (10, 20)) == RED
    node.queue_redraw()
    assert at(driver, (10, 20)) == BLUE


def test_the_draw_signal_draws_on_a_plain_node(add, driver):
    node = add(fw.Node2D())
    node.draw.connect(lambda: node.draw_rect(Rect2(1, 2, 3, 4), Color.RED))
    assert bounds(driver) == (1, 2, 4, 6)


def test_drawing_outside_draw_says_what_to_do(add):
    with pytest.raises(RuntimeError, match="queue_redraw"):
        add(fw.Node2D()).draw_circle((0, 0), 1, Color.RED)


def test_the_clear_colour_fills_the_picture(tree, driver):
    tree.root.clear_color = Color.BLUE
    assert driver.screenshot().getcolors() == [(8000, BLUE)]


@pytest.mark.parametrize(
    ("paint", "area"),
    [
        (lambda self: self.draw_circle((40.3, 40), 20, Color.WHITE), pi * 400),
        (lambda self: self.draw_circle((40, 40), 20, Color.WHITE, False, 4), pi * 160),
        (lambda self: self.draw_rounded_rect(Rect2(10, 10, 60, 40), Color.WHITE, 15), 2400 - (4 - pi) * 225),
        (lambda self: self.draw_line((10, 10), (50, 40), Color.WHITE, 3), 150),
        (lambda self: self.draw_line((10, 10), (50, 40), Color.WHITE, 0.5), 25),
        (lambda self: self.draw_arc((40, 40), 30, 0, pi, 40, Color.WHITE, 4), pi * 120),
        (lambda self: self.draw_polyline([(10, 10), (50, 40), (90, 10)], Color.WHITE, 4), 400),
        (lambda self: self.draw_colored_polygon([(10, 10), (90, 23), (30, 30), (17, 70)], Color.WHITE), 1200),
    ],
)
@pytest.mark.parametrize("scale", [1, 2.5])
def test_shapes_cover_their_true_area_with_smooth_edges(add, tree, paint, area, scale):
    add(painting(paint))
    covered = coverage(take_screenshot(tree, scale))
    assert covered.sum() / scale**2 == pytest.approx(area, rel=0.03)
    assert len(np.unique(covered)) > 4


@pytest.mark.parametrize("scale", [1, 1.3, 2])
def test_upright_lines_and_borders_are_crisp_at_any_scale(add, tree, scale):
    def paint(self):
        self.draw_line((5, 5), (90, 5), Color.WHITE)
        self.draw_rect(Rect2(10, 20, 30, 30), Color.WHITE, filled=False)
        self.draw_rounded_rect(Rect2(50.4, 20, 30, 30), Color.RED, 0, 1, Color.WHITE)

    add(painting(paint))
    assert {color for _, color in take_screenshot(tree, scale).getcolors()} == {BLACK, WHITE, RED}


@pytest.mark.parametrize("points", [L_SHAPE, L_SHAPE[::-1], [*L_SHAPE, (10, 30), (10, 10), (10, 10)]])
def test_a_concave_polygon_is_exact_in_either_winding(add, driver, points):
    add(painting(lambda self: self.draw_colored_polygon(points, Color.WHITE)))
    assert sorted(driver.screenshot().getcolors()) == [(700, WHITE), (7300, BLACK)]


@settings(max_examples=15)
@given(st.lists(st.floats(5, 38), min_size=5, max_size=40))
def test_any_star_shaped_polygon_covers_its_area(radii):
    points = [fw.Vector2.from_angle(2 * pi * index / len(radii)) * radius for index, radius in enumerate(radii)]
    driver = fw.Driver(fw.SceneTree((320, 320)))
    driver.tree.root.clear_color = Color.BLACK
    driver.tree.root.add_child(fw.Polygon2D(polygon=points, position=(160, 160), scale=(4, 4), color=(1, 1, 1, 0.6)))
    covered, area = coverage(driver.screenshot()), sum(points[i - 1].cross(each) for i, each in enumerate(points)) / 2
    assert covered.max() == pytest.approx(0.6)
    assert covered.sum() / 0.6 / 16 == pytest.approx(area, rel=0.03)


def test_degenerate_shapes_draw_nothing(add, driver):
    def paint(self):
        self.draw_colored_polygon([], Color.RED)
        self.draw_colored_polygon([(1, 1), (9, 9), (20, 20)], Color.RED)
        self.draw_polyline([(5, 5), (5, 5)], Color.RED)
        self.draw_line((5, 5), (5, 5), Color.RED)
        self.draw_circle((5, 5), 0, Color.RED)
        self.draw_string(fw.Font.default(), (5, 20), "")
        self.draw_string(fw.Font.default(), (5, 20), " \n\t\u200d")

    add(painting(paint))
    add(fw.Sprite2D(texture=quarters(), position=(float("nan"), float("inf"))))
    add(fw.Label(text="gone", scale=(0, 0)))
    assert bounds(driver) is None


@pytest.mark.parametrize("joint", list(fw.LineJointMode))
def test_a_translucent_line_is_not_darker_at_its_joints(add, driver, joint):
    caps = {"begin_cap_mode": fw.LineCapMode.ROUND, "end_cap_mode": fw.LineCapMode.BOX}
    points = [(15, 60), (15, 15), (50, 60), (85, 60)]
    add(fw.Line2D(points=points, default_color=(1, 1, 1, 0.4), joint_mode=joint, **caps))
    covered = coverage(driver.screenshot())
    assert covered.max() == covered[62, 15] == covered[56, 88] == covered[16, 15] == pytest.approx(0.4)
    assert covered[64, 10] == 0


def test_a_line_takes_a_gradient_a_width_curve_and_a_texture(add, driver):
    line = add(fw.Line2D(points=[(0, 40), (100, 40)], width=40, gradient=["red", "green", "blue"], width_curve=[1, 0]))
    start, middle, beside = at(driver, (0, 25), (50, 40), (80, 30))
    assert start[0] > 245 and middle[1] > 245 and beside == BLACK
    line.gradient = line.width_curve = None
    line.texture, line.texture_mode = quarters(), fw.LineTextureMode.TILE
    assert at(driver, (10, 30), (30, 30), (50, 50)) == [RED, GREEN, BLUE]
    line.clear_points()
    assert bounds(driver) is None


def test_a_polygon_repeats_its_texture(add, driver):
    add(fw.Polygon2D(polygon=L_SHAPE, texture=quarters(), texture_filter=fw.TextureFilter.NEAREST))
    assert at(driver, (17, 17), (22, 17), (17, 22), (30, 30)) == [RED, GREEN, BLUE, BLACK]


def test_textures_stretch_tile_crop_and_mirror(add, driver):
    def paint(self):
        self.draw_texture(quarters(), (0, 0))
        self.draw_texture_rect(quarters(), Rect2(10, 0, 20, 8), tile=True)
        self.draw_texture_rect(quarters(), Rect2(40, 0, -16, 16))
        self.draw_texture_rect_region(quarters(), Rect2(60, 0, 30, 30), Rect2(0, 4, 4, 4))

    add(painting(paint))
    assert at(driver, (7, 0), (27, 1), (41, 1), (54, 1)) == [GREEN, RED, GREEN, RED]
    assert driver.screenshot().crop((60, 0, 90, 30)).getcolors() == [(900, BLUE)]


def test_draw_set_transform_lasts_for_one_drawing(add, driver):
    def paint(self):
        self.draw_rect(Rect2(0, 0, 2, 2), Color.RED)
        self.draw_set_transform((50, 10), pi / 2, (2, 2))
        self.draw_rect(Rect2(0, 0, 10, 2), Color.RED)

    node = add(painting(paint))
    assert bounds(driver) == (0, 0, 50, 30)
    node.queue_redraw()
    assert bounds(driver) == (0, 0, 50, 30)


def edge_share(image):
    """How much of the ink is in pixels that are only partly covered."""
    covered = coverage(image)
    return covered[covered < 0.9].sum() / covered.sum()


@pytest.mark.parametrize("scale", [1, 1.5, 4])
def test_text_fills_the_width_that_its_font_measures(add, tree, scale):
    font = fw.Font.default()
    add(painting(lambda self: self.draw_string(font, (10, 40), "HimmH", font_size=20)))
    left, top, right, bottom = (edge / scale for edge in take_screenshot(tree, scale).getbbox())
    assert bottom == pytest.approx(40, abs=1) and top == pytest.approx(25, abs=1.5)
    assert left == pytest.approx(11.5, abs=1)
    assert right == pytest.approx(8.5 + font.get_string_size("HimmH", font_size=20).x, abs=1)


def test_text_is_rasterised_at_its_size_on_screen(add, tree):
    node = add(painting(lambda self: self.draw_string(fw.Font.default(), (2, 15), "Hill", font_size=12)))
    small = take_screenshot(tree)
    assert edge_share(small.resize((500, 400))) > 0.5
    assert edge_share(take_screenshot(tree, 5)) < 0.2
    node.scale = (5, 5)
    assert edge_share(take_screenshot(tree)) < 0.2
    node.scale = (1, 1)
    camera = add(fw.Camera2D(zoom=(5, 5), position=(10, 8)))
    assert edge_share(take_screenshot(tree)) < 0.2
    camera.free()
    assert take_screenshot(tree) == small


def test_an_outline_surrounds_its_text(add, driver):
    font = fw.Font.default()
    plain = add(painting(lambda self: self.draw_string(font, (20, 50), "H", font_size=40)))
    left, top, right, bottom = bounds(driver)
    plain.add_child(painting(lambda self: self.draw_string_outline(font, (20, 50), "H", font_size=40, size=3)))
    assert bounds(driver) == pytest.approx((left - 3, top - 3, right + 3, bottom + 3), abs=1)
