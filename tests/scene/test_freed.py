import gc
import inspect
import weakref

import pytest

import framework as fw

NODES = [each for each in map(fw.__getattr__, dir(fw)) if isinstance(each, type) and issubclass(each, fw.Node)]
ONLY_BASES = fw.Window, fw.Pawn, fw.XRPointer
PARENTS = {fw.CollisionShape3D: fw.StaticBody3D, fw.TapeRecorder: fw.Pawn2D}
PARENTS |= dict.fromkeys([fw.XRGrabber, fw.XRRayInteractor], fw.XRController3D)


class Enemy(fw.Node2D):
    died = fw.Signal[()]()
    reward = 5

    def describe(self):
        return f"worth {self.reward}"


@pytest.fixture
def enemy(tree):
    return tree.root.add_child(fw.Node2D(position=(1000, 0))).add_child(Enemy(name="Slime", position=(5, 5)))


@pytest.mark.parametrize(
    "use",
    [
        lambda node: node.global_position,
        lambda node: node.get_parent(),
        lambda node: node.get_tree(),
        lambda node: node.visible,
        lambda node: node.add_child(fw.Node()),
        lambda node: fw.Node().add_child(node),
        lambda node: setattr(node, "position", (1, 1)),
    ],
)
@pytest.mark.parametrize("how", ["free", "queue_free", "parent"])
def test_using_it_says_that_it_is_freed(tree, enemy, use, how):
    enemy.get_parent().free() if how == "parent" else getattr(enemy, how)()
    tree.step() if how == "queue_free" else None
    with pytest.raises(fw.FreedError, match='"Slime" has been freed'):
        use(enemy)


def test_what_is_still_true_can_be_asked(enemy):
    enemy.reward = 7
    enemy.free()
    enemy.free()
    enemy.queue_free()
    assert not fw.is_instance_valid(enemy) and not enemy.is_inside_tree() and not enemy.died.has_connections()
    assert isinstance(enemy, Enemy) and Enemy.__subclasses__() == []
    assert (enemy.name, enemy.describe(), repr(enemy)) == ("Slime", "worth 7", "<freed Enemy Slime>")


def test_a_handler_that_frees_its_node_can_finish_but_gets_no_wrong_place(tree, driver):
    class Bomb(fw.Node2D):
        def _input(self, event):
            self.free()
            self.get_viewport().set_input_as_handled()
            with pytest.raises(fw.FreedError):
                _ = self.global_position
            self.has_finished = True

    bomb = tree.root.add_child(fw.Node2D(position=(9, 9))).add_child(Bomb())
    driver.tap("a")
    assert bomb.has_finished
    with pytest.raises(fw.FreedError):
        bomb.get_viewport()


def can_be_made_alone(kind):
    needed = [each for each in inspect.signature(kind.__init__).parameters.values() if each.default is each.empty]
    return kind not in ONLY_BASES and not any(each.kind is each.POSITIONAL_OR_KEYWORD for each in needed[1:])


@pytest.mark.parametrize("kind", list(filter(can_be_made_alone, NODES)), ids=lambda kind: kind.__name__)
def test_a_freed_node_needs_no_garbage_collector(tree, kind):
    def live_and_die():
        node = parent.add_child(kind())
        node.tree_exited.connect(node.is_inside_tree)
        node.add_to_group("all")
        tree.step()
        node.queue_free()
        tree.step()
        tree.step()
        return weakref.ref(node)

    top = tree.root.add_child(fw.XROrigin3D() if kind.__module__.startswith("framework.xr") else fw.Node())
    parent = top.add_child(PARENTS[kind]()) if kind in PARENTS else top
    live_and_die()  # the first makes the tree's services
    gc.collect(1)
    gc.disable()
    try:
        assert live_and_die()() is None and gc.collect(1) == 0
    finally:
        gc.enable()


def test_a_node_whose_exit_hook_raised_can_still_be_freed(tree):
    class Faulty(fw.Node):
        def _exit_tree(self):
            raise KeyError("a bug in the game")

    node = tree.root.add_child(Faulty())
    with pytest.raises(KeyError):
        node.free()
    assert not node.is_inside_tree()
    node.queue_free()
    tree.step()
    assert not fw.is_instance_valid(node) and not tree.root.get_children()
