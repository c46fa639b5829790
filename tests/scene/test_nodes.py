import gc
import weakref
from random import Random

import pytest

import framework as fw
from tests.support.probes import add


def test_names_and_paths(tree):
    level = tree.root.add_child(fw.Node(name="Level"))
    first, second, unnamed = (
        level.add_child(node) for node in (fw.Node(name="Coin"), fw.Node(name="Coin"), fw.Timer())
    )
    assert [node.name for node in level.get_children()] == ["Coin", "Coin2", "Timer"]
    assert first.get_node("../Coin2") is second is unnamed.get_node("/root/Level/Coin2")
    assert first.get_path_to(unnamed) == "../Timer" and level.get_node("Timer", fw.Timer) is unnamed
    assert tree.root.find_children("Coin*") == [first, second] and level.get_node_or_null("Gem") is None
    second.name = "Gem"
    assert level.has_node("Gem") and not level.has_node("Coin2")


def test_mistakes_say_what_to_do(tree):
    level = tree.root.add_child(fw.Node(name="Level"))
    with pytest.raises(KeyError, match='did you mean "Level"'):
        tree.root.get_node("Levle/Hero")
    with pytest.raises(AttributeError, match='did you mean "position"'):
        fw.Node2D(positon=(1, 2))
    with pytest.raises(TypeError, match=r"did you mean Timer\(\)"):
        level.add_child(fw.Timer)
    with pytest.raises(ValueError, match="already has a parent"):
        fw.Node().add_child(level)
    with pytest.raises(ValueError, match="below itself"):
        level.add_child(fw.Node()).add_child(tree.root)
    with pytest.raises(AttributeError, match="_ready or later"):
        fw.Node().input.is_action_pressed("jump")


def test_process_order_follows_any_sequence_of_changes(tree):
    random, ran, nodes = Random(1), [], [tree.root]
    for _ in range(400):
        node, other = random.choice(nodes), random.choice(nodes)
        match random.randrange(6) if node is not tree.root else 0:
            case 0 | 1:
                nodes.append(add(node, _process=lambda self, _: ran.append(self)))
            case 2:
                node.get_parent().move_child(node, random.randrange(node.get_parent().get_child_count()))
            case 3 if node is not other and not node.is_ancestor_of(other):
                node.reparent(other)
            case 4:
                node.process_priority = random.randint(-1, 1)
                node.set_process(random.random() < 0.8)
            case 5 if not node.get_child_count():
                nodes.remove(node)
                node.free()
        ran.clear()
        tree.step()
        assert ran == sorted(filter(fw.Node.is_processing, tree.root.walk()), key=lambda each: each.process_priority)


def test_moving_into_one_gap_again_and_again_keeps_the_order(tree):
    ran = []
    for _ in range(4):
        add(tree, _process=lambda self, _: ran.append(self))
    for _ in range(200):
        tree.root.move_child(tree.root.get_child(2), 1)
    tree.step()
    assert ran == tree.root.get_children() and [node.get_index() for node in ran] == [0, 1, 2, 3]


def test_depth_is_no_limit(tree):
    top = bottom = fw.Node()
    for _ in range(3000):
        bottom = bottom.add_child(fw.Node())
    ran = []
    add(bottom, _process=lambda self, _: ran.append(self.is_node_ready()))
    tree.root.add_child(top)
    tree.step()
    top.free()
    assert ran == [True] and not fw.is_instance_valid(bottom)


def test_children_added_while_entering_become_ready_with_their_branch(tree):
    log = []
    top = type("Top", (fw.Node,), {"_ready": lambda self: log.append("top")})()
    add(top, _enter_tree=lambda self: add(self, _ready=lambda _: log.append("late")))
    add(top, _enter_tree=lambda self: log.append("sibling enters"))
    tree.root.add_child(top)
    assert log == ["sibling enters", "late", "top"]


def test_reparent_keeps_the_global_position(tree):
    first, second = (tree.root.add_child(fw.Node2D(position=(x, 0))) for x in (10, 100))
    child = first.add_child(fw.Node2D(position=(1, 0)))
    child.reparent(second)
    assert child.position == (-89, 0)


def test_a_node_that_ran_hooks_is_collected_after_queue_free(tree, driver):
    node = add(tree, _process=lambda *_: None, _input=lambda self, _: self.get_viewport().set_input_as_handled())
    driver.tap("a")
    node.queue_free()
    reference = weakref.ref(node)
    del node
    driver.step()
    gc.collect()
    assert reference() is None


def test_a_class_attribute_gives_a_property_its_default(tree):
    class Menu(fw.Timer):
        name = "PauseMenu"
        process_mode = fw.ProcessMode.WHEN_PAUSED
        wait_time = 3

    menu = tree.root.add_child(Menu(wait_time=5))
    assert tree.root.get_node("PauseMenu") is menu and not menu.can_process()
    menu.process_mode = fw.ProcessMode.ALWAYS
    assert menu.can_process() and (menu.wait_time, Menu().wait_time) == (5, 3)


def test_a_parent_hears_of_its_children(tree, capsys):
    level, log = tree.root.add_child(fw.Node(name="Level")), []
    level.child_entered_tree.connect(lambda child: log.append(f"+{child.name}"))
    level.child_exiting_tree.connect(lambda child: log.append(f"-{child.name}"))
    timer = level.add_child(fw.Timer(), True)
    timer.add_to_group("timers")
    tree.set_group("timers", "wait_time", 4)
    level.print_tree_pretty()
    assert timer.wait_time == 4 and timer.has_method("start")
    level.free()
    assert log == ["+Timer", "-Timer"]
    assert capsys.readouterr().out == "Level (Node)\n  Timer (Timer)\n"


def test_a_game_may_have_a_flag_called_ready(tree):
    node = fw.Node(ready=False)
    node.tree_exited.connect(print)
    assert tree.root.add_child(node).is_node_ready()
