import pytest

import framework as fw
from tests.canvas.pictures import RED, bounds
from tests.tiled.maps import image_layer, layer, sheet, tag, thing, things

HALF = {"parallaxx": 0.5, "parallaxy": 0.5}
LAYERS = {
    "image": image_layer("red", **HALF),
    "tiles": layer({(0, 0): 1}, **HALF),
    "objects": things(thing(gid=1, y=16), **HALF),
    "group": tag("group", image_layer("red"), **HALF),
    "groups": tag("group", tag("group", tag("group", image_layer("red", parallaxx=2), **HALF)), parallaxx=0.5),
}


@pytest.fixture
def corner_from(tree, driver):
    """Where the picture starts, from the middle of the view, with the camera at some point."""
    camera = tree.root.add_child(fw.Camera2D())

    def corner_from(point, zoom=1):
        camera.position, camera.zoom = point, (zoom, zoom)
        driver.step()
        return fw.Vector2(*bounds(driver)[:2]) - tree.root.size / 2

    return corner_from


@pytest.mark.parametrize("body", LAYERS.values(), ids=LAYERS)
def test_it_is_measured_from_the_origin_to_the_middle_of_the_view(show, corner_from, body):
    show(sheet("red"), body, parallaxoriginx=20, parallaxoriginy=8)
    assert corner_from((20, 8)) == (-20, -8)
    assert corner_from((100, 28)) == (-60, -18)
    assert corner_from((100, 28), zoom=2) == (-120, -36)


def test_the_scale_of_a_group_multiplies_and_its_offset_does_not(show, corner_from):
    show(tag("group", image_layer("red", offsetx=4, parallaxx=0.5), offsetx=30, parallaxx=0.5, parallaxy=0))
    assert corner_from((100, 999)) == (34 - 25, 0)


def test_it_follows_a_map_that_is_moved_and_scaled(show, corner_from):
    level = show(LAYERS["image"])
    level.position, level.scale = (1000, 500), (2, 2)
    assert [corner_from((1000, 500)), corner_from((1040, 500))] == [(0, 0), (-20, 0)]


def test_a_map_on_a_canvas_layer_ignores_the_camera(show, tree, corner_from):
    show(LAYERS["image"]).reparent(tree.root.add_child(fw.CanvasLayer()))
    assert corner_from((0, 0)) == corner_from((300, 200)) == (-80, -20)


def test_a_game_can_drift_and_repeat_a_layer(show, driver, corner_from):
    sky = show(LAYERS["image"]).get_node("Sky")
    sky.autoscroll = (600, 0)
    assert corner_from((0, 0)) == (10, 0)
    sky.autoscroll, sky.repeat_size = (0, 0), (16, 0)
    assert bounds(driver) == (0, 40, 320, 56)


@pytest.mark.parametrize(("point", "zoom"), [((0, 0), 1), ((-77777, 4321), 0.02)])
def test_a_tiny_repeating_image_with_offsets_fills_the_view(show, paint, driver, corner_from, point, zoom):
    paint("dot", 2, 2, RED)
    show(tag("group", image_layer("dot", offsetx=400, offsety=-900, repeatx=1, repeaty=1, **HALF), offsetx=-3000))
    corner_from(point, zoom)
    assert driver.screenshot().getcolors() == [(320 * 80, RED)]


def test_an_image_repeats_from_its_offset_along_one_axis(show, driver):
    show(image_layer("quarters", offsetx=403, offsety=5, repeatx=1))
    row = [driver.screenshot().getpixel((x, 5)) == RED for x in (2, 3, 10, 11)]
    assert row == [False, True, True, False] and bounds(driver) == (0, 5, 320, 21)
