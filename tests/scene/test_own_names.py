"""A game's names are the game's."""

from dataclasses import dataclass, field
from functools import cached_property

import pytest

import framework as fw

PUBLIC = [each for each in map(fw.__getattr__, dir(fw)) if isinstance(each, type) and issubclass(each, fw.Object)]
HOOKS = {
    *("_enter_tree", "_ready", "_exit_tree", "_pre_process", "_physics_process", "_process", "_post_process"),
    *("_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input", "_gui_input", "_draw"),
    *(
        "_get_minimum_size",
        "_has_point",
        "_get_tooltip",
        "_make_custom_tooltip",
        "_get_drag_data",
        "_can_drop_data",
        "_drop_data",
        "_sort_children",
        "_structured_text_parser",
        "_pressed",
        "_toggled",
        "_value_changed",
    ),
    *("_input_event", "_mouse_enter", "_mouse_exit", "_integrate_forces", "_compute_cost", "_estimate_cost"),
    *("_use_tile_data_runtime_update", "_tile_data_runtime_update", "_filter_neighbor", "_process_custom_fx"),
}


def private_names(thing):
    pythons_own = "__", "_abc_", "_is_protocol"
    return {name for name in dir(thing) if name.startswith("_") and not name.startswith(("_fw", *pythons_own))}


@pytest.mark.parametrize("kind", PUBLIC, ids=lambda kind: kind.__name__)
def test_the_only_plain_private_names_on_a_class_are_hooks(kind):
    assert private_names(kind) <= HOOKS


@pytest.mark.parametrize("folder", [".", "demo/gallery", "demo/blocks", "demo/xr", "demo/couch"])
def test_nor_does_playing_add_any(folder):
    driver = fw.Driver(folder)
    driver.tap("space", "tab", "mouse/left")
    driver.wait(0.2)
    ours = [node for node in driver.tree.root.walk() if type(node).__module__.startswith("framework.")]
    assert ours and {name for node in ours for name in private_names(node)} <= HOOKS


@pytest.mark.parametrize("name", ["_name", "_parent", "_children", "_is_ready", "_freed", "_visible", "_text"])
def test_a_private_variable_changes_nothing(tree, name):
    class Npc(fw.Label):
        was_ready = False

        def _enter_tree(self):
            setattr(self, name, True)

        def _ready(self):
            self.was_ready = True

        def _follow(self): ...

    npc = Npc(name="Npc", text="Hello")
    npc.add_child(fw.Node(name="Hat"))
    tree.root.add_child(npc)
    tree.step()
    assert npc.was_ready and npc.text == "Hello" and tree.root.get_node("Npc/Hat").get_parent() is npc


@pytest.mark.parametrize(
    ("name", "value", "role"),
    [
        ("input", fw.Vector2.ZERO, "read-only property"),
        ("input", lambda self: None, "read-only property"),
        ("multiplayer", True, "read-only property"),
        ("position", lambda self: None, "property"),
        ("visible", fw.Signal(), "property"),
        ("tree_exited", False, "signal"),
        ("rotate", True, "method"),
        ("show", fw.Signal(), "method"),
    ],
)
def test_a_class_that_takes_a_public_name_is_refused(name, value, role):
    with pytest.raises(TypeError, match=f'Hero.{name}: "{name}" is a {role} of .*another name'):
        type("Hero", (fw.Node2D,), {name: value})


@pytest.mark.parametrize("name", ["input", "input_scope", "multiplayer", "tree_entered", "pressed"])
def test_so_is_assigning_to_one(tree, name):
    with pytest.raises(AttributeError, match=f'"{name}" is a .*another name'):
        setattr(tree.root.add_child(fw.Button()), name, 1)


def test_names_that_games_often_use_stay_theirs(tree):
    class Card(fw.Node2D):
        player = None
        ready = False

        def draw(self):
            return "ace"

        @cached_property
        def scale(self):
            return "major"

    card = tree.root.add_child(Card())
    card.player = card.owner = hero = tree.root.add_child(fw.Node())
    tree.step()
    assert card.draw() == "ace" and card.player is hero is card.owner and card.is_node_ready() and not card.ready


@pytest.mark.parametrize(("name", "advice"), [("_init", "__init__"), ("_notification", "_enter_tree")])
def test_a_hook_that_only_godot_calls_says_what_to_write(name, advice):
    with pytest.raises(TypeError, match=advice):
        type("Hero", (fw.Node,), {name: lambda self: None})


def test_unless_the_game_calls_it_itself(tree):
    class Hero(fw.Node):
        def _ready(self):
            self._init()

        def _init(self):
            self.health = 3

    assert tree.root.add_child(Hero()).health == 3


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda: fw.Input.is_action_pressed("jump"), r"self\.input\.is_action_pressed"),
        (lambda: fw.Input.get_mouse_position(), r"self\.input\.get_mouse_position"),
        (lambda: fw.InputMap.add_action("jump"), r"input_map\.add_action"),
        (lambda: fw.randf(), r"get_tree\(\)\.random\.random"),
        (lambda: fw.deg_to_rad(90), "math.radians"),
        (lambda: setattr(fw.Node2D().modulate, "a", 0), "with_alpha"),
        (lambda: setattr(fw.Node2D().position, "x", 0), "with_x"),
        (lambda: setattr(fw.Vector2i(), "x", 0), "with_x"),
    ],
)
def test_godots_other_habits_say_what_to_write(write, advice):
    with pytest.raises((TypeError, AttributeError), match=advice):
        write()


@dataclass
class Coin(fw.Area2D):
    value: int = 1
    ticks: list = field(default_factory=list, compare=False)

    def _ready(self):
        self.add_to_group("coins")
        self.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=5)))

    def _process(self, delta):
        self.ticks.append(delta)

    def __len__(self):
        return 0


def test_equal_nodes_are_still_different_nodes(tree):
    first, second, third = (tree.root.add_child(Coin()) for _ in range(3))
    tree.step()
    assert first == second and len({first, second}) == 2
    assert [each.get_index() for each in (first, second, third)] == [0, 1, 2]
    assert len(first.get_overlapping_areas()) == 2
    second.free()
    tree.root.move_child(third, 0)
    tree.step()
    assert tree.get_first_node_in_group("coins") is third is tree.root.get_node("Coin2") is tree.root.get_child(0)
    assert [len(each.ticks) for each in (first, second, third)] == [2, 1, 2]
    assert first.get_overlapping_areas()[0] is third


def test_a_dataclass_field_may_be_one_of_the_engines_properties(tree):
    @dataclass
    class Item(fw.Node2D):
        name: str
        weight: float
        position: fw.Vector2 = fw.Vector2(3, 4)  # noqa: RUF009
        scale: fw.Vector2 = field(default_factory=lambda: fw.Vector2(2, 2))

    sword = tree.root.add_child(Item("Sword", 2.5))
    assert tree.root.get_node("Sword") is sword and sword.to_global(fw.Vector2(1, 0)) == (5, 4)
    assert Item("Axe", 1, fw.Vector2(9, 9)).global_position == (9, 9)
