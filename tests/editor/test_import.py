"""`framework import`, and what it needs of project.yaml."""

import shutil
from pathlib import Path

import pytest
from font_roboto import RobotoBold

import framework as fw
from framework.cli import main

UP = 4194320


@pytest.fixture
def imported(folder, capsys):
    """Gives the project and the warnings for a project.godot with these sections."""

    def run(sections):
        (folder.path / "project.yaml").unlink()
        folder.write("project.godot", f"config_version=5\n{sections}")
        assert main(["import", str(folder.path)]) == 0
        return fw.load_project(folder.path), capsys.readouterr().err

    return run


def action(name, kind, **properties):
    listed = "".join(f',"{key}":{str(value).lower()}' for key, value in {"device": -1, **properties}.items())
    return f'[input]\n{name}={{\n"deadzone": 0.2,\n"events": [Object(InputEvent{kind}{listed})]\n}}\n'


def test_what_godot_saved_reads_as_a_person_would_write_it(folder):
    shutil.copytree(Path(__file__).with_name("loop"), folder.path, dirs_exist_ok=True)
    (folder.path / "project.yaml").unlink()
    folder.write("things.Score.gd", "extends Node")
    assert main(["import", str(folder.path / "project.godot")]) == 0
    text = (folder.path / "project.yaml").read_text()
    assert text.startswith("name: Round the loop\nmain_scene: level.tscn\n\nautoloads:\n  Score: things.Score.gd\n")
    assert "  size: [320, 180]\n  background: '#141a33'\n  pixel_art: true\n" in text
    assert "      bindings: [space, mouse/left]\n      deadzone: 0.35\n    save game: [ctrl+s, right_shift]\n" in text
    assert fw.load_project(folder.path).create_tree().root.get_node("Score").points == 0


def test_silence_means_godots_defaults(imported):
    project, warnings = imported("")
    assert (project.window.size, project.window.stretch, project.physics.interpolation) == (
        (1152, 648),
        "disabled",
        False,
    )
    assert warnings == ""


def test_physics_and_buses(folder, imported):
    folder.write("hall.tres", '[gd_resource type="AudioEffectReverb" format=3]\n[resource]\nwet = 0.25\n')
    folder.write(
        "default_bus_layout.tres",
        """
        [gd_resource type="AudioBusLayout" format=3]
        [ext_resource type="AudioEffect" path="res://hall.tres" id="1"]
        [sub_resource type="AudioEffectChorus" id="1"]
        [sub_resource type="AudioEffectLowPassFilter" id="2"]
        cutoff_hz = 600.0
        db = 2
        [resource]
        bus/1/name = &"Effects"
        bus/1/volume_db = -3.5
        bus/1/bypass_fx = true
        bus/1/effect/0/effect = SubResource("2")
        bus/1/effect/0/enabled = false
        bus/1/effect/1/effect = ExtResource("1")
        bus/1/effect/1/enabled = true
        bus/1/effect/2/effect = SubResource("1")
        bus/2/name = &"Steps"
        bus/2/mute = true
        bus/2/send = &"Effects"
        """,
    )
    project, warnings = imported(
        "[physics]\n2d/default_gravity=500.0\n2d/default_gravity_vector=Vector2(1, 0)\n2d/default_linear_damp=0.0\n"
        "2d/default_angular_damp=2.0\n3d/default_gravity=20.0\ncommon/physics_ticks_per_second=120\n"
    )
    tree = project.create_tree()
    world = tree.service(fw.World2D)
    assert (tree.ticks_per_second, world.gravity, world.linear_damp, world.angular_damp) == (120, (500, 0), 0, 2)
    assert tree.service(fw.World3D).gravity == (0, -20, 0)
    assert project.buses == (("Effects", -3.5, False, "Master"), ("Steps", 0, True, "Effects"))
    assert warnings.startswith("default_bus_layout.tres:16: Effects: an effect is left out: AudioEffectChorus is not")
    server = tree.service(fw.AudioServer)
    muffle, hall = server.get_bus("Effects").effects
    assert (muffle.cutoff_hz, muffle.db, hall.wet, server.is_bus_bypassing_effects(1)) == (600, 2, 0.25, True)
    assert [server.is_bus_effect_enabled(1, each) for each in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "properties", "binding"),
    [
        ("Key", {"physical_keycode": 87}, "w"),
        ("Key", {"keycode": 87}, "letter/w"),
        ("Key", {"physical_keycode": 90, "ctrl_pressed": True}, "ctrl+position/z"),
        ("Key", {"keycode": 83, "command_or_control_autoremap": True, "shift_pressed": True}, "cmd_or_ctrl+shift+s"),
        ("Key", {"key_label": 201}, "é"),
        ("Key", {"physical_keycode": 44}, "comma"),
        ("Key", {"physical_keycode": 49}, "1"),
        ("MouseButton", {"button_index": 4, "alt_pressed": True}, "alt+mouse/wheel_up"),
        ("JoypadButton", {"button_index": 7}, "pad/left_stick_click"),
        ("JoypadMotion", {"axis": 3, "axis_value": -1.0}, "pad/right_stick_up"),
        ("JoypadMotion", {"axis": 5, "axis_value": 1.0}, "pad/right_trigger"),
    ],
)
def test_a_binding_is_carried_over(imported, kind, properties, binding):
    project, warnings = imported(action("ui_accept", kind, **properties))
    input_map = project.create_input_map()
    assert list(input_map.get_bindings(fw.BindingSlot("ui_accept"))) == [fw.Binding.of(binding)]
    assert (input_map.action_get_deadzone("ui_accept"), warnings) == (0.2, "")


@pytest.mark.parametrize(
    ("sections", "warning"),
    [
        (action("go", "Key", keycode=16777232), "left over from Godot 3, where it was up"),
        (action("go", "JoypadButton", button_index=15), "in Godot 3 it was pad/dpad_right"),
        (action("move_left", "JoypadButton", button_index=14), "where it was pad/dpad_left"),
        (action("go", "JoypadMotion", axis=7, axis_value=1.0), "in Godot 3 it was pad/right_trigger"),
        (action("go", "JoypadButton", button_index=0, device=1), "tied to device 1: go"),
        (action("go", "MIDI"), "InputEventMIDI cannot be bound"),
        (action('"a:b"', "Key", keycode=UP), "have a colon"),
        ('[application]\nrun/main_scene="res://../other.tscn"', "the project has no file"),
        ("[application]\nrun/max_fps=30", "application/run/max_fps is not supported"),
        ("[display]\nwindow/size/viewport_width=99999", "out of range"),
        ('[display]\nwindow/size/resizable="no"', "cannot be 'no'"),
    ],
)
def test_what_is_not_carried_over_is_named(imported, sections, warning):
    (line,) = imported(sections)[1].splitlines()
    assert line.startswith("project.godot:3: ") and warning in line


def test_it_overwrites_nothing_and_refuses_godot_3(folder, capsys):
    assert main(["import", str(folder.path)]) == 2
    folder.write("project.godot", "config_version=5\n")
    assert main(["import", str(folder.path)]) == 2
    assert (folder.path / "project.yaml").read_text() == "name: Trial\n"
    (folder.path / "project.yaml").unlink()
    folder.write("project.godot", "config_version=4\n")
    assert main(["import", str(folder.path)]) == 2
    assert "open it in Godot 4" in capsys.readouterr().err and not (folder.path / "project.yaml").exists()


def test_an_autoload_starts_to_work_when_it_has_python(folder, imported, caplog):
    folder.write("global.gd", "extends Node")
    folder.write("global.gd.uid", "uid://abc")
    project, _ = imported('[autoload]\nGlobal="*uid://abc"')
    assert project.autoloads == {"Global": "global.gd"}
    assert type(project.create_tree().root.get_node("Global")) is fw.Node and "global.gd" in caplog.text
    with pytest.raises(fw.ProjectError, match="no Python yet"):
        fw.load_script(folder.path / "global.gd")
    folder.write("global.py", "import framework as fw\nclass Global(fw.Node): ...")
    assert type(project.create_tree().root.get_node("Global")) is fw.load_script(folder.path / "global.gd")


def test_every_control_inherits_the_projects_theme_and_font(folder):
    folder.write("look.yaml", "type: Theme\ndefault_font_size: 31")
    shutil.copy(RobotoBold, folder.path / "bold.ttf")
    folder.write("project.yaml", "theme: look.yaml\nfont: bold.ttf")
    project = fw.load_project(folder.path)
    assert (project.theme, project.font) == ("look.yaml", "bold.ttf")
    tree, layer = project.create_tree(), fw.CanvasLayer()
    label = layer.add_child(fw.Panel()).add_child(fw.Label())
    usual = label.get_theme_font_size("font_size")
    tree.root.add_child(layer)
    assert label.get_theme_font_size("font_size") == 31
    assert label.get_theme_font("font") is fw.load_resource(folder.path / "bold.ttf")
    tree.root.theme = None
    assert label.get_theme_font_size("font_size") == usual

    folder.write("project.yaml", "theme: bold.ttf")
    with pytest.raises(fw.ProjectError, match="1: expected a file that holds a Theme"):
        fw.load_project(folder.path).check()
