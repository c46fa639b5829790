"""Layouts that run from right to left."""

import framework as fw
from tests.godot.questions import check, each_question
from tests.support.ui import heard

RTL, LTR = fw.LayoutDirection.RTL, fw.LayoutDirection.LTR


@each_question(__file__, "mirroring_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)


def test_a_listener_sees_the_whole_new_layout(root):
    top = root.add_child(fw.Control(size=(400, 100)))
    box, places = top.add_child(fw.Control(size=(50, 50))), []
    top.layout_direction_changed.connect(lambda: places.append(box.position.x))
    turns = heard(box.layout_direction_changed)
    for direction in (RTL, RTL, LTR, fw.LayoutDirection.INHERITED):
        top.layout_direction = direction
    assert places == [350, 0] and len(turns) == 2


def test_a_layout_follows_the_language_at_once(tree, root):
    row = root.add_child(fw.HBoxContainer(size=(300, 50)))
    first = row.add_child(fw.Control(custom_minimum_size=(40, 0)))
    fixed = row.add_child(fw.Control(layout_direction=LTR))
    inner = fixed.add_child(fw.Control(layout_direction=fw.LayoutDirection.APPLICATION_LOCALE))
    server = tree.service(fw.TranslationServer)
    server.locale = "ar"
    assert first.get_global_rect().end.x == root.size.x and inner.is_layout_rtl() and not fixed.is_layout_rtl()
    assert root.add_child(fw.Control()).is_layout_rtl()
    server.locale = "fr"
    assert first.global_position.x == 0 and not inner.is_layout_rtl()
