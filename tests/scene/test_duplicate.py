import copy
import gc
import subprocess
import sys
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import partial

import pytest
from PIL import Image

import framework as fw

NOT_MADE_ALONE = (fw.Window, fw.Pawn, fw.XRPointer)
NODE_CLASSES = [
    kind
    for name in fw.__all__
    if isinstance(kind := getattr(fw, name), type) and issubclass(kind, fw.Node) and kind not in NOT_MADE_ALONE
]
PARENTS = {fw.TapeRecorder: fw.Pawn2D, fw.CollisionShape3D: fw.Area3D}
NOT_SAVED = {"playing", "current_animation"}  # as in Godot, a copy is at rest


def another(value):
    """A value of the same type, or None."""
    match value:
        case bool():
            return not value
        case Enum():
            return next((each for each in type(value) if each is not value), None)
        case int() | float():
            return value + 1 if isinstance(value, int) else value / 2 + 0.25
        case str():
            return value + "x"
        case fw.Color():
            return fw.Color.ORANGE
        case fw.Vector2() | fw.Vector3() | fw.Vector2i() | fw.Vector3i():
            return type(value)(*(each + index + 2 for index, each in enumerate(value)))
    return None


def is_same(one, other):
    if isinstance(one, fw.Node):
        return one.name == other.name
    if hasattr(one, "shape") and hasattr(one, "tolist"):
        return one.tolist() == other.tolist()
    if isinstance(one, float | fw.Vector2 | fw.Vector3 | fw.Quaternion):
        return tuple(one) == pytest.approx(tuple(other)) if hasattr(one, "x") else one == pytest.approx(other)
    if isinstance(one, fw.Basis | fw.Transform2D | fw.Transform3D):
        return all(map(is_same, one, other))
    return one == other or (type(one) is type(other) and type(one).__eq__ is object.__eq__)


@pytest.mark.parametrize("kind", NODE_CLASSES, ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("order", [1, -1])
def test_every_property_of_every_class_is_copied(kind, order):
    node, names = kind(), [each.name for each in kind.get_property_list() if each.name not in NOT_SAVED]
    for name in names[::order]:
        with suppress(ValueError, TypeError, IndexError, RuntimeError):  # it refuses that value, or needs a tree
            if (value := another(getattr(node, name, None))) is not None:
                setattr(node, name, value)
    twin = node.duplicate()
    assert type(twin) is kind and [type(each) for each in twin.walk()] == [type(each) for each in node.walk()]
    assert [name for name in names if not is_same(getattr(node, name, None), getattr(twin, name, None))] == []


@pytest.mark.parametrize("kind", NODE_CLASSES, ids=lambda kind: kind.__name__)
def test_a_copy_of_a_new_node_is_as_new(kind):
    new, twin = kind(), kind().duplicate()
    names = [each.name for each in kind.get_property_list()]
    assert [name for name in names if not is_same(getattr(new, name, None), getattr(twin, name, None))] == []


def test_duplicating_may_be_the_first_thing_done_to_a_class():
    names = [kind.__name__ for kind in NODE_CLASSES]
    code = f"import framework as fw\nfor name in {names}: getattr(fw, name)().duplicate()"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_copy_keeps_its_local_place(tree):
    flat = tree.root.add_child(fw.Node2D(position=(100, 0), rotation=1)).add_child(fw.Node2D(position=(1, 2)))
    solid = tree.root.add_child(fw.Node3D(position=(9, 0, 0))).add_child(
        fw.Node3D(rotation=(0, 4, 0), scale=(1, -2, 3))
    )
    assert flat.duplicate().transform == flat.transform and flat.duplicate().get_parent() is None
    assert (solid.duplicate().rotation, solid.duplicate().scale) == (solid.rotation, solid.scale)
    assert solid.duplicate().position == (0, 0, 0)


def test_a_control_keeps_its_anchors_and_offsets(tree):
    panel = tree.root.add_child(fw.Panel(size=(400, 300)))
    label = panel.add_child(fw.Label(text="Score", anchors_preset=fw.LayoutPreset.BOTTOM_RIGHT, offset_right=-10))
    label.add_theme_color_override("font_color", fw.Color.RED)
    tree.step()
    twin = panel.add_child(label.duplicate())
    panel.size = (500, 350)
    tree.step()
    assert (twin.get_rect(), twin.offset_right, twin.font_color) == (label.get_rect(), -10, fw.Color.RED)
    twin.add_theme_color_override("font_color", fw.Color.BLUE)
    assert label.font_color == fw.Color.RED


def test_what_no_property_holds_is_copied_too(tree):
    tiles = fw.TileSet(tile_size=(8, 8))
    tiles.add_source(fw.TileSetAtlasSource(texture=Image.new("RGB", (8, 8))))
    layer = tree.root.add_child(fw.TileMapLayer(tile_set=tiles, every_tile_collides=True))
    layer.set_cell((1, 2), 0, (0, 0))
    twin = tree.root.add_child(layer.duplicate())
    layer.clear()
    ray = fw.PhysicsRayQueryParameters2D.create((12, 0), (12, 99))
    assert twin.tile_set is tiles and twin.get_world_2d().direct_space_state.intersect_ray(ray)["collider"] is twin

    player, walk = fw.AnimationPlayer(), fw.Animation()
    player.add_animation_library("legs", library := fw.AnimationLibrary())
    library.add_animation("walk", walk)
    assert player.duplicate().get_animation("legs/walk") is walk

    options = fw.OptionButton()
    options.add_item("Easy", 7)
    options.add_item("Hard", 9)
    options.set_item_disabled(0, True)
    options.select(1)
    twin = options.duplicate()
    options.clear()
    assert (twin.text, twin.get_item_id(1), twin.is_item_disabled(0)) == ("Hard", 9, True)


def shape_of(node):
    return [type(node), *map(shape_of, node.get_children())]


@pytest.mark.parametrize("kind", NODE_CLASSES, ids=lambda kind: kind.__name__)
def test_the_parts_that_a_node_adds_when_it_runs_are_not_doubled(tree, kind):
    parent = tree.root.add_child(PARENTS.get(kind, fw.Node)())
    if kind.__name__.startswith("XR") and kind is not fw.XROrigin3D:
        parent = parent.add_child(fw.XROrigin3D()).add_child(fw.XRController3D())
    node = parent.add_child(kind())
    tree.step()
    twin = parent.add_child(node.duplicate())
    tree.step()
    assert shape_of(twin) == shape_of(node)


def test_a_copied_panel_shows_its_own_viewport():
    panel = fw.Panel3D(resolution=(64, 32))
    panel.viewport.add_child(fw.Label(text="Hi"))
    twin = panel.duplicate()
    assert twin.get_children() == [twin.viewport] and twin.viewport.get_child(0).text == "Hi"
    assert twin.mesh is not panel.mesh and twin.resolution == (64, 32)


def test_a_copied_pawn_has_controls_of_its_own(tree):
    pawn = fw.Pawn2D(movement=fw.PlatformerMovement(speed=90), controls=fw.InputController())
    twin = tree.root.add_child(tree.root.add_child(pawn).duplicate())
    assert type(twin.controls) is fw.InputController and twin.controls is not pawn.controls
    pawn.free()
    tree.step()
    assert twin.movement.speed == 90
    guard = fw.Pawn2D(controls=fw.PatrolControls([(0, 0), (9, 0)]))
    assert (twin := guard.duplicate()).controls.pawn is twin and guard.controls.pawn is guard


class Brain:
    def __init__(self, body):
        self.body, self.mood = body, "calm"


class Turret(fw.Node2D):
    shots = 0
    armour = fw.Property(1, int)

    def __init__(self, is_hidden=True, **properties):
        super().__init__(**properties)
        self.timer = self.add_child(fw.Timer(wait_time=1))
        self.timer.timeout.connect(self.fire)
        self.barrel = self.add_child(fw.Node2D(name="Barrel"))
        self.brain, self.fired = Brain(self), fw.Signal()
        if is_hidden:
            self.visible, self.cover = False, self.add_child(fw.Sprite2D())

    def fire(self):
        self.shots += 1


def test_what_a_class_makes_for_itself_is_not_doubled():
    turret = Turret(False, armour=3, name="Left")
    turret.move_child(turret.add_child(fw.Marker2D(name="Sight")), 0)
    turret.timer.wait_time, turret.barrel.name, turret.brain.mood = 5, "Cannon", "angry"
    twin = turret.duplicate()
    assert [child.name for child in twin.get_children()] == ["Sight", "Timer", "Cannon"]
    assert (twin.name, twin.armour, twin.visible, hasattr(twin, "cover")) == ("Left", 3, True, False)
    assert (twin.timer, twin.timer.wait_time, twin.barrel) == (twin.get_child(1), 5, twin.get_child(2))
    assert (twin.brain.body, twin.brain.mood) == (twin, "angry") and twin.fired is not turret.fired
    twin.timer.timeout.emit()
    assert (twin.shots, turret.shots) == (1, 0)


@dataclass
class Stats:
    health: int = 3


EASY, HARD = Stats(1), Stats(9)


class Knight(fw.Node):
    def __init__(self):
        self.rules, self.stats = EASY, Stats()
        self.moods = {"idle": Brain(self), "angry": Brain(self)}
        self.mood = self.moods["idle"]


def test_plain_objects_are_copied_only_if_they_belong_to_the_node():
    knight = Knight()
    knight.rules, knight.stats.health, knight.mood = HARD, 2, knight.moods["angry"]
    twin = knight.duplicate()
    assert twin.rules is HARD and EASY.health == 1
    assert twin.stats == Stats(2) and twin.stats is not knight.stats
    assert twin.mood is twin.moods["angry"] and twin.mood.body is twin and knight.mood.body is knight


@dataclass
class Slime(fw.Node2D):
    health: int
    loot: list[str] = field(default_factory=list)

    def __post_init__(self):
        self.timer = self.add_child(fw.Timer())
        self.timer.timeout.connect(lambda: self.loot.append("goo"))


def test_a_class_that_needs_arguments():
    slime = Slime(3, ["coin"])
    slime.add_child(Slime(3, ["coin"]))
    twin = slime.duplicate()
    twin.timer.timeout.emit()
    assert (twin.health, twin.loot, slime.loot, len(twin.walk())) == (3, ["coin", "goo"], ["coin"], 4)


@pytest.mark.parametrize("duplicate", [fw.Node.duplicate, copy.copy, copy.deepcopy])
def test_values_are_copied_and_lead_into_the_copy(duplicate):
    outside = fw.Node()
    node = outside.add_child(fw.Node(process_mode=fw.ProcessMode.ALWAYS, process_priority=3, player=2))
    child = node.add_child(fw.Node())
    node.add_to_group("crew")
    node.set_meta("route", [child])
    node.nested = node._same = {"near": [child, outside], child: {1}, "counts": defaultdict(list, a=[1])}
    node.nested["loop"], node.queue = node.nested, deque([child], maxlen=2)
    node.state, node.later = child.get_path, partial(node.is_ancestor_of, child)
    node.renamed = fw.Signal()
    node.tree_exited.connect(outside.queue_free)
    twin = duplicate(node)
    mine = twin.get_child(0)
    assert (twin.process_mode, twin.process_priority, twin.player) == (fw.ProcessMode.ALWAYS, 3, 2)
    assert (twin.get_groups(), twin.get_meta("route"), node.get_meta("route")) == (["crew"], [mine], [child])
    assert twin.nested is twin._same is twin.nested["loop"] and twin.nested["near"] == [mine, outside]
    assert twin.nested[mine] is not node.nested[child] and twin.nested["counts"]["a"] is not node.nested["counts"]["a"]
    assert (twin.queue, twin.queue.maxlen, twin.state, twin.later()) == (deque([mine]), 2, mine.get_path, True)
    assert not twin.tree_exited.has_connections() and twin.renamed is not node.renamed


def test_a_deep_copy_of_a_list_keeps_a_branch_together():
    node = fw.Node()
    twin, child = copy.deepcopy([node, node.add_child(fw.Node())])
    assert child.get_parent() is twin is not node


def test_resources_are_shared_unless_local():
    shared, local = fw.Gradient(), fw.Gradient(["red", "blue"]).duplicate(resource_local_to_scene=True)
    top = fw.Node()
    for gradient in shared, local, local:
        top.add_child(fw.Line2D(gradient=gradient))
    first, second, third = (each.gradient for each in top.duplicate().get_children())
    assert first is shared and second is third is not local and second.sample(1) == fw.Color.BLUE


def test_owners_and_unique_names():
    level = fw.Node()
    hero = level.add_child(fw.Node(name="Hero"))
    gun = hero.add_child(fw.Node()).add_child(fw.Node(name="Gun", unique_name_in_owner=True))
    hero.owner, gun.owner = level, hero
    twin = hero.duplicate()
    assert twin.owner is None and twin.get_node("%Gun").owner is twin and hero.get_node("%Gun") is gun
    assert (whole := level.duplicate()).get_child(0).owner is whole


def test_depth_is_no_limit_and_freed_copies_leave_no_cycles():
    top = node = fw.Node()
    for _ in range(3000):
        node = node.add_child(fw.Node())
    node.add_child(Slime(1))
    (freed := top.duplicate()).free()
    with pytest.raises(fw.FreedError):
        copy.deepcopy(freed)
    gc.collect()
    twin = top.duplicate()
    assert len(twin.walk()) == 3003
    twin.free()
    del twin
    assert gc.collect() == 0
