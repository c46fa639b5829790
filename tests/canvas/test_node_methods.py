"""The methods of 2D nodes and their resources."""

import pytest

import framework as fw
from tests.canvas.pictures import BLUE, GREEN, RED, WHITE, at, bounds, painting, quarters, solid
from tests.godot.questions import check, each_question

SQUARE = [(0, 0), (8, 0), (8, 8), (0, 8)]


@each_question(__file__, "nodes_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_negative_index_counts_from_the_end_and_a_wrong_one_raises():
    points = [(0, 0), (1, 1), (2, 2)]
    for shape in fw.Line2D(points=points), fw.Curve2D(points):
        shape.remove_point(-1)
        with pytest.raises(IndexError):
            shape.remove_point(2)
        assert shape.get_point_position(-1) == (1, 1)


def test_a_drawing_matrix_replaces_the_one_before_and_may_skew(driver, add):
    def paint(self):
        self.draw_set_transform((50, 50))
        self.draw_set_transform_matrix(fw.Transform2D((2, 0), (1, 1), (10, 20)))
        self.draw_rect(fw.Rect2(0, 0, 10, 10), fw.Color.RED)

    add(painting(paint, position=(5, 0)))
    assert at(driver, (18, 21), (42, 29), (17, 28), (42, 21)) == [RED, RED, (0, 0, 0), (0, 0, 0)]


def test_painting_on_a_textures_image_leaves_the_texture_alone():
    texture = solid("red")
    image = texture.get_image()
    image.putpixel((0, 0), BLUE)
    assert (image.size, texture.get_image().getpixel((0, 0))) == ((10, 10), (*RED, 255))
    assert quarters().split(2, 2)[1].get_image().getcolors() == [(16, (*GREEN, 255))]


def test_a_gradient_starts_at_fill_from():
    image = fw.GradientTexture2D(width=5, height=1, fill_from=(0.5, 0)).get_image()
    assert [image.getpixel((x, 0))[0] for x in range(5)] == [0, 0, 0, 128, 255]


@pytest.mark.parametrize(
    ("properties", "top_left", "top_right"),
    [
        ({}, RED, GREEN),
        ({"uv": [(0, 4), (8, 4), (8, 8), (0, 8)]}, BLUE, WHITE),
        ({"texture_offset": (4, 0)}, GREEN, RED),
        ({"texture_scale": (0.5, 0.5)}, RED, RED),
        ({"texture_rotation": 1.5708}, GREEN, WHITE),
        ({"vertex_colors": ["black", "black", "black", "black"]}, (0, 0, 0), (0, 0, 0)),
    ],
)
def test_a_polygon_places_and_tints_its_texture(driver, add, properties, top_left, top_right):
    add(fw.Polygon2D(polygon=SQUARE, texture=quarters(), texture_filter=fw.TextureFilter.NEAREST, **properties))
    assert at(driver, (1, 1), (6, 1)) == [top_left, top_right]


def test_restarting_particles_removes_the_old_ones(driver, add):
    particles = add(fw.CPUParticles2D(position=(20, 20), gravity=(0, 0), texture=solid("red", 4), lifetime=9.0))
    driver.step(5)
    particles.position = 60, 40
    particles.restart()
    driver.step(5)
    assert bounds(driver) == (58, 38, 62, 42)


def test_a_fonts_face_has_its_metrics():
    font = fw.Font.default()
    assert font.face(40).size == 40 and font.face(40).getlength("W") == pytest.approx(font.get_advance("W", 40), abs=1)
