import pytest
from pytest import approx

import framework as fw
from tests.canvas.pictures import RED
from tests.support.physics import add, box
from tests.tiled.maps import FLIP_H, FLIP_V, TRANSPOSE, layer, properties, sheet, surface, tag, thing, things, tile

POST = things(thing(x=0, y=4, width=4, height=12))


@pytest.mark.parametrize(
    ("flips", "heights"),
    [(0, [36, None]), (FLIP_H, [None, 36]), (FLIP_V, [32, None]), (TRANSPOSE | FLIP_V, [None, 44])],
)
def test_a_tile_collides_by_its_shapes(place, tiles_of, tree, flips, heights):
    place(tiles_of("red", inside=POST), flips)
    assert [surface(tree, 18), surface(tree, 30)] == heights


def test_a_solid_tile_on_its_side_collides_where_it_is_drawn(place, paint, tree):
    paint("tall", 16, 32, RED)
    place(sheet("tall", tile(0, properties(solid=True)), tileheight=32), TRANSPOSE)
    assert [surface(tree, 18), surface(tree, 46), surface(tree, 50)] == [32, 32, None]


def test_every_kind_of_shape(place, tree):
    shapes = things(
        thing(tag("ellipse"), width=4, height=8),
        thing(tag("capsule"), x=4, y=2, width=8, height=4),
        thing(tag("polyline", points="0,0 2,0 4,4"), x=12, y=10),
        thing(tag("point"), x=1, y=-5),
        thing(x=4, y=12, width=2, height=4, rotation=-90),
    )
    place(sheet("red", tile(0, shapes)))
    assert [surface(tree, x) for x in (18, 24, 31)] == approx([32, 34, 44])
    assert surface(tree, 20.3) > 34.5 and surface(tree, 23, from_below=True) == approx(44)


def test_one_shape_of_a_tile_can_be_a_ledge(place, tree):
    shapes = things(thing(properties(one_way=True), width=8, height=4), thing(x=8, width=8, height=4))
    place(sheet("red", tile(0, shapes)))
    under_ledge, under_block = (add(tree, fw.CharacterBody2D(), (x, 60), box(2, 2)) for x in (19, 29))
    assert under_ledge.move_and_collide(fw.Vector2(0, -50)) is None
    assert under_block.move_and_collide(fw.Vector2(0, -50)) and under_ledge.move_and_collide(fw.Vector2(0, 50))


def test_an_objects_shapes_grow_and_turn_with_it_and_it_can_do_without(show, tree):
    turned = thing(gid=1, x=100, y=0, width=32, height=64, rotation=90)
    level = show(sheet("red", tile(0, POST)), things(turned, thing(properties(solid=False), gid=1, y=16)))
    assert [surface(tree, 147, from_below=True), surface(tree, 149), surface(tree, 2)] == [approx(8), None, None]
    assert len(level.get_objects()[0].duplicate().create_collision_shapes()[0].polygon) == 4
    level.get_objects()[0].free()
    assert surface(tree, 147) is None


def test_a_games_own_body_is_lent_its_tiles_shapes(show, tree):
    class Crate(fw.StaticBody2D):
        pass

    show(sheet("red", tile(0, POST, type="Crate")), things(thing(gid=1, y=16)), classes={"Crate": Crate})
    assert [surface(tree, 2), surface(tree, 8)] == [4, None]


def test_the_shapes_of_a_tile_shrink_with_its_render_size(show, paint, tree):
    paint("large", 32, 32, RED)
    show(sheet("large", tile(0, POST), tilewidth=32, tileheight=32, tilerendersize="grid"), layer({(0, 0): 1}))
    assert [surface(tree, 1), surface(tree, 3)] == [2, None]


def test_a_group_hands_down_its_collision_settings(show, tree):
    layers = layer({(0, 0): 1}) + things(thing(name="Wall", x=32, y=5, width=8, height=8))
    level = show(sheet("red"), tag("group", properties(solid=True, collision_layer=4) + layers, name="All"))
    assert [level.get_node(f"All/{path}").collision_layer for path in ("Tiles", "Things/Wall")] == [4, 4]
    assert [surface(tree, 8), surface(tree, 36)] == [0, 5]
    level.free()
    show(sheet("red"), tag("group", properties(solid=True, collision_enabled=False) + layers))
    assert [surface(tree, 8), surface(tree, 36)] == [None, None]
