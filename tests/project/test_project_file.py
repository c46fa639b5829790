import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import framework as fw
from framework.input import controls
from tests.support.projects import names, summary

SAMPLE = Path(__file__).with_name("sample.yaml").read_text()


def driver_for(load, text):
    return fw.Driver(load(text).create_tree())


def test_settings_reach_the_tree(load):
    tree = load(SAMPLE).create_tree()
    assert (tree.root.title, tree.root.size, tree.root.vsync) == ("Skybound", (960, 540), False)
    assert (tree.root.clear_color, tree.root.pixel_art) == (fw.Color("#102030"), True)
    assert tree.ticks_per_second == 30
    assert tree.service(fw.World2D).gravity == (0, 1200.5)
    assert tree.service(fw.AudioServer).get_bus("music").volume_db == -6


def test_bindings_reach_the_input_map(load):
    input_map = load(SAMPLE).create_input_map()
    assert [names(input_map, each) for each in ("slot_1", "on", "unbound", "ui_accept", "map")] == [
        ["1"],
        ["y", "n"],
        [],
        ["e"],
        ["letter/m"],
    ]
    assert input_map.action_get_deadzone("fire") == 0.5
    assert input_map.action_get_triggers("dash") == fw.Triggers(double_tap=0.25)
    assert input_map.get_axis("look") == fw.Axis(bindings=("mouse/motion", "pad/right_stick"), scale=0.5, invert_y=True)


def test_a_blocking_context_takes_every_control(load):
    driver = driver_for(load, SAMPLE)
    driver.input.push_context("driving")
    driver.press("space", "d")
    assert driver.input.is_action_pressed("brake")
    assert not driver.input.is_action_pressed("jump")
    assert driver.input.get_float_action("steer") == 0


@pytest.mark.parametrize("text", ["", "# nothing\n", "---\n", "input:\nwindow:\n", "input: {actions: {}}\n...\n"])
def test_every_section_is_optional(load, tmp_path, text):
    project = load(text)
    assert project.name == tmp_path.name
    assert project.create_tree().current_scene is None


def test_a_folder_or_its_file_from_any_current_folder(load, tmp_path, monkeypatch):
    expected = summary(load(SAMPLE))
    monkeypatch.chdir(tmp_path.parent)
    assert summary(fw.load_project(tmp_path.name)) == expected
    with pytest.raises(fw.ProjectError, match=r'no such project file; did you mean "project\.yaml"'):
        fw.load_project(tmp_path / "project.yml")
    with pytest.raises(fw.ProjectError):
        fw.load_project("x" * 5000)


def test_trees_do_not_share_bindings(load):
    project = load(SAMPLE)
    first, second = project.create_tree(), project.create_tree()
    first.input_map.action_erase_events("jump")
    assert names(second.input_map, "jump") == names(first.input_map.defaults, "jump") == ["space", "pad/a"]


def shouted(text):
    for word in ("window", "Size", "viewport", "false", "input", "actions", "space", "pad/a", "ctrl+s", "ui_accept"):
        text = text.replace(word.lower(), word.upper())
    return text.replace("negative: move_left", "Negative: Move_Left").replace("double_tap", "Double-Tap")


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        b"\xff\xfe" + SAMPLE.replace("\n", "\r\n").encode("utf-16-le"),
        b"\xfe\xff" + SAMPLE.encode("utf-16-be"),
        SAMPLE.replace(": ", ":\t").replace("\n", " \t\n"),
        SAMPLE.replace("ctrl+s", '" Control + S "'),
        shouted(SAMPLE),
    ],
    ids=["bom", "crlf", "cr", "utf16le", "utf16be", "tabs", "spelling", "case"],
)
def test_the_file_as_people_save_it_gives_the_same(load, content):
    assert summary(load(content)) == summary(load(SAMPLE))


def test_aliases_and_merges_work(load):
    input_map = load("""
        input:
          actions:
            fire: &heavy {bindings: &keys [f, g], hold: 1}
            aim: *keys
            throw: {<<: *heavy, hold: 2}
        """).create_input_map()
    assert names(input_map, "aim") == names(input_map, "throw") == ["f", "g"]
    assert input_map.action_get_triggers("throw").hold == 2


@pytest.mark.parametrize(
    ("options", "triggers"),
    [
        ("hold: true", fw.Triggers(hold=0.5)),
        ("hold: 1, toggle: on", fw.Triggers(hold=1, toggle=True)),
        ("hold: false, tap: yes", fw.Triggers(tap=0.2)),
        ("repeat: .25", fw.Triggers(repeat=0.25)),
        ("repeat: true", fw.Triggers(repeat=0.1, repeat_delay=0.4)),
        ("repeat: {delay: 1, interval: 2e-1}", fw.Triggers(repeat=0.2, repeat_delay=1)),
    ],
)
def test_triggers(load, options, triggers):
    project = load(f"input: {{actions: {{act: {{bindings: e, {options}}}}}}}")
    assert project.create_input_map().action_get_triggers("act") == triggers


@pytest.mark.parametrize("option", ["invert", "invert_x", "invert_y"])
def test_any_invert_turns_an_axis_of_one_dimension(load, option):
    driver = driver_for(load, f"input: {{axes: {{pitch: {{bindings: pad/left_stick_y, {option}: true}}}}}}")
    driver.tilt("pad/left_stick", 0, 1)
    assert driver.input.get_float_action("pitch") == -1


def test_a_split_keyboard(load):
    driver = driver_for(
        load,
        """
        input:
          actions: {jump: [pad/a]}
          axes: {lift: {positive: rise}}
          contexts: {driving: {actions: {brake: [pad/b]}}}
          players:
            1: {actions: {jump: w, rise: e, brake: s}}
            2: {actions: {jump: up, rise: o}, contexts: {driving: {actions: {brake: down}}}}
        """,
    )
    one, two = driver.input.for_player(1), driver.input.for_player(2)
    driver.press("up", "e")
    assert (one.is_action_pressed("jump"), two.is_action_pressed("jump")) == (False, True)
    assert (one.get_float_action("lift"), two.get_float_action("lift")) == (1, 0)
    assert [names(driver.tree.input_map, fw.BindingSlot("brake", "driving", n)) for n in (1, 2)] == [["s"], ["down"]]


def action(text):
    return f"name: x\ninput:\n  actions:\n    {text}\n    last: q\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n" * 3 + "# x\n" * 3 + action("jump: [spcae]"), 7, 'unknown key "spcae"; did you mean "space"?'),
        (action("jump:\n      - w\n      - pad/aa"), 6, 'unknown control "pad/aa"; did you mean "pad/a"?'),
        ("input:\nactions:\n  jump: w", 2, 'indent it below "input:"'),
        ("window:\nSize: [1, 1]", 2, 'indent it below "window:"'),
        ("main_scene: game.Main", 1, 'did you mean "game:Main"?'),
        ("main_scene: src/game.py:Main", 1, 'did you mean "src.game:Main"?'),
        ("input:\n  axes:\n    steer: [a, d]", 3, "keys need directions"),
        (action("last: w"), 5, 'duplicate key "last", which is also on line 4'),
        (action("jump: {bindigs: w}"), 4, 'did you mean "bindings"?'),
        (action("jump:"), 4, "write [] for none"),
        (action("jump: #"), 4, "numbersign"),
        (action("console: ~"), 4, "grave"),
        (action("jump: !"), 4, "needs quotes"),
        (action("jump: -"), 4, "not valid YAML"),
        (action("jump: [w, ,]"), 4, "punctuation needs quotes"),
        (action("jump: *"), 4, "punctuation needs quotes"),
        (action("jump: [w"), 4, "a bracket, comma or quote is missing"),
        (action("jump: 'w"), 4, "a bracket, comma or quote is missing"),
        (action("jump: w, space"), 4, "need brackets: [w, space]"),
        (action("jump: [[w]]"), 4, "but found a list"),
        (action("jump: ctrl+"), 4, "incomplete"),
        (action('jump: "\\UFFFFFFFF"'), 4, "not valid YAML"),
        (action("jump: {bindings: w, deadzone: 1.5}"), 4, "below 1"),
        (action("jump:\n      bindings: w\n      deadzone: 0,5"), 6, "a point for decimals"),
        (action("jump: {bindings: w, hold: nan}"), 4, "a number of seconds"),
        (action("jump: {bindings: w, hold: 0}"), 4, "above 0"),
        (action("jump: {bindings: w, hold: 1, tap: 1}"), 4, "exclude each other"),
        (action("jump: pad/left_stick"), 4, "whole stick"),
        ("input:\n\tactions: {}\n", 2, "not tabs"),
        ("input:\n\xa0\xa0actions: {}\n", 2, "plain spaces"),
        ("name:\xa0x\nwindow: {}\n", 2, "no-break space"),
        ("```yaml\nname: x\n```\n", 1, "Markdown"),
        ("name:x", 1, "a space after the colon"),
        ("- a\n- b\n", 1, "but found a list"),
        ("name: a\n---\nname: b\n", 3, "a second document"),
        ("name: a\nNAME: b\n", 2, 'duplicate key "name"'),
        ("name: !!python/object/apply:os.getcwd []", 1, "tags"),
        ("name: a\nwidnow: {}", 2, 'unknown key "widnow"; did you mean "window"?'),
        ("name: a\n# caf\xe9\n".encode("cp1252"), 2, "save the file as UTF-8"),
        ("window: {size: 960x540}", 1, "[width, height]"),
        ("window: {size: [960, 0]}", 1, "from 1 to 16384"),
        ("window: {size: [960.5, 540]}", 1, "a whole number"),
        ("physics: {gravity: [0, 1e30]}", 1, "to 1e+18"),
        ("window: {stretch: canvas}", 1, 'did you mean "canvas_items"?'),
        ("window: {vsync: maybe}", 1, "true or false"),
        ("window:\n  background: #102030", 2, "needs quotes"),
        ("physics: {ticks_per_second: 1e999}", 1, "a whole number"),
        ("main_scene: game.txt", 1, "such as game:Main"),
        ("autoloads: {a/b: game:Score}", 1, 'no "/"'),
        ("audio: {buses: {a: {send: b}, b: {}}}", 1, 'unknown earlier bus "b"'),
        ("input:\n  actions: {left: a}\n  axes:\n    x: {negative: lfet}", 4, 'did you mean "left"?'),
        ("input:\n  actions: {x: a}\n  axes:\n    x: mouse/wheel", 4, "already"),
        ("input:\n  axes:\n    x: [mouse/motoin]", 3, 'did you mean "mouse/motion"?'),
        ("input:\n  actions: {x: a}\n  contexts:\n    c: {actions: {x: {hold: 1}}}", 4, "where it first appears"),
        ("input:\n  players:\n    1: {actions: {jump: w}}\n    2: {actions: {jmup: i}}", 3, 'did you mean "jmup"?'),
        ("input: {players: {one: {}}}", 1, "a whole number"),
    ],
)
def test_a_mistake_names_its_line_and_cause(load, text, line, cause):
    with pytest.raises(fw.ProjectError) as raised:
        load(text)
    assert str(raised.value).startswith(f"project.yaml:{line}: ")
    assert cause in str(raised.value)


def test_the_form_of_an_error(load):
    with pytest.raises(fw.ProjectError) as raised:
        load(action("jump: spcae"))
    assert str(raised.value) == 'project.yaml:4: unknown key "spcae"; did you mean "space"?'


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 20))
DEEP_ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 50))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * 1_100_000, "1 MB"),
        ("a: " + "[" * 500_000, "32 levels"),
        ("".join(f"{' ' * depth}a:\n" for depth in range(33)), "32 levels"),
        (DEEP_ALIASES, "32 levels"),
        (BOMB, "aliases repeat too much"),
        ("a: &a [*a]", "cannot be inside"),
        (action("jump: a" + " " * 900_000 + "b"), "over 250 characters"),
        ("physics: {gravity: " + "1" * 900_000 + "x}", "expected a downward pull"),
    ],
    ids=["size", "brackets", "indents", "deep aliases", "bomb", "cycle", "long name", "long number"],
)
def test_limits(load, text, cause):
    with pytest.raises(fw.ProjectError, match=cause) as raised:
        load(text)
    assert len(str(raised.value)) < 500


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text("[]{}:,-#&*!'\"\\ \n\t\0\x85é1a.+/|?", max_size=4))
def test_any_edit_loads_or_raises_project_error(load, start, length, insert):
    with suppress(fw.ProjectError):
        assert load((SAMPLE[:start] + insert + SAMPLE[start + length :]).encode()).create_tree().input_map.defaults


def test_loading_imports_nothing_heavy(write):
    file = write("project.yaml", "input: {actions: {jump: space}}")
    code = f"import sys, framework as fw; fw.load_project({str(file)!r}).create_tree().step(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "PIL", "pymunk", "pyglet", "platformdirs", "framework.project.scenes"} & {*loaded}


def test_an_unchanged_file_is_not_parsed_again(write, load, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    text = 'name: "One"\nwindow: {size: [64, 48]}\nmain_scene: lost:Main'
    load(text)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "framework.project.yaml.parser", None)
        assert (load(text).name, load(text).window.size) == ("One", (64, 48))
        with pytest.raises(fw.ProjectError, match=r"project\.yaml:3: unknown module"):
            load(text).check()
    assert load(text.replace("One", "Two")).name == "Two"
    (cache,) = (tmp_path / "__pycache__").iterdir()
    cache.write_bytes(cache.read_bytes()[:-9])
    assert load(text.replace("One", "Two")).name == "Two"
    cache.unlink()
    cache.mkdir()  # so that it cannot be written
    assert load(text).name == "One"


def test_the_reference_lists_every_binding_name(pytestconfig):
    page = (pytestconfig.rootpath / "docs/project.md").read_text(encoding="utf-8")
    listed = {*re.findall(r"`([^`\s]+)`", page)}
    in_a_range = re.compile(r"\w|f\d+|kp_\d|mouse/xbutton\d")
    assert [name for name in controls._names().values() if name not in listed and not in_a_range.fullmatch(name)] == []
