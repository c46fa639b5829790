import copy
import gc
import pickle
import weakref
from dataclasses import dataclass

import pytest

import framework as fw


class Stats(fw.Resource):
    health = 10
    tint = fw.Color.WHITE
    weapon: "Stats | None" = None
    drops: list[str]


class Hero(fw.Node2D):
    died = fw.Signal[()]()
    LIMIT = 3
    speed = 200.0
    title: str
    armour = fw.Property(0, int, "count")
    home = fw.Property(fw.Vector2.ZERO, on_change="count")
    stats = fw.Property[Stats | None](None, on_change="count")
    spare = fw.Property[Stats | None](None, on_change="count")
    _changes = 0

    def count(self):
        self._changes += 1


def test_a_property_converts_and_tells_only_of_new_values():
    hero = Hero(armour=2.0, home=(1, 2))
    hero.armour, hero.home = 2, fw.Vector2i(1, 2)
    assert (hero.armour, hero.home.length_squared(), hero._changes, Hero().armour) == (2, 5, 2, 0)
    with pytest.raises(ValueError, match="armour cannot be 'thick'"):
        hero.armour = "thick"


def test_the_property_list_has_the_engines_and_the_games():
    found = {each.name: each for each in Hero().get_property_list()}
    assert not {"died", "LIMIT", "count", "input", "ready", "_changes"} & found.keys()
    assert list(found).index("name") < list(found).index("position") < list(found).index("speed")
    assert [(found[name].type, found[name]["default"]) for name in ("speed", "title", "stats", "visible", "home")] == [
        (float, 200),
        (str, None),
        (Stats | None, None),
        (bool, True),
        (fw.Vector2, (0, 0)),
    ]
    assert found["process_mode"].type is fw.ProcessMode and found["name"] in Hero.get_property_list()


def test_a_resource_updates_what_holds_it_however_deep_the_change():
    stats, heard = Stats(weapon=Stats()), []
    hero = Hero(stats=stats, spare=stats)
    stats.changed.connect(lambda: heard.append(stats.tint))
    hero._changes = 0
    stats.tint = "red"
    stats.weapon.health = 1
    assert hero._changes == 2 and heard == [fw.Color.RED] * 2
    hero.stats = None
    stats.health = 5
    hero.spare = None
    stats.health = 6
    assert hero._changes == 5


def test_a_resource_keeps_no_user_alive():
    stats = Stats()
    hero = weakref.ref(Hero(stats=stats))
    gc.collect()
    stats.health = 1
    assert hero() is None


def test_equal_resources_are_still_different_ones():
    @dataclass
    class Item(Stats):
        weight: float = 1.0

    hero, second = Hero(stats=Item()), Item()
    hero.stats = second
    assert hero.stats is second and hero._changes == 2


@pytest.mark.parametrize(
    "copier", [Stats.duplicate, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_has_no_users_or_listeners_and_follows_its_own_parts(copier):
    stats, heard = Stats(health=3, weapon=Stats()), []
    hero = Hero(stats=stats)
    stats.changed.connect(hero.count)
    other = copier(stats)
    other.health += 1
    assert (stats.health, other.health, hero._changes) == (3, 4, 1)
    other.changed.connect(lambda: heard.append(other.weapon.health))
    other.weapon.health = 2
    assert heard == [2]


def test_duplicate_copies_lists_and_shares_resources_unless_deep():
    stats = Stats(weapon=Stats(), drops=["gem"])
    shallow, deep = stats.duplicate(health=1), stats.duplicate(True)
    shallow.drops.append("key")
    assert (stats.drops, shallow.health) == (["gem"], 1) and shallow.weapon is stats.weapon is not deep.weapon


def test_metadata():
    node = fw.Node()
    node.set_meta("loot", [1])
    node.set_meta("seen", False)
    assert node.get_meta("loot") == [1] and node.has_meta("seen") and node.get_meta("gold", None) is None
    node.remove_meta("seen")
    assert node.get_meta_list() == ["loot"] and fw.Node().get_meta_list() == []
    with pytest.raises(KeyError, match='did you mean "loot"'):
        node.get_meta("lot")


@pytest.mark.parametrize("name", ["layout", "theming", "meta", "gui", "changed"])
def test_a_games_property_never_shares_the_engines_storage(tree, name):
    panel = tree.root.add_child(type("Panel", (fw.Label,), {name: fw.Property(1)})(**{name: 2}))
    panel.text = "Hello"
    panel.set_meta("seen", True)
    tree.step()
    assert getattr(panel, name) == getattr(panel.duplicate(), name) == 2 and panel.size.x > 20


def test_a_resource_that_is_the_default_is_followed():
    shared = fw.Resource()

    class Holder(fw.Node):
        data = fw.Property(shared, on_change="count")
        changes = 0

        def count(self):
            self.changes += 1

    kept, replaced = Holder(), Holder(data=fw.Resource())
    shared.resource_name = "new"
    shared.resource_name = "newer"
    assert (kept.changes, replaced.changes) == (2, 1)
