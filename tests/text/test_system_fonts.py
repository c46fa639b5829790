"""The machine's fonts draw what the game's lack, and never decide a size."""

import os
import subprocess
import sys

import pytest

import framework as fw
from tests.support.fonts import font, font_file, same

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's fonts and folders")

GAME = """
import framework as fw

class Menu(fw.HBoxContainer):
    def _ready(self):
        self.pressed = []
        for text in ("日本語", "★ 😀", "বাংলা", "Play"):
            button = self.add_child(fw.Button(text=text))
            button.pressed.connect(lambda text=text: self.pressed.append(text))
        button.add_theme_font_override("font", fw.SystemFont("WenQuanYi Micro Hei"))

    def summary(self):
        return ascii([self.pressed, [each.size for each in self.get_children()]])
"""
REPLAY = "import framework as fw; print(fw.play_recording('clicks.rec', '.').current_scene.summary())"


def test_japanese_and_emoji_come_from_the_system(paint):
    font_file("cjk"), font_file("emoji")
    assert not same(paint("日本"), paint("本日"))
    tomato = paint("🍅")
    assert tomato[..., 0].sum() > 2 * tomato[..., 2].sum() > 0


def test_a_system_font_is_drawn_in_the_room_of_its_stand_in(paint):
    font_file("cjk")
    found, missing = fw.SystemFont(["Nonesuch", "wenquanyi micro hei"]), fw.SystemFont("Nonesuch")
    assert found.get_string_size("Quiz game") == missing.get_string_size("Quiz game")
    assert missing.get_string_size("Quiz").x == font("open_sans").get_string_size("Quiz").x
    assert not same(paint("Quiz", found), paint("Quiz", missing))


def test_a_system_font_has_a_weight_a_width_and_a_slant():
    styles = {}, {"font_weight": 700}, {"font_stretch": 75}, {"font_italic": True}
    assert len({fw.SystemFont("serif", **style).get_string_size("Quiz").x for style in styles}) == 4


def test_a_monospaced_system_font_has_columns():
    code = fw.SystemFont("monospace")
    assert code.get_string_size("iii") == code.get_string_size("WWW")


def test_a_missing_glyph_is_logged_once_with_its_script(add, caplog):
    only = font("roboto", allow_system_fallback=False)
    for text in ("a ᚁᚂ", "ᚃ\u200d\n\t"):
        assert add(fw.Label(text=text, theme_overrides={"font": only})).size.x > 0
    assert caplog.messages == ["No font has 'ᚁ' (U+1681). Add a font for Ogham to the fallbacks of Roboto-Regular.ttf."]


def test_a_recording_plays_on_a_machine_with_no_fonts(tmp_path):
    font_file("cjk")
    (tmp_path / "project.yaml").write_text("main_scene: worded_menu:Menu")
    (tmp_path / "worded_menu.py").write_text(GAME, encoding="utf-8")
    project = fw.load_project(tmp_path)
    driver = fw.Driver(project.create_empty_tree())
    with fw.Recorder(driver.tree, tmp_path / "clicks.rec", tmp_path):
        project.start(driver.tree)
        for x in range(0, 300, 7):
            driver.click((x, 15))
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts" / "damaged.ttf").write_bytes(b"\0\1\0\0")
    (tmp_path / "fonts" / "gone.ttf").symlink_to("nowhere")
    bare = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS"), str(tmp_path))
    done = subprocess.run([sys.executable, "-c", REPLAY], cwd=tmp_path, env=bare, capture_output=True, text=True)
    assert done.stdout.strip() == driver.scene.summary() and len(set(driver.scene.pressed)) == 4, done.stderr
    assert "Add a font for Han" in done.stderr and "Add a font for emoji" in done.stderr
