"""What a reader can ask of a plan, beyond what YAML does."""

import pytest

import framework as fw
from framework.scene.builder import builder_of
from framework.scene.plan import Assignment, Connection, NodePlan, NodeReference, Recipe, ScenePlan, Settings
from framework.scene.source import Source

HERE = Source(lambda line, cause: fw.ProjectError("one.scene", line, cause), 7)


class Thing(fw.Node):
    rang = fw.Signal[int, int]()
    value = None

    def hear(self, *what):
        self.value = [*(self.value or ()), what]


def thing(name, value=None, connections=(), **more):
    return NodePlan(name, HERE, Thing, settings=Settings([Assignment("value", value, HERE)], (), connections), **more)


def instantiator(root):
    return builder_of(ScenePlan(root, "res://one.scene")).instantiate


def test_resources_are_shared_unless_local_or_made_by_a_recipe():
    shared, local = fw.Resource(), fw.Resource(resource_local_to_scene=True, resource_name="mine")
    values = {"shared": shared, "local": local, "made": Recipe(fw.Resource, {"resource_name": "made"}, HERE)}
    make = instantiator(thing("Top", values, children=[thing("Child", values)]))
    top = make()
    mine, childs, others = top.value, top.get_child(0).value, make().value
    assert mine == childs and mine is not childs and mine["shared"] is others["shared"] is shared
    assert others["local"] is not mine["local"] is not local and others["made"] is not mine["made"]
    assert (mine["local"].resource_name, mine["made"].resource_name) == ("mine", "made")


def test_references_wait_for_their_nodes_and_mistakes_name_their_source():
    later = NodeReference("Later", Thing, HERE)
    top = instantiator(thing("Top", {later: (1, [later])}, children=[thing("Later")]))()
    assert top.value == {top.get_child(0): (1, [top.get_child(0)])}
    with pytest.raises(fw.ProjectError, match=r"one\.scene:7: .* is not a Timer"):
        instantiator(thing("Top", NodeReference(".", fw.Timer, HERE)))()


def test_a_new_child_may_go_among_those_of_an_instance():
    inner = ScenePlan(thing("Inner", children=[thing("A"), thing("B")]), "res://inner.scene")
    top = instantiator(NodePlan("Top", HERE, instance=inner, children=[thing("New", index=1)]))()
    assert [child.name for child in top.get_children()] == ["A", "New", "B"]


def test_connections_may_bind_defer_and_hear_once(tree):
    connections = [
        Connection("rang", "Ear", "hear", HERE, is_deferred=True),
        Connection("rang", "Ear", "hear", HERE, binds=("x",), unbinds=1, is_one_shot=True),
    ]
    original = instantiator(thing("Top", None, connections, children=[thing("Ear")]))()
    for top in original.duplicate(), original:
        ear = tree.root.add_child(top).get_child(0)
        top.rang.emit(1, 2)
        top.rang.emit(3, 4)
        tree.step()
        assert ear.value == [(1, "x"), (1, 2), (3, 4)]
        ear.free()
        assert not top.rang.has_connections()
