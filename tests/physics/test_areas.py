import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from tests.support.physics import add, box, heard, wall

SIGNALS = "body_entered", "body_exited", "area_entered", "area_exited"


@pytest.fixture
def area(tree):
    return add(tree, fw.Area2D(), (0, 0), fw.CircleShape2D(radius=20))


def test_a_body_enters_and_leaves(tree, driver, area):
    log, body = heard(area, *SIGNALS), add(tree, fw.CharacterBody2D(), (25, 25), box(20, 20))
    driver.step()
    assert log == []  # the bounds overlap, and the shapes do not
    body.position = (20, 20)
    assert not area.has_overlapping_bodies()
    driver.step(3)
    assert log == [("body_entered", body)] and area.get_overlapping_bodies() == [body] and area.overlaps_body(body)
    area.position = (-50, 0)
    driver.step()
    assert log[1:] == [("body_exited", body)] and area.get_overlapping_bodies() == []


def test_areas_see_each_other_by_their_own_masks(tree, driver, area):
    other = add(tree, fw.Area2D(collision_mask=2), (10, 0), box(5, 5))
    driver.step()
    assert area.get_overlapping_areas() == [other] and not other.has_overlapping_areas()
    other.monitorable, area.collision_layer = False, 2
    driver.step()
    assert not area.overlaps_area(other) and other.overlaps_area(area)
    other.monitoring = False
    driver.step()
    assert other.get_overlapping_areas() == []


def test_several_shapes_enter_once(tree, driver, area):
    log, body = heard(area, *SIGNALS), wall(tree, 0, 0, 5, 5)
    body.add_child(fw.CollisionShape2D(shape=box(3, 3)))
    driver.step()
    body.get_child(0).disabled = True
    driver.step()
    assert log == [("body_entered", body)]


@pytest.mark.parametrize("leaver", ["body", "area"])
def test_removal_is_an_exit_at_once(tree, driver, area, leaver):
    body, log = wall(tree, 0, 0, 5, 5), []
    area.body_exited.connect(lambda node: log.append((node, fw.is_instance_valid(node))))
    driver.step()
    {"body": body, "area": area}[leaver].free()
    assert log == [(body, True)]
    if leaver == "body":
        assert area.get_overlapping_bodies() == []
    else:
        with pytest.raises(fw.FreedError):
            area.get_overlapping_bodies()


def test_a_coin_that_frees_itself_is_taken_once(tree, driver, area):
    takers = []
    area.body_entered.connect(lambda body: (takers.append(body), area.free()))
    first, _ = wall(tree, 0, 0, 5, 5), wall(tree, 0, 0, 5, 5)
    driver.step(2)
    assert takers == [first]


def test_an_area_follows_the_character_that_holds_it(tree, driver):
    hero = add(tree, fw.CharacterBody2D(velocity=(600, 0), collision_layer=0, collision_mask=0), (0, 0), box(2, 2))
    sword, target = add(hero, fw.Area2D(), (30, 0), box(10, 10)), wall(tree, 60, -5, 5, 10)
    seen = []
    for _ in range(5):
        hero.move_and_slide()
        driver.step()
        seen.append(sword.overlaps_body(target))
    assert seen == [False, False, True, False, False]


def test_nothing_fires_while_paused(tree, driver, area):
    body, tree.paused = wall(tree, 0, 0, 5, 5), True
    driver.step(2)
    assert not area.overlaps_body(body)
    tree.paused = False
    driver.step()
    assert area.overlaps_body(body)


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_signals_pair_up_and_lists_are_true_whatever_handlers_do(seed):
    rng, tree, nodes, inside = random.Random(seed), fw.SceneTree(), [], set()
    is_wild = True

    def spawn():
        kind = rng.choice([fw.Area2D, fw.Area2D, fw.StaticBody2D, fw.CharacterBody2D])
        shape = rng.choice([box(40, 30), fw.CircleShape2D(radius=25), box(300, 4)])
        node = add(
            rng.choice([tree, tree, *nodes[:2]]) if all(n.is_inside_tree() for n in nodes[:2]) else tree,
            kind(),
            (0, 0),
            shape,
        )
        nodes.append(node)
        for name in SIGNALS if kind is fw.Area2D else ():
            getattr(node, name).connect(lambda other, name=name: on_signal(node, other, name.endswith("entered")))

    def on_signal(area, other, entered):
        assert ((area, other) in inside) != entered
        (inside.add if entered else inside.remove)((area, other))
        if is_wild and rng.random() < 0.2:
            meddle(rng.choice([area, other]))

    def meddle(node):
        match rng.randrange(8) if fw.is_instance_valid(node) else 0:
            case 0:
                node.free()
            case 1:
                node.collision_layer, node.collision_mask = rng.randrange(4), rng.randrange(4)
            case 2 if node.get_child_count():
                node.get_child(0).disabled = rng.random() < 0.3
            case 3 if isinstance(node, fw.Area2D):
                node.monitoring, node.monitorable = rng.random() < 0.8, rng.random() < 0.8
            case _:
                node.position, node.rotation = (rng.uniform(0, 120), rng.uniform(0, 120)), rng.choice([0, 1])

    def should_see(area, other):
        mine, theirs = area.get_child(0), other.get_child(0)
        is_wanted = area.monitoring and area.collision_mask & other.collision_layer and getattr(other, "monitorable", 1)
        is_on = is_wanted and area is not other and not mine.disabled and not theirs.disabled
        return is_on and mine.shape.collide(mine.global_transform, theirs.shape, theirs.global_transform)

    for _ in range(12):
        spawn()
        for node in rng.sample(nodes, min(3, len(nodes))):
            meddle(node)
        tree.step()
        nodes[:] = filter(fw.is_instance_valid, nodes)
    is_wild = False
    tree.step()
    areas = [node for node in nodes if isinstance(node, fw.Area2D)]
    assert inside == {(area, other) for area in areas for other in nodes if should_see(area, other)}
    assert inside == {(a, other) for a in areas for other in a.get_overlapping_areas() + a.get_overlapping_bodies()}
