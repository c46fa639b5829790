"""A node's class may be built in any of Python's ways."""

import copy
import pickle
from abc import ABC, abstractmethod
from dataclasses import FrozenInstanceError, dataclass, field

import pytest

import framework as fw

BASES = [fw.Node, fw.Sprite2D, fw.Button, fw.RigidBody2D, fw.Node3D, fw.Timer]


def live_and_die(tree, node):
    tree.root.add_child(node)
    tree.root.add_child(node.duplicate())
    tree.step()
    node.free()
    tree.step()
    assert repr(node).startswith("<freed ")


@pytest.mark.parametrize("base", [*BASES, fw.Resource])
def test_an_abstract_base(tree, base):
    class Enemy(base, ABC):
        @abstractmethod
        def attack(self): ...

    class Bat(Enemy):
        def attack(self): ...

    with pytest.raises(TypeError, match="abstract"):
        Enemy()
    bat = Bat()
    if isinstance(bat, fw.Node):
        live_and_die(tree, bat)


@pytest.mark.parametrize("slots", [False, True])
@pytest.mark.parametrize("base", BASES)
def test_a_frozen_dataclass_freezes_only_its_fields(tree, base, slots):
    @dataclass(frozen=True, slots=slots)
    class Item(base):
        worth: int = 3

    item = Item()
    with pytest.raises(FrozenInstanceError):
        item.worth = 4
    item.name = "Sword"
    live_and_die(tree, item)


@pytest.mark.parametrize("slots", [False, True])
def test_a_dataclass_field_stays_the_engines_property(tree, slots):
    @dataclass(slots=slots)
    class Item(fw.Node2D):
        name: str = "Sword"
        position: fw.Vector2 = field(default=fw.Vector2(3, 4))
        rotation: float = field(default=1.0, init=False)
        visible = False

    item = tree.root.add_child(Item())
    assert tree.root.get_node("Sword") is item and not item.is_visible_in_tree()
    assert (item.global_position, item.global_rotation) == ((3, 4), pytest.approx(1))
    item.free()
    assert repr(item) == "<freed Item Sword>"
    with pytest.raises(fw.FreedError):
        _ = item.position


def test_a_mixin_gives_defaults_and_hooks(tree):
    @dataclass
    class Stats:
        position: fw.Vector2 = fw.Vector2(3, 4)  # noqa: RUF009

    class Lurking:
        visible = False

        async def _ready(self):
            await self.get_tree().process_frame
            self.show()

    class Ghost(Stats, Lurking, fw.Node2D): ...

    ghost = tree.root.add_child(Ghost())
    assert ghost.global_position == (3, 4) and not ghost.is_visible_in_tree()
    tree.step()
    assert ghost.visible and ghost.is_visible_in_tree()


def test_a_mixin_cannot_take_a_public_name():
    class Steered:
        input = (0, 0)

    with pytest.raises(TypeError, match='"input" is a read-only property of Node'):
        type("Car", (Steered, fw.Node2D), {})


@pytest.mark.parametrize("base", BASES)
def test_class_keywords_reach_a_later_base(base):
    class Tagged:
        def __init_subclass__(cls, tag):
            cls.tag = tag

    class Bat(base, Tagged, tag="bat"): ...

    assert Bat.tag == "bat"


def test_a_default_keeps_the_classs_own_new():
    class Counted(fw.Node2D):
        visible = False

        def __new__(cls, serial):
            made = super().__new__(cls)
            made.serial = serial
            return made

        def __init__(self, serial): ...

    assert (Counted(7).serial, Counted(7).visible) == (7, False)


def test_everyday_verbs_may_mean_something_else(tree):
    class Hero(fw.Node2D):
        def walk(self, direction): ...
        def get(self, item, count): ...
        def set(self, trap): ...

        def duplicate(self):
            return copy.copy(self)

    hero = tree.root.add_child(Hero())
    hat = hero.add_child(fw.Node2D(name="Hat"))
    hero.reparent(tree.root.add_child(fw.Node2D(position=(5, 5))))
    hero.reset_physics_interpolation()
    hero.set_multiplayer_authority(2)
    hero.call_deferred("hide")
    hero.set_deferred("rotation", 1)
    tree.step()
    assert hero.find_child("Hat") is hat and (hero.position, hero.rotation, hero.visible) == ((-5, -5), 1, False)
    assert hero.duplicate().has_node("Hat")


@pytest.mark.parametrize("kind, position", [(fw.Sprite2D, (3, 4)), (fw.Button, (3, 4)), (fw.Node3D, (3, 4, 5))])
def test_pickling_keeps_a_branch(tree, kind, position):
    top = fw.Node(name="Level", process_priority=2)
    top.hero = top.add_child(kind(name="Hero", position=position, unique_name_in_owner=True))
    top.hero.owner, top.hero.level = top, top
    top.hero.add_to_group("heroes")
    top.add_child(fw.AnimationPlayer())
    loaded = tree.root.add_child(pickle.loads(pickle.dumps(top)))
    tree.step()
    assert loaded.get_node("%Hero") is loaded.hero is tree.get_nodes_in_group("heroes")[0]
    assert loaded.hero.level is loaded and (loaded.hero.position, loaded.process_priority) == (position, 2)
