import pickle

import pytest

import framework as fw


@pytest.fixture
def hud(tree):
    hud = tree.root.add_child(fw.Node(name="Hud"))
    bar = hud.add_child(fw.Node(name="Top")).add_child(fw.Node2D(name="Health", unique_name_in_owner=True))
    for node in bar, bar.get_parent(), hud.add_child(fw.Node(name="Bottom")):
        node.owner = hud
    return hud


def test_a_path_is_text_with_parts():
    path = fw.NodePath("/root/Hero:position:x")
    assert path == "/root/Hero:position:x" and path.is_absolute() and pickle.loads(pickle.dumps(path)) == path
    assert (path.names, path.subnames) == (("root", "Hero"), ("position", "x"))
    assert (path.get_name_count(), path.get_name(1), path.get_subname_count(), path.get_subname(0)) == (
        2,
        "Hero",
        2,
        "position",
    )
    assert (path.get_concatenated_names(), path.get_concatenated_subnames()) == ("/root/Hero", "position:x")
    assert fw.NodePath().is_empty()


def test_a_unique_name_is_found_from_its_owner_and_from_what_that_owns(tree, hud):
    health = hud.get_node("Top/Health")
    assert hud.get_node("%Health") is health is hud.get_node("Bottom").get_node(fw.NodePath("%Health:position"))
    assert tree.root.get_node("Hud/%Health/..") is health.get_parent()
    assert not tree.root.has_node("%Health") and not hud.add_child(fw.Node()).has_node("%Health")
    with pytest.raises(fw.UnknownNameError, match='did you mean "%Health"'):
        hud.get_node("%Helth")


def test_it_follows_the_node(tree, hud):
    health = hud.get_node("%Health")
    health.reparent(hud.get_node("Bottom"))
    health.name = "Life"
    assert hud.get_node("%Life") is health and health.owner is hud and not hud.has_node("%Health")
    health.unique_name_in_owner = False
    assert not hud.has_node("%Life")
    health.unique_name_in_owner = True
    health.reparent(tree.root)
    assert health.owner is None and not hud.has_node("%Life")
    health.free()
    assert not hud.has_node("%Life")


def test_a_name_may_look_like_more(tree):
    odd = [tree.root.add_child(fw.Node(name=name)) for name in ("door:1", "%50")]
    assert [tree.root.get_node(each.name) for each in odd] == odd


def test_a_path_that_was_followed_before_sees_every_change(tree):
    first, second = (tree.root.add_child(fw.Node(name=name)) for name in "AB")
    assert tree.root.get_node("A") is first
    first.name, second.name = "C", "A"
    assert tree.root.get_node("A") is second
    tree.root.remove_child(second)
    assert tree.root.get_node_or_null("A") is None


def test_finding_by_pattern_class_and_owner(tree, hud):
    stray = hud.add_child(fw.Node2D(name="Heal"))
    assert hud.find_children("Heal*", "Node2D") == [hud.get_node("%Health"), stray]
    assert hud.find_child("Heal", owned=True) is None and hud.find_child("Heal*", recursive=False) is stray
    assert hud.get_node("%Health").find_parent("H?d") is hud
