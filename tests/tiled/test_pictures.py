from base64 import b64encode

import pytest

import framework as fw
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, bounds, square
from tests.tiled.maps import (
    FLIP_H,
    FLIP_V,
    TRANSPOSE,
    animation,
    image_layer,
    layer,
    properties,
    sheet,
    tag,
    thing,
    things,
    tile,
    tileset,
)

TOP_HALVES = {
    0: [RED, GREEN],
    FLIP_H: [GREEN, RED],
    FLIP_V: [BLUE, WHITE],
    TRANSPOSE: [RED, BLUE],
    TRANSPOSE | FLIP_H: [BLUE, RED],
    TRANSPOSE | FLIP_V: [GREEN, WHITE],
    TRANSPOSE | FLIP_H | FLIP_V: [WHITE, GREEN],
}


def test_every_flip(place, tiles_of, driver):
    for flips, top in TOP_HALVES.items():
        level = place(tiles_of("quarters"), flips)
        assert at(driver, (20, 36), (28, 36)) == top
        level.free()


def test_an_animated_tile_plays_while_it_is_offset_and_on_its_side(place, tiles_of, paint, driver, tree):
    paint("one", 16, 32, RED, BLUE)
    paint("two", 16, 32, GREEN, BLUE)
    tiles = tiles_of("one", "two", inside=animation((1, 100), (0, 200)), extra=tag("tileoffset", x=3, y=-2))
    place(tiles, TRANSPOSE | FLIP_V)
    assert bounds(driver) == (19, 30, 51, 46) and at(driver, (30, 32)) == BLUE
    assert [driver.wait(0.08) or at(driver, (30, 44)) for _ in range(4)] == [GREEN, RED, RED, GREEN]
    tree.paused = True
    assert (driver.wait(0.1) or at(driver, (30, 44))) == GREEN


def test_a_frame_of_another_size_is_stretched_and_one_of_no_duration_stays(place, paint, driver):
    paint("small", 8, 4, GREEN)
    frames = animation((0, 100), (5, 0), (0, 100))
    place(tileset(tag("tileoffset", x=1, y=0) + tile(0, frames, "red") + tile(5, image="small")), FLIP_H)
    assert bounds(driver) == (17, 32, 33, 48)
    assert [driver.wait(0.15) or (at(driver, (20, 40)), bounds(driver)) for _ in range(2)] == [
        (GREEN, (18, 32, 34, 48))
    ] * 2


@pytest.mark.parametrize(("fill", "area"), [("stretch", (0, 0, 16, 16)), ("preserve-aspect-fit", (4, 0, 12, 16))])
@pytest.mark.parametrize(
    "use", [layer({(0, 0): 1}), things(thing(gid=1, y=16, width=16, height=16))], ids=["cell", "object"]
)
def test_a_tile_is_fitted_to_its_cell_or_object(show, paint, driver, fill, area, use):
    paint("tall", 32, 64, RED)
    show(tileset(tile(0, image="tall"), tilerendersize="grid", fillmode=fill), use)
    assert bounds(driver) == area


@pytest.mark.parametrize(("side", "corner"), [("topleft", (32, 32)), ("center", (24, 24)), ("bottomright", (16, 16))])
def test_object_alignment(show, driver, side, corner):
    show(sheet("red", objectalignment=side), things(thing(gid=1, x=32, y=32)))
    assert bounds(driver)[:2] == corner


def test_an_embedded_image_with_a_transparent_color(place, tmp_path, driver):
    data = tag("data", b64encode((tmp_path / "quarters.png").read_bytes()).decode(), encoding="base64")
    place(tileset(tile(0, tag("image", data, format="png", trans="ff0000"))))
    assert at(driver, (20, 36), (28, 36)) == [BLACK, GREEN]


@pytest.mark.parametrize("column", [3, 15])
@pytest.mark.parametrize(
    ("order", "in_a_row", "in_two_rows"),
    [("right-down", RED, GREEN), ("left-down", GREEN, GREEN), ("right-up", RED, RED), ("left-up", GREEN, RED)],
)
def test_large_tiles_overlap_in_the_render_order(show, paint, driver, column, order, in_a_row, in_two_rows):
    paint("tree", 32, 32, GREEN)
    cells = {(column, 1): 1, (column + 1, 1): 2, (column, 3): 1, (column + 1, 2): 2}
    tiles = sheet("tree", tilewidth=32, tileheight=32) + sheet("red", firstgid=2)
    show(tiles, layer(cells, (20, 4)), renderorder=order)
    assert at(driver, (16 * column + 24, 24), (16 * column + 24, 40)) == [in_a_row, in_two_rows]


def test_a_large_tile_that_a_game_places_later_is_in_order_too(show, paint, driver):
    paint("tree", 32, 32, GREEN)
    level = show(sheet("red"), sheet("tree", tilewidth=32, tileheight=32, firstgid=2), layer({(16, 1): 1}, (20, 4)))
    assert at(driver, (264, 24)) == RED
    level.get_node("Tiles").set_cell((15, 2), 1, (0, 0))
    assert at(driver, (264, 24)) == GREEN


@pytest.mark.parametrize(("order", "color"), [("topdown", RED), ("index", GREEN)])
def test_objects_from_templates_are_sorted_with_the_rest(show, tmp_path, driver, order, color):
    (tmp_path / "a.tx").write_text(tag("template", sheet("red") + thing(gid=1)))
    show(sheet("green"), things(thing(template="a.tx", y=24), thing(gid=1, y=20), draworder=order))
    assert at(driver, (8, 12)) == color


@pytest.mark.parametrize("kind", ["", "StaticBody2D"])
def test_a_tile_object_sorts_among_characters_by_its_foot(show, driver, kind):
    trunk = thing(gid=1, y=64, width=16, height=64, type=kind)
    level = show(sheet("green"), things(properties(y_sort_enabled=True), trunk))
    hero = level.get_node("Things").add_child(square(RED, (8, 62)))
    assert at(driver, (8, 60)) == GREEN
    hero.position = (8, 65)
    assert at(driver, (8, 62)) == RED


def test_groups_hand_down_their_offset_tint_and_opacity(show, driver):
    inner = things(thing(gid=1, y=16, opacity=0.5, type="Area2D"), offsetx=4, tintcolor="#ffff00")
    show(sheet("quarters"), tag("group", tag("group", inner, offsety=8, opacity=0.8), tintcolor="#ff00ffff"))
    assert at(driver, (16, 20)) == (0, 102, 0) and bounds(driver) == (12, 8, 20, 24)


@pytest.mark.parametrize(("mode", "color"), [("add", (255, 255, 0)), ("multiply", BLACK), ("normal", GREEN)])
def test_blend_modes(show, driver, mode, color):
    over = (
        layer({(0, 0): 1}, mode=mode),
        things(thing(gid=1, x=16, y=16), mode=mode),
        image_layer("green", mode=mode, offsetx=32),
    )
    show(sheet("green"), image_layer("red", repeatx=1), *over)
    assert at(driver, (8, 8), (24, 8), (40, 8)) == [color] * 3


def test_a_sheet_is_cut_by_its_image_whatever_columns_it_states(show, driver):
    show(sheet("quarters", tilewidth=8, tileheight=8, columns=1), layer({(0, 0): 2}))
    assert at(driver, (4, 12)) == GREEN


def test_an_old_image_layer_is_placed_by_x_and_y(show, driver):
    show(image_layer("red", x=5, y=7))
    assert bounds(driver) == (5, 7, 21, 23)


def test_text_is_drawn_in_its_box(show, driver):
    words = tag("text", "[b]Run out", color="#00ff00", pixelsize=20, halign="right", valign="bottom", wrap=1)
    label = show(things(thing(words, x=100, y=10, width=70, height=60))).get_objects()[0].get_child(0)
    left, top, right, bottom = bounds(driver)
    assert label.get_lines() == ["[b]Run", "out"] and label.mouse_filter == fw.MouseFilter.IGNORE
    assert left >= 100 and top > 20 and 166 < right <= 170 and 60 < bottom <= 70
    assert GREEN in {color for _, color in driver.screenshot().getcolors()}


def test_text_that_outgrows_its_box_keeps_its_alignment(show, driver):
    show(things(thing(tag("text", "Far too long", color="#00ff00", halign="right"), x=150, width=20, height=20)))
    assert bounds(driver)[0] < 100 and 166 < bounds(driver)[2] <= 171


def test_a_duplicate_of_a_map_looks_the_same(show, tree, driver):
    tiles = tileset(tile(0, animation((0, 100), (1, 900)), "red") + tile(1, image="green"))
    trunks = things(properties(y_sort_enabled=True), thing(gid=1, y=64, height=64), thing(gid=3, x=4, y=60))
    level = show(tiles, sheet("blue", firstgid=3), image_layer("quarters", repeatx=1, opacity=0.5), trunks)
    copy = level.duplicate()
    wanted = driver.wait(0.2) or driver.screenshot()
    level.free()
    tree.root.add_child(copy)
    assert (driver.wait(0.2) or driver.screenshot()) == wanted and wanted.getpixel((8, 50)) == GREEN
