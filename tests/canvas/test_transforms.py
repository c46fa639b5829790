import gc
import subprocess
import sys
import weakref
from math import pi

import framework as fw
from tests.canvas.pictures import RED, at, square


def test_global_transforms_follow_every_ancestor(add):
    top = add(fw.Node2D(position=(10, 0), rotation=pi / 2, scale=(2, 2)))
    leaf = top.add_child(fw.Node2D()).add_child(fw.Marker2D(position=(5, 0)))
    assert leaf.global_position.is_equal_approx(fw.Vector2(10, 10))
    top.translate(fw.Vector2(2, 0), 0.5)
    assert leaf.get_global_transform().origin.is_equal_approx(fw.Vector2(11, 10))
    leaf.global_position = (11, 20)
    assert leaf.position.is_equal_approx(fw.Vector2(10, 0))
    leaf.top_level = True
    assert leaf.get_global_transform().origin.is_equal_approx(fw.Vector2(10, 0))


def test_a_watcher_is_called_once_and_reads_fresh_transforms(add):
    top, seen = add(fw.Node2D()), []
    first, second = top.add_child(fw.Node2D()), top.add_child(fw.Node2D())
    first.get_global_transform(), second.get_global_transform()
    first.watch_transform(lambda: seen.append(second.get_global_transform().origin))
    top.position = (1, 2)
    top.position = (3, 4)
    assert seen == [(1, 2)]


def test_a_tree_thousands_deep_moves_and_draws(add, driver):
    top = last = fw.Node2D()
    for _ in range(4096):
        last = last.add_child(fw.Node2D(position=(1 / 128, 0)))
    sprite = last.add_child(square(RED, (0, 0)))
    add(top)
    assert sprite.global_position == (32, 0)
    top.position = (10, 40)
    assert sprite.global_position == (42, 40)
    assert at(driver, (42, 40)) == RED


def test_a_freed_child_is_collected_though_its_parent_never_moves(add, driver):
    parent = add(fw.Node2D())
    child = parent.add_child(square(RED))
    child.get_global_transform()
    driver.screenshot()
    child.position += fw.Vector2(1, 1)
    driver.screenshot()
    child.get_global_transform()
    child.free()
    gone = weakref.ref(child)
    del child
    gc.collect()
    assert gone() is None


def test_class_attributes_are_defaults_and_the_properties_still_work(add, driver):
    class Badge(fw.Sprite2D):
        texture = square(RED).texture
        position = (30, 30)
        scale = (2, 2)
        z_index = 3

    badge = add(Badge())
    assert (badge.z_index, at(driver, (38, 38))) == (3, RED)
    badge.position += fw.Vector2(40, 0)
    assert at(driver, (78, 38)) == RED
    assert Badge().position == (30, 30)
    blank = add(type("Blank", (fw.Sprite2D,), {"texture": None})(position=(38, 38)))
    assert at(driver, (38, 38)) != RED
    blank.texture = badge.texture
    assert at(driver, (38, 38)) == RED


def test_every_kind_of_canvas_item_gets_its_draw_called(add, driver):
    public = [getattr(fw, name) for name in dir(fw)]
    kinds = {each for each in public if isinstance(each, type) and issubclass(each, fw.CanvasItem)}
    drawn = set()
    for kind in kinds:
        add(type("Drawn", (kind,), {"_draw": lambda self, kind=kind: drawn.add(kind)})()).show()
    driver.step()
    assert len(kinds) > 20 and drawn == kinds


def test_2d_nodes_load_no_heavy_library():
    code = """
import sys, framework.canvas as canvas
for name in canvas.__all__: getattr(canvas, name)
assert not {"numpy", "PIL", "pyglet"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
