"""Children, groups and hooks keep tree order through any changes."""

import gc
from random import Random

import pytest

import framework as fw


class Member(fw.Node):
    def _process(self, delta):
        self.get_tree().ran.append(self)


@pytest.mark.parametrize("seed", range(4))
def test_groups_and_hooks_follow_the_tree(tree, seed):
    random, nodes = Random(seed), [tree.root.add_child(Member())]
    for _ in range(500):
        node, other = nodes[-1] if random.random() < 0.3 else random.choice(nodes), random.choice(nodes)
        match random.randrange(9):
            case 0 | 1 | 2:
                nodes.append(random.choice([node.add_child, node.add_sibling])(Member()))
                nodes[-1].add_to_group("some")
            case 3:
                node.get_parent().move_child(node, random.randrange(node.get_parent().get_child_count()))
            case 4 if node is not other and not node.is_ancestor_of(other):
                node.reparent(other)
            case 5:
                random.choice([node.add_to_group, node.remove_from_group])("some")
            case 6:
                node.process_mode = random.choice(list(fw.ProcessMode))
            case 7:
                tree.paused = not tree.paused
            case 8 if node is not nodes[0] and not node.get_child_count():
                nodes.remove(node)
                node.free()
        if random.random() < 0.5:
            everyone, tree.ran = tree.root.walk()[1:], []
            tree.step()
            members = [each for each in everyone if each.is_in_group("some")]
            assert (
                tree.ran == list(filter(fw.Node.can_process, everyone)) and tree.get_node_count() == len(everyone) + 1
            )
            assert tree.get_first_node_in_group("some") is next(iter(members), None)
            assert tree.get_nodes_in_group("some") == members and tree.get_node_count_in_group("some") == len(members)
            assert sorted(everyone, key=fw.Node.get_tree_order) == everyone


@pytest.mark.parametrize("index", [0, 1, 150, -1])
def test_crowding_one_place_keeps_the_order(index):
    parent = fw.Node()
    expected = [parent.add_child(fw.Node()) for _ in range(200)]
    for _ in range(1500):
        at = index % len(expected)
        expected.insert(at + 1, expected[at].add_sibling(fw.Node()))
        expected.insert(at, expected.pop(at + 1))
        parent.move_child(expected[at], at)
    assert parent.get_children() == expected and [each.get_index() for each in expected] == list(range(1700))


def test_a_sibling_enters_at_its_place(tree):
    class Newcomer(fw.Node):
        def _enter_tree(self):
            self.first_index = self.get_index()

    first, _ = tree.root.add_child(fw.Node()), tree.root.add_child(fw.Node())
    assert first.add_sibling(Newcomer()).first_index == 1


def test_pausing_from_a_hook_stops_the_rest_of_that_stage(tree):
    class Pauser(Member):
        def _process(self, delta):
            self.get_tree().paused = True

    tree.ran = []
    early, _, late = (tree.root.add_child(kind()) for kind in (Member, Pauser, Member))
    menu = tree.root.add_child(Member(process_mode=fw.ProcessMode.ALWAYS))
    tree.step()
    tree.root.get_child(1).free()
    tree.paused = False
    tree.step()
    assert tree.ran == [early, menu, early, late, menu]


def test_a_very_deep_tree_can_be_dropped():
    top = bottom = fw.Node()
    for _ in range(100_000):
        bottom = bottom.add_child(fw.Node())
    assert len(top.walk()) == 100_001
    del top, bottom
    assert gc.collect() > 100_000
