"""Bindings that change while a real window is open: from project.yaml, and from the player."""

import pytest

from tests.support.display import wait_for
from tests.support.lab import LAB, lab_with, take_pressed

pytestmark = pytest.mark.window


def test_saving_the_project_rebinds_and_a_bad_edit_changes_nothing(display, tmp_path):
    file = lab_with(tmp_path) / "project.yaml"
    original = file.read_text()
    with display.run(file) as game:
        game.press("space")
        file.write_text(original.replace("[space, pad/a]", "[j]"))
        wait_for(lambda: "bindings reloaded" in game.output, "the reload")
        assert not game.eval("input.is_action_pressed('jump')")
        game.release("space")
        take_pressed(game)
        game.tap("space", "j")
        assert take_pressed(game) == ["jump"]

        draft = file.with_name("draft")  # as editors save: another file takes its place
        draft.write_text(original.replace("[space, pad/a]", "[spcae]"))
        draft.replace(file)
        wait_for(lambda: 'project.yaml:8: unknown key "spcae"; did you mean "space"?' in game.output, "the error")
        file.unlink()
        wait_for(lambda: "no such project file" in game.output, "the error")
        game.tap("j")
        assert take_pressed(game) == ["jump"]

        file.write_text(original)
        game.wait_until("input.get_action_label('jump') == 'Space'")
    assert "Traceback" not in game.output


def test_a_player_rebinds_jump_restarts_and_jumps_with_the_new_key(display):
    with display.run(LAB) as game:
        game.resize(1000, 750)
        game.eval("scene.menu = scene.add_child(fw.RebindMenu(actions=['forward', 'jump']))")
        game.wait_frames()
        button = "(button := scene.menu.list.get_button('jump'))"
        middle = game.eval(f"{button}.get_global_transform_with_canvas() * (button.size / 2)")
        game.click(*middle * 2.5)
        game.tap("k")
        assert game.eval("scene.menu.list.get_button('jump').text") == "K"
        assert take_pressed(game) == []

    with display.run(LAB) as game:
        game.tap("space", "k")
        assert take_pressed(game) == ["jump"]
        game.press("k")
        assert game.eval("input.is_action_pressed('jump')")
