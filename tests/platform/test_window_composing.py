"""Typing Korean into a real window, through uim."""

import pytest

from tests.support.backends import require_programs
from tests.support.display import stop, wait_for
from tests.support.lab import LAB

pytestmark = pytest.mark.window

KOREAN = "ko_KR.UTF-8"
FIELDS = """
for name in ("first", "second"):
    setattr(scene, name, scene.add_child(fw.LineEdit(position=(100, 200), size=(200, 30))))
"""
UNFINISHED = "[each.get('text', '') for each in scene.events if 'text' in each][-1:]"


@pytest.fixture
def method(display, tmp_path):
    require_programs("uim-xim", "xprop")
    (tmp_path / "uim").write_text("(define default-im-name 'byeoru)")
    (tmp_path / KOREAN).symlink_to("/usr/lib/locale/C.utf8")  # uim serves no program in the C locale
    settings = f"LIBUIM_USER_SCM_FILE={tmp_path / 'uim'}", f"HOME={tmp_path}", f"XDG_RUNTIME_DIR={tmp_path}"
    process = display.spawn("env", *settings, f"LOCPATH={tmp_path}", f"LC_ALL={KOREAN}", "uim-xim", "--engine=byeoru")
    wait_for(lambda: "uim" in display.call("xprop", "-root", "XIM_SERVERS"), "the input method")
    yield process
    stop(process)


def test_an_input_method_has_the_keys_only_while_a_field_is_being_edited(display, method, tmp_path):
    with display.run(LAB, env={"XMODIFIERS": "@im=uim", "LOCPATH": str(tmp_path), "LC_ALL": KOREAN}) as game:

        def edit(statement):
            game.eval(statement)
            game.wait_frames()
            game.eval("scene.events = []")

        def keys():
            return [each.get("keycode") for each in game.eval("scene.events") if each.get("pressed")]

        game.eval(FIELDS)
        edit("scene.first.grab_focus()")
        game.tap("shift+space", "g", "k")
        game.wait_until(f"{UNFINISHED} == ['하']")
        game.eval("scene.events = []")
        game.tap("s", "backspace", "s", "r", "m", "f")
        game.wait_until(f"{UNFINISHED} == ['글'] and scene.first.text == '한'")
        assert not any(keys())
        game.tap("space")
        game.wait_until("scene.first.text == '한글 '")

        game.tap("g", "k")
        game.wait_until(f"{UNFINISHED} == ['하']")
        edit("scene.second.secret = True; scene.second.grab_focus()")
        game.tap("g", "k")
        assert game.eval("scene.second.text") == "gk"

        edit("scene.second.release_focus()")
        game.tap("w")
        assert game.eval("scene.pressed") == ["forward"] and game.eval(UNFINISHED) == []

        edit("scene.first.clear(); scene.first.grab_focus()")
        stop(method)
        game.wait_until("not runner.window.native.input_method.is_on")
        game.tap("g")
        assert game.eval("scene.first.text") == "g"
    assert game.output == ""


def test_keys_that_pile_up_in_a_slow_frame_keep_their_order(display, method, tmp_path):
    with display.run(LAB, env={"XMODIFIERS": "@im=uim", "LOCPATH": str(tmp_path), "LC_ALL": KOREAN}) as game:
        game.eval(FIELDS)
        game.eval("scene.first.grab_focus()")
        game.wait_frames()
        game.eval("scene.get_tree().frame_ended.connect(lambda: __import__('time').sleep(0.05))")
        game.tap("shift+space")
        game.xdotool("key", "--delay", 1, *[*"gksrmf", "space"] * 2)
        game.wait_until("len(scene.first.text) == 6")
        assert game.eval("scene.first.text") == "한글 한글 "
