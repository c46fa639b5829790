"""Draw order and inherited looks."""

import random

import numpy as np
import pytest

import framework as fw
from tests.canvas.pictures import BLACK, BLUE, GREEN, RED, WHITE, at, bounds, solid, square

SPOT = 20, 20


def test_later_nodes_children_and_higher_z_are_in_front(add, tree, driver):
    red, green = add(square(RED)), add(square(GREEN))
    assert at(driver, SPOT) == GREEN
    red.move_to_front()
    assert at(driver, SPOT) == RED
    blue = red.add_child(square(BLUE, (0, 0)))
    assert at(driver, SPOT) == BLUE
    blue.show_behind_parent = True
    assert at(driver, SPOT) == RED
    green.z_index = 1
    assert at(driver, SPOT) == GREEN
    red.z_index = blue.z_index = 1
    assert at(driver, SPOT) == BLUE
    blue.z_as_relative = False
    assert at(driver, SPOT) == RED


def test_layers_outrank_z_and_ignore_the_camera(add, driver):
    layer = add(fw.CanvasLayer())
    layer.add_child(fw.Node()).add_child(square(RED, z_index=-50))
    add(square(GREEN, (120, 20), z_index=50)).add_child(fw.Camera2D(position=(30, 20)))
    assert at(driver, SPOT) == RED
    layer.layer = -1
    assert at(driver, SPOT) == GREEN
    layer.offset = (40, 0)
    assert at(driver, (60, 20)) == RED
    layer.hide()
    assert at(driver, (60, 20)) == BLACK


def test_y_sort_follows_movement_and_merges_nested_sorters(add, driver):
    world = add(fw.Node2D(y_sort_enabled=True))
    group = world.add_child(fw.Node2D(y_sort_enabled=True, position=(0, -100)))
    red = group.add_child(square(RED, (20, 122)))
    world.add_child(square(GREEN))
    assert at(driver, SPOT) == RED
    red.position = (20, 118)
    assert at(driver, SPOT) == GREEN
    red.position = (20, 122)
    group.y_sort_enabled = False
    assert at(driver, SPOT) == GREEN


def test_modulate_is_inherited_and_self_modulate_is_not(add, driver):
    parent = add(square(WHITE, modulate=(1, 1, 0), self_modulate="red"))
    parent.add_child(square(WHITE, (20, 0), modulate=(0, 1, 1, 0.4)))
    assert at(driver, SPOT, (40, 20)) == [RED, (0, 102, 0)]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("MIX", (51, 102, 255)), ("ADD", (153, 204, 255)), ("SUB", (51, 0, 0)), ("MUL", (20, 41, 102))],
)
def test_blend_modes(add, tree, driver, mode, expected):
    tree.root.clear_color = fw.Color(0.4, 0.4, 0.4)
    parent = add(fw.Node2D(material=fw.CanvasItemMaterial(blend_mode=fw.BlendMode[mode])))
    parent.add_child(square((51, 102, 255), use_parent_material=True))
    parent.add_child(square(RED, (50, 20)))
    assert at(driver, SPOT, (50, 20), (80, 20)) == [expected, RED, (102, 102, 102)]


def test_clips_nest_follow_their_nodes_and_spare_top_level_children(add, driver):
    outer = add(fw.Control(position=(10, 10), size=(40, 40), clip_contents=True))
    inner = outer.add_child(fw.Control(position=(20, -20), size=(60, 40), clip_contents=True))
    sprite = inner.add_child(fw.Sprite2D(texture=solid(RED, 400)))
    assert bounds(driver) == (30, 10, 50, 30)
    outer.size, outer.position = (50, 40), (5, 10)
    assert bounds(driver) == (25, 10, 55, 30)
    sprite.top_level = True
    assert bounds(driver) == (0, 0, 100, 80)


def test_rows_that_scroll_into_a_clip_appear_whole(add, driver):
    def rows_in(parent, indices):
        rows = parent.add_child(fw.Control())
        for index in indices:
            rows.add_child(fw.Label(text=f"Row {index}", position=(0, 20 * index)))
        return rows

    frame = add(fw.Control(size=(100, 80), clip_contents=True))
    rows = rows_in(frame, range(300))
    driver.screenshot()
    rows.position = (0, -2007)
    clipped = driver.screenshot()
    frame.free()
    rows_in(add(fw.Control()), range(98, 108)).position = (0, -2007)
    assert clipped.getbbox() and clipped == driver.screenshot()


def in_drawing_order(item):
    """The rules again, written plainly."""

    def heirs(node):
        return [each for each in node.get_children() if isinstance(each, fw.CanvasItem) and not each.top_level]

    def sorted_with(node):
        return [node] + [
            each for child in heirs(node) for each in (sorted_with(child) if child.y_sort_enabled else [child])
        ]

    if item.y_sort_enabled:
        members = sorted(sorted_with(item), key=lambda each: each.global_position.y)
        return [each for node in members for each in ([node] if node.y_sort_enabled else in_drawing_order(node))]
    behind, ahead = ([each for each in heirs(item) if each.show_behind_parent == side] for side in (True, False))
    return [each for node in [*behind, item, *ahead] for each in ([item] if node is item else in_drawing_order(node))]


def expected_picture(tree):
    def parent_of(item):
        return item.get_parent() if isinstance(item.get_parent(), fw.CanvasItem) and not item.top_level else None

    def z_of(item):
        return item.z_index + (z_of(parent_of(item)) if item.z_as_relative and parent_of(item) else 0)

    def canvas_of(item):
        layer = item.get_canvas_layer_node()
        return (layer.layer, layer.get_tree_order()) if layer else (0, ())

    tops = [each for each in tree.root.walk() if isinstance(each, fw.CanvasItem) and not parent_of(each)]
    items = [each for top in sorted(tops, key=lambda each: each.top_level) for each in in_drawing_order(top)]
    picture = np.zeros((80, 100, 3), np.uint8)
    for item in sorted(items, key=lambda each: (canvas_of(each), z_of(each))):
        if item.is_visible_in_tree():
            x, y = map(int, item.global_position)
            picture[max(y, 0) : max(y + 40, 0), max(x, 0) : max(x + 40, 0)] = item.texture.image.getpixel((0, 0))[:3]
    return picture


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_always_give_the_picture_that_the_rules_do(tree, driver, seed):
    chance = random.Random(seed)

    def texture():
        return solid(tuple(chance.choices(range(256), k=3)), 40)

    def point():
        return chance.randint(-10, 25), chance.randint(-10, 25)

    def edit():
        nodes = tree.root.walk()
        node, other, roll = chance.choice(nodes), chance.choice(nodes), chance.random()
        if roll < 0.25 or node is tree.root:
            sprite = fw.Sprite2D(texture=texture(), centered=False, position=point())
            node.add_child(chance.choice([sprite] * 6 + [fw.Node(), fw.CanvasLayer(layer=chance.choice([-1, 1]))]))
        elif roll < 0.28:
            node.free()
        elif roll < 0.35 and node is not other and not node.is_ancestor_of(other):
            node.reparent(other, keep_global_transform=False)
        elif roll < 0.45:
            node.get_parent().move_child(node, chance.randrange(node.get_parent().get_child_count()))
        elif isinstance(node, fw.Sprite2D):
            flags = "y_sort_enabled", "show_behind_parent", "top_level"
            changes = [(name, chance.random() < 0.5) for name in (*flags, "z_as_relative")]
            changes += [("visible", chance.random() < 0.7), ("z_index", chance.randint(-1, 1)), ("texture", texture())]
            node.set(*chance.choice(changes + [("position", point())] * 3))

    for _ in range(60):
        for _ in range(chance.choice([0, 1, 1, 12])):
            edit()
        driver.step(chance.randint(0, 1))
        assert np.array_equal(driver.screenshot(), expected_picture(tree))


def come_and_go(tree, chance, make):
    """Adds, frees or reparents a few leaves and small branches, anywhere."""
    for _ in range(chance.randint(1, 3)):
        nodes = tree.root.walk()
        node, other, roll = chance.choice(nodes), chance.choice(nodes), chance.random()
        if roll < 0.6 or node is tree.root:
            branch = make()
            while chance.random() < 0.3:
                chance.choice(branch.walk()).add_child(make())
            node.add_child(branch)
        elif roll < 0.85:
            node.free()
        elif node is not other and not node.is_ancestor_of(other):
            node.reparent(other, keep_global_transform=False)


def random_square(chance, **properties):
    return fw.Sprite2D(
        texture=solid(tuple(chance.choices(range(256), k=3)), 40),
        centered=False,
        position=(chance.randint(-10, 20), chance.randint(-10, 20)),
        z_index=chance.choice([-1, 0, 0, 0, 1]),
        z_as_relative=chance.random() < 0.7,
        show_behind_parent=chance.random() < 0.3,
        top_level=chance.random() < 0.2,
        visible=chance.random() < 0.9,
        **properties,
    )


@pytest.mark.parametrize("seed", range(6))
def test_nodes_that_come_and_go_give_the_picture_that_the_rules_do(tree, driver, seed):
    chance = random.Random(seed)

    def make():
        layer = fw.CanvasLayer(layer=chance.choice([-1, 1]), visible=chance.random() < 0.7)
        return chance.choice([random_square(chance)] * 20 + [fw.Node()] * 3 + [layer])

    for _ in range(80):
        come_and_go(tree, chance, make)
        node = chance.choice(tree.root.walk())
        if isinstance(node, fw.Sprite2D):
            node.set(*chance.choice([("position", node.position + fw.Vector2(1, -1))] * 5 + [("z_index", 1)]))
        assert np.array_equal(driver.screenshot(), expected_picture(tree))


@pytest.mark.parametrize("seed", range(4))
def test_newcomers_inherit_the_same_looks_as_after_a_change_of_style(add, tree, driver, seed):
    chance = random.Random(seed)

    def make():
        sprite = random_square(
            chance,
            rotation=chance.choice([0, 0.3]),
            modulate=(1, 0.9, 1, 0.9),
            material=fw.CanvasItemMaterial(blend_mode=chance.choice(list(fw.BlendMode))),
            use_parent_material=chance.random() < 0.4,
            texture_filter=chance.choice(list(fw.TextureFilter)),
        )
        sprite.texture.image.paste("white", (0, 0, 20, 20))
        others = [fw.Node(), fw.Control(size=(50, 50), clip_contents=True), fw.Parallax2D(repeat_size=(60, 0))]
        return chance.choice([sprite] * 12 + others)

    for _ in range(40):
        come_and_go(tree, chance, make)
        bystander = add(fw.Node2D())
        picture = driver.screenshot()
        bystander.hide()
        assert picture == driver.screenshot()
        bystander.free()


@pytest.mark.parametrize("sorts", [False, True])
def test_a_crowd_that_grows_and_dwindles_a_few_at_a_time_stays_in_order(add, tree, driver, sorts):
    chance, textures = random.Random(1), [solid((40 * each, 250 - 40 * each, 90), 40) for each in range(6)]
    groups = [add(fw.Sprite2D(texture=textures[0], centered=False, y_sort_enabled=sorts)) for _ in range(3)]
    crowd = []

    def point():
        return chance.randint(-39, 99), chance.randint(-39, 79)

    for turn in range(70):
        for _ in range(10):
            if turn < 40:
                sprite = fw.Sprite2D(texture=chance.choice(textures), centered=False, position=point())
                crowd.append(chance.choice([groups[1], *groups]).add_child(sprite))
            else:
                crowd.pop(chance.randrange(len(crowd))).free()
        chance.choice(crowd).position = point()
        (parent := (moved := chance.choice(crowd)).get_parent()).move_child(moved, parent.get_child_count() // 2)
        picture = driver.screenshot()
        if turn % 5 == 4:
            assert np.array_equal(picture, expected_picture(tree))


def test_what_was_clipped_away_and_then_empty_shows_once_the_clip_has_gone(add, driver):
    frame = add(fw.Control(size=(5, 5), clip_contents=True))
    sprite = frame.add_child(square(RED))
    for node, name, value in (
        (sprite, "texture", None),
        (frame, "clip_contents", False),
        (sprite, "texture", solid(RED)),
    ):
        assert at(driver, SPOT) == BLACK
        node.set(name, value)
    assert at(driver, SPOT) == RED
