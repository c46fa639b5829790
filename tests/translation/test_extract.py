"""`framework extract`."""

from babel.messages.pofile import read_po

import framework as fw
from framework.cli import main

CODE = """
import framework as fw
raise SystemExit("extract runs none of this")
NAMES = [fw.translatable("Sword", "item")]
class Shop(fw.Label):
    text = "Welcome"
    def _ready(self):
        # TRANSLATORS: a verb
        self.tr("Open")
        self.tr_n("{n} coin", "{n} coins", 2)
        self.tr(f"Hi {self.name}")
        self.tooltip_text = 'Say "hi"\\n' if self.visible else "100%"
        fw.LineEdit(text="typed", placeholder_text="Name")
        fw.Button(text="Debug")  # NO_TRANSLATE
        self.menu.add_option("level", "Level", 0, {0: "Easy"})
        fw.ItemList(items=["Apple"])
"""
YAML = """
type: Control
children:
  A: {type: OptionButton, items: [Red], tooltip_text: Colour}
  B: {type: Label, text: Secret, auto_translate_mode: disabled}
"""
TSCN = """
[gd_scene format=3]
[node name="Top" type="Label"]
text = "Title"
[node name="Off" type="Control" parent="."]
auto_translate_mode = 2
[node name="Inner" type="Label" parent="Off"]
text = "Secret"
"""


def extracted(folder, *options):
    assert main(["extract", str(folder), *options]) == 0
    with next(folder.rglob("messages.pot")).open("rb") as file:
        return {each.id: each for each in read_po(file) if each.id}


def test_it_finds_the_messages_of_code_and_scenes(write, tmp_path, capsys):
    for name, text in {"project.yaml": "name: A", "shop.py": CODE, "a.yaml": YAML, "b.tscn": TSCN}.items():
        write(name, text)
    found = extracted(tmp_path)
    in_code = "Sword", "Welcome", "Open", ("{n} coin", "{n} coins"), 'Say "hi"\n', "Name", "Level", "Easy"
    assert {*in_code, "Apple", "Red", "Colour", "Title"} <= set(found)
    assert not {"typed", "Debug", "Secret", "100%", "Swap"} & set(found)
    assert (found["Open"].locations, found["Open"].auto_comments) == ([("shop.py", 8)], ["a verb"])
    assert found["Sword"].context == "item" and "shop.py:10" in capsys.readouterr().err


def test_it_finds_the_words_of_the_menus_that_a_game_uses(write, tmp_path):
    write("project.yaml", "audio: {buses: {Music: {}}}\ninput: {actions: {high_jump: space}}")
    write("game.py", "import framework as fw\nfw.OptionsMenu()")
    assert {"Fullscreen", "Music", "High jump", "Swap", "Done", "Cancel", "Space"} <= set(extracted(tmp_path))


def test_updating_only_adds_to_what_translators_wrote(write, tmp_path):
    write("project.yaml", "translations: words")
    write("game.py", "tr('One'); tr('Two'); tr_n('cat', 'cats', 2)")
    table = write("words/text.csv", before := "keys;fr\r\nOne;Un".encode("utf-8-sig"))
    extracted(tmp_path, "--add", "ru")
    started = (russian := tmp_path / "words" / "ru.po").read_text("utf-8")
    assert "msgstr[2]" in started and main(["extract", str(tmp_path), "--add", "ru"]) == 2
    russian.write_text(started := started.replace('"One"\nmsgstr ""', '"One"\nmsgstr "Раз"'), "utf-8")
    write("more.py", "tr('Three')")
    for _ in range(2):
        extracted(tmp_path, "--update")
        assert table.read_bytes() == before + b"\r\nTwo;\r\nThree;\r\n"
        assert russian.read_text("utf-8").removeprefix(started).count("msgid") == 1
    assert fw.load_translations(russian)[0].get_message("One") == "Раз"
