"""Translations from .csv, .po and .mo files, and the other files that a language has its own versions of."""

import os
from io import BytesIO

import pytest
from babel.messages import mofile, pofile
from PIL import Image

import framework as fw
from framework.cli import main
from tests.support.sounds import sine

CLEAN = 'keys,en,fr\nHI,"Hello, you",Bonjour; toi\nBYE,Bye,"À ""plus""\ntard"\n'
SAID = {"en": ["Hello, you", "Bye"], "fr": ["Bonjour; toi", 'À "plus"\ntard']}
SEMICOLONS = 'keys;en;fr\nHI;Hello, you;"Bonjour; toi"\nBYE;Bye;"À ""plus""\ntard"\n'
PO = r"""# Notes
msgid ""
msgstr "Language: ru\nContent-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n<5 ? 1 : 2;\n"

msgid "Open"
msgstr "Откры"
"ть\n"

msgctxt "door"
msgid "Open"
msgstr "Открыта"

msgid "cat"
msgid_plural "cats"
msgstr[0] "кот"
msgstr[1] "кота"
msgstr[2] "котов"

#, fuzzy
msgid "Guess"
msgstr "Нет"

msgid "Blank"
msgstr ""

#~ msgid "Old"
#~ msgstr "Нет"
"""


def server_of(project, locale):
    server = project.create_tree().service(fw.TranslationServer)
    server.locale = locale
    return server


def compiled(text):
    mofile.write_mo(data := BytesIO(), pofile.read_po(BytesIO(text.encode())))
    return data.getvalue()


SPREADSHEETS = {
    "clean": CLEAN.encode(),
    "semicolons": SEMICOLONS.encode(),
    "a mark and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in utf-16": 'keys\ten\tfr\nHI\tHello, you\tBonjour; toi\nBYE\tBye\t"À ""plus""\ntard"'.encode("utf-16"),
    "excel's hint": f"sep=;\n{SEMICOLONS}".encode(),
    "a title and empty rows": ("My text;;\n;;\n" + SEMICOLONS.replace("\nBYE", "\n;;\n\nBYE") + ";;\n").encode(),
    "typed by hand": 'keys, EN, fr\nHI, "Hello, you", Bonjour; toi\nBYE, Bye, "À ""plus""\\ntard"'.encode(),
    "notes": ',_max,en,fr,Notes\nHI,a,"Hello, you",Bonjour; toi,b\nBYE,,Bye,"À ""plus""\ntard",\n'.encode(),
}


@pytest.mark.parametrize("how", SPREADSHEETS)
def test_a_table_as_spreadsheets_save_it(write, load, how):
    write("text.csv", SPREADSHEETS[how])
    (project := load("translations: text.csv")).check()
    assert {each: list(map(server_of(project, each).translate, ("HI", "BYE"))) for each in SAID} == SAID


def test_a_table_has_contexts_and_plurals(write):
    rows = "keys,?context,?plural,fr", "?pluralrule,,,nplurals=2; plural=n>2;", "cat,,cats,chat", ",,,chats", "A,b,,c"
    (french,) = fw.load_translations(write("mod.csv", "\n".join(rows)))
    assert [french.get_plural_message("cat", "cats", n) for n in (2, 3)] == ["chat", "chats"]
    assert (french.get_message("A"), french.get_message("A", "b")) == ("", "c")


GETTEXT = {
    "ru.po": PO.encode(),
    "windows.po": PO.replace("\n", "\r\n").encode("utf-8-sig"),
    "old.po": PO.replace("UTF-8", "KOI8-R").encode("koi8-r"),
    "ru/LC_MESSAGES/game.po": PO.replace("Language: ru\\n", "").encode(),
    "ru.mo": compiled(PO.replace("n==1 ? 0 : n<5 ? 1 : 2", "(n==1 ? 0 : n<5 ? 1 : 2)")),
}


@pytest.mark.parametrize("name", GETTEXT)
def test_gettext_files_in_a_folder(write, load, name):
    write(f"words/{name}", GETTEXT[name])
    server = server_of(load("translations: words"), "ru")
    assert [server.translate(each) for each in ("Open", "Guess", "Blank", "Old")] == [
        "Открыть\n",
        "Guess",
        "Blank",
        "Old",
    ]
    assert server.translate("Open", "door") == "Открыта"
    assert [server.translate_plural("cat", "cats", n) for n in (1, 4, 5)] == ["кот", "кота", "котов"]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", "keys,fr\nA,é".encode("cp1252"), "a.csv:2: this is not UTF-8"),
        ("a.csv", b"keys,French\nA,b", 'a.csv:1: the heading "French"'),
        ("a.csv", b"keys,fr\nA,Oui, toi", "a.csv:2: this row has more cells"),
        ("a.csv", b'keys,fr\nA,"Oui\nB,Non', "a.csv:2: a quote is out of place"),
        ("a.csv", b"keys,fr\nA,b\nA,c", "a.csv:3: .* on line 2"),
        ("a.csv", b"keys,fr\nHi {name},Salut {nom}", "a.csv:2: .* has {nom}"),
        ("a.csv", b"keys,fr\n%d of %d,%d", "a.csv:2: .* needs 2"),
        ("a.csv", b"", "expected a row of headings"),
        ("fr.po", b'msgid "A"\nmsgstr "a "b" c"', "fr.po:2: expected a line"),
        ("french.po", b'msgid "A"\nmsgstr "b"', "its language is unknown"),
        ("fr.mo", compiled(PO)[:60], "damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_check_names_a_mistake(write, load, name, data, message):
    write(name, data)
    with pytest.raises(fw.ProjectError, match=message):
        load(f"translations: {name}").check()


def test_a_bad_row_costs_a_running_game_only_that_row(write, load, caplog):
    write("a.csv", "keys,fr\nA,Oui, toi\nB,Non")
    server = server_of(load("translations: a.csv"), "fr")
    assert (server.translate("A"), server.translate("B")) == ("A", "Non") and "a.csv:2" in caplog.text


def test_the_systems_language_is_used_unless_the_project_names_one(write, load):
    write("a.csv", "keys,fr,de\nA,b,c")
    for settings, locale in ("a.csv", "de"), ("{files: a.csv, locale: fr}", "fr"):
        project = load(f"translations: {settings}")
        project.use_system_language(tree := project.create_empty_tree(), ["sv_SE", "de_AT"])
        server = tree.service(fw.TranslationServer)
        assert (server.locale, server.system_locale) == (locale, "sv_SE")


@pytest.mark.window
@pytest.mark.skipif(os.name == "nt", reason="Windows does not take its language from the environment")
def test_a_window_starts_in_the_systems_language(write, tmp_path, display):
    write("a.csv", "keys,fr\nA,b")
    write("project.yaml", "main_scene: Node\ntranslations: a.csv")
    with display.run(tmp_path, env={"LANGUAGE": "sv:fr"}) as game:
        assert game.eval("scene.tr('A')") == "b"


def test_images_sounds_and_scenes_are_remapped(write, load, tmp_path):
    import soundfile

    for name, size in ("en", 2), ("ja", 4):
        Image.new("RGB", (size, size)).save(tmp_path / f"{name}.png")
        soundfile.write(tmp_path / f"{name}.wav", sine(440, size / 10), 44_100)
        write(f"{name}.yaml", f"type: Node2D\nposition: [{size}, 0]")
    write("main.yaml", "type: TextureRect\ntexture: en.png\nchildren:\n  Sign: {instance: en.yaml}")
    early, own = (fw.Texture2D(tmp_path / name) for name in ("en.png", "ja.png"))
    remaps = ", ".join(f"en.{suffix}: {{ja: ja.{suffix}}}" for suffix in ("png", "wav", "yaml"))
    tree = load(f"main_scene: main.yaml\ntranslations:\n  remaps: {{{remaps}}}").create_tree()
    flag, voice, half = tree.current_scene, fw.AudioStream(tmp_path / "en.wav"), fw.AtlasTexture(early)
    for locale, size in ("ja_JP", 4), ("fr", 2):
        tree.service(fw.TranslationServer).locale = locale
        assert flag.get_combined_minimum_size().x == early.get_width() == half.get_width() == size
        assert (voice.get_length(), own.get_width()) == (size / 10, 4)
        assert fw.load_scene(tmp_path / "main.yaml").instantiate().get_node("Sign").position.x == size


def test_a_label_follows_a_remapped_font(write, load):
    for name, is_bold in ("en.ttf", False), ("de.ttf", True):
        write(name, fw.Font.default(bold=is_bold).path.read_bytes())
    tree = load("font: en.ttf\ntranslations: {remaps: {en.ttf: {de: de.ttf}}}").create_tree()
    plain, bold = (tree.root.add_child(fw.Label(text="little fish " * 5)) for _ in range(2))
    bold.add_theme_override("font", fw.Font.default(bold=True))
    assert plain.get_combined_minimum_size() != bold.get_combined_minimum_size()
    tree.service(fw.TranslationServer).locale = "de"
    assert plain.get_combined_minimum_size() == bold.get_combined_minimum_size()


def test_a_godot_projects_translations_are_imported(write, tmp_path, capsys):
    write("text.csv", "keys,en,es\nHI,Hi,Hola")
    write("ru.po", PO)
    for name in "a.png", "b.png":
        Image.new("RGB", (1 + (name == "b.png"), 1)).save(tmp_path / name)
    write(
        "project.godot",
        """
        config_version=5
        [internationalization]
        locale/translations=PackedStringArray("res://text.es.translation", "res://ru.po", "res://gone.po")
        locale/translation_remaps={"res://a.png": PackedStringArray("res://b.png:es")}
        locale/test="es"
        pseudolocalization/use_pseudolocalization=true
        pseudolocalization/replace_with_accents=false
        """,
    )
    assert main(["import", str(tmp_path)]) == main(["check", str(tmp_path)]) == 0
    printed = capsys.readouterr()
    assert "gone.po is left out" in printed.err and "Spanish, 1 of " in printed.out
    assert fw.load_project(tmp_path).create_tree().root.tr("HI") == "[Hola]"
    assert fw.Texture2D(tmp_path / "a.png").get_width() == 2
