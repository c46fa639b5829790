"""Lists, trees, tabs and menus answer as Godot's do."""

from tests.godot.questions import check, each_question


@each_question(__file__, "lists_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question)
