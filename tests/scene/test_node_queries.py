"""What a node, its tree and its viewport say about themselves."""

import pytest

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.probes import add


@each_question(__file__, "nodes_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_sibling_needs_a_parent_and_must_have_none(tree):
    first, second = add(tree), add(tree)
    with pytest.raises(ValueError, match="no parent"):
        fw.Node().add_sibling(fw.Node())
    with pytest.raises(ValueError):
        second.add_sibling(first)
    assert tree.root.get_children() == [first, second]


def test_members_may_leave_a_group_while_it_is_called(tree):
    left = []
    nodes = [add(tree, leave=lambda self: (self.remove_from_group("x"), left.append(self))) for _ in range(3)]
    for node in nodes:
        node.add_to_group("x")
    tree.call_group("x", "leave")
    assert left == nodes and not tree.get_nodes_in_group("x")


@pytest.mark.parametrize(
    ("hook", "switch", "query"),
    [
        ("_physics_process", fw.Node.set_physics_process, fw.Node.is_physics_processing),
        ("_input", fw.Node.set_process_input, fw.Node.is_processing_input),
        ("_unhandled_input", fw.Node.set_process_unhandled_input, fw.Node.is_processing_unhandled_input),
    ],
)
def test_a_node_says_whether_a_hook_runs(tree, driver, hook, switch, query):
    calls = []
    node = add(tree, **{hook: lambda *_: calls.append(hook)})
    for is_on in True, False, True:
        driver.tap("a")
        assert query(node) is bool(calls) is is_on
        switch(node, not is_on)
        calls.clear()


def test_the_deltas_are_those_that_the_hooks_get(tree):
    seen = []
    tree.time_scale, tree.ticks_per_second = 0.5, 10
    add(
        tree,
        _physics_process=lambda self, delta: seen.extend([delta, self.get_physics_process_delta_time()]),
        _process=lambda self, delta: seen.extend([delta, self.get_process_delta_time()]),
    )
    tree.step(0.125)
    assert seen == pytest.approx([0.05, 0.05, 0.0625, 0.0625])
    assert (tree.physics_delta, tree.unscaled_time) == pytest.approx((0.05, 0.125))


def test_nudged_ticks_come_sooner_or_later(tree):
    ticks = []
    add(tree, _physics_process=lambda _, delta: ticks.append(delta))
    for nudge, count, fraction in (0, 0, 0.25), (0.75, 1, 0.25), (-1, 1, 0), (0.5, 1, 0.25):
        tree.nudge_ticks(nudge)
        tree.step(0.25 / 60)
        assert (len(ticks), tree.get_physics_interpolation_fraction()) == pytest.approx((count, fraction))


def test_a_scene_is_changing_until_its_frame_ends(tree):
    def change(self, delta):
        tree.change_scene_to_node(fw.Node(name="Next"))
        seen.extend([tree.is_changing_scene(), tree.is_in_frame])

    seen = [tree.is_changing_scene()]
    add(tree, _process=change)
    tree.step()
    assert [*seen, tree.is_changing_scene(), tree.is_in_frame] == [False, True, True, False, False]


def test_each_event_starts_unhandled(tree, driver):
    def handle(self, event):
        seen.append(self.get_viewport().is_input_handled())
        self.get_viewport().set_input_as_handled()
        seen.append(self.get_viewport().is_input_handled())

    seen = []
    add(tree, _input=handle)
    driver.tap("a")
    assert seen == [False, True, False, True]
