"""TextEdit."""

from tests.godot.questions import check, each_question


@each_question(__file__, "text_edit_in_godot.txt")
def test_same_answer_as_godot(question):
    check(question, within=0.01)
