"""Themes, styles, tile sets and shared resources in scene files."""

import os

import pytest
from PIL import Image

import framework as fw

THEME = """
    type: Theme
    sub_resources:
      plate: {type: StyleBoxFlat, bg_color: red, content_margin: 20}
    default_font: fonts/bold.ttf
    palette: {accent: orange}
    items:
      Button: {normal: plate, hover: plate, font_color: "#00ff00"}
      Big: {font_size: 40}
    """
GAME = """
    from pathlib import Path
    import numpy as np
    import framework as fw

    class Dial(fw.Control):
        pass

    class Stats(fw.Resource):
        health = 10
        friend: fw.Resource | None = None

    class Story(fw.Resource):
        def __init__(self, path: Path):
            self.text = path.read_text()

    class Unit(fw.Node2D):
        stats: Stats | None = None
        story: Story | None = None
        weights: np.ndarray | None = None
        resources = 0

        def make(self, data):
            return fw.Node(name=data)
    """


@pytest.fixture
def scene(write):
    write("project.yaml", "input: {actions: {save: f5}}")
    write("fonts/bold.ttf", fw.Font.default(bold=True).path.read_bytes())
    Image.new("RGB", (32, 16), "red").save(write("sheet.png", b""))
    write("theme.yaml", THEME)
    write("game.py", GAME)
    return lambda text: fw.load_scene(write("one.yaml", text))


def test_scenes_and_code_share_the_theme_of_a_file(scene, write, tmp_path):
    button = scene("type: Button\ntheme: theme.yaml").instantiate()
    label = fw.load_scene(
        write("two.yaml", "type: Label\ntheme: res://theme.yaml\ntheme_type_variation: Big")
    ).instantiate()
    assert button.theme is label.theme is fw.load_resource(tmp_path / "theme.yaml", fw.Theme)
    assert button.get_theme_stylebox("normal") is button.get_theme_stylebox("hover")
    assert button.get_theme_stylebox("normal").bg_color == fw.Color.RED
    assert (button.get_theme_color("accent_color"), button.get_theme_color("font_color")) == (
        fw.Color.ORANGE,
        fw.Color.GREEN,
    )
    assert (label.font_size, label.get_theme_font().path.name) == (40, "bold.ttf")
    with pytest.raises(TypeError, match="holds a Theme, and not a TileSet"):
        fw.load_resource(tmp_path / "theme.yaml", fw.TileSet)


def test_a_scene_follows_an_edit_of_a_resource_file_that_its_instance_uses(scene, write):
    write("inner.yaml", "type: game:Dial\ntheme: theme.yaml")
    packed = scene("instance: inner.yaml")
    assert packed.instantiate().theme.has_item("font_size", "Big")
    os.utime(write("theme.yaml", "type: Theme"), ns=(1, 1))
    assert not fw.load_scene(packed.path).instantiate().theme.has_item("font_size", "Big")


def test_styles_fonts_and_shortcuts(scene, tmp_path):
    packed = scene("""
        type: Button
        size: [40, 40]
        shortcut: {events: [enter, {type: InputEventAction, action: save}]}
        theme_overrides:
          font: fonts/bold.ttf
          normal: {type: StyleBoxTexture, texture: sheet.png, texture_margin: 4, axis_stretch_vertical: tile}
          focus: StyleBoxEmpty
        """)
    driver, presses = fw.Driver(tmp_path), []
    button = driver.tree.root.add_child(packed.instantiate())
    button.pressed.connect(lambda: presses.append(True))
    driver.tap("enter", "f5", "a")
    assert len(presses) == 2 and button.get_theme_font().path.name == "bold.ttf"
    assert driver.screenshot().getpixel((20, 20))[:3] == (255, 0, 0)


def test_a_games_control_has_items_of_its_own(scene):
    dial = scene("""
        type: game:Dial
        theme: {items: {Dial: {fill: 0.5, needle_color: red, face: {type: StyleBoxFlat}}}}
        theme_overrides: {marks: [1, 2], unit: km, panel: round}
        """).instantiate()
    items = [dial.get_theme_item(name) for name in ("fill", "needle_color", "marks", "unit", "panel")]
    assert items == [0.5, fw.Color.RED, [1, 2], "km", "round"]
    assert isinstance(dial.get_theme_stylebox("face"), fw.StyleBoxFlat)


@pytest.mark.parametrize(
    "groups",
    [("level", "level"), ("&level {}", "*level"), ("&level ButtonGroup", "*level")],
    ids=["named", "alias", "alias of a class"],
)
@pytest.mark.parametrize("is_cached", [False, True])
def test_each_instance_has_one_group_for_its_buttons(scene, monkeypatch, groups, is_cached):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    packed = scene(f"""
        type: HBoxContainer
        sub_resources: {{level: ButtonGroup}}
        children:
          Easy: {{type: CheckBox, button_group: {groups[0]}, button_pressed: true}}
          Hard: {{type: CheckBox, button_group: {groups[1]}}}
        """)
    if is_cached:
        os.utime(packed.path, ns=(1, 1))
        packed = fw.load_scene(packed.path)
    first, second = packed.instantiate(), packed.instantiate()
    first.get_node("Hard").button_pressed = True
    assert [each.button_pressed for each in (*first.get_children(), *second.get_children())] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("declared", "file", "is_shared"),
    [
        ("{type: game:Stats}", "", False),
        ("{type: game:Stats, resource_local_to_scene: false}", "", True),
        ("stats.yaml", "type: game:Stats", True),
        ("stats.yaml", "type: game:Stats\nresource_local_to_scene: true", False),
    ],
)
def test_which_resources_instances_share(scene, write, declared, file, is_shared):
    write("stats.yaml", file)
    packed = scene(f"""
        type: game:Unit
        sub_resources: {{squad: {declared}}}
        stats: squad
        children: {{Other: {{type: game:Unit, stats: squad}}}}
        """)
    first, second = packed.instantiate(), packed.instantiate()
    assert first.stats is first.get_node("Other").stats
    assert (first.stats is second.stats) == is_shared


def test_an_alias_of_any_other_resource_is_a_copy_and_a_game_reads_its_own_files(scene, write):
    write("story.yaml", "once: upon a time")
    unit = scene("""
        type: game:Unit
        resources: 5
        story: story.yaml
        stats: &weak {health: 1}
        children: {Other: {type: game:Unit, stats: *weak}}
        """).instantiate()
    assert unit.stats is not unit.get_node("Other").stats
    assert (unit.resources, unit.story.text) == (5, "once: upon a time")


def test_a_tile_set_and_cells(scene, write, driver):
    write(
        "tiles.yaml",
        """
        type: TileSet
        sources:
          - texture: sheet.png
            tiles:
              [1, 0]:
                collision_polygons: [[[-4, -4], [4, -4], [4, 4], [-4, 4]]]
                custom_data: {damage: 3}
            animations:
              [0, 0]: [[[0, 0], 0.5], [[3, 1], 0.5]]
        tile_size: [8, 8]
        """,
    )
    layer = scene("""
        type: TileMapLayer
        tile_map_data:
          legend: {"#": [0, 1, 0], "~": [0, 0, 0]}
          rows: |
            #~.
            .##
        tile_set: tiles.yaml
        children:
          Few: {type: TileMapLayer, tile_set: tiles.yaml, tile_map_data: {[5, -1]: [0, 2, 1]}}
        """).instantiate()
    driver.tree.root.add_child(layer)
    assert layer.get_solid_cells() == [(0, 0), (1, 1), (2, 1)]
    assert layer.get_cell_tile_data((0, 0)).get_custom_data("damage") == 3
    assert layer.tile_set.get_source(0).animations == {(0, 0): [((0, 0), 0.5), ((3, 1), 0.5)]}
    assert layer.get_node("Few").get_cell_atlas_coords((5, -1)) == (2, 1)
    assert driver.screenshot().getpixel((12, 12))[:3] == (255, 0, 0)


def test_transforms_arrays_methods_and_keys(scene, tree):
    unit = scene("""
        type: game:Unit
        sub_resources: {picture: {type: Texture2D, source: sheet.png}}
        transform: [[0, 1], [-1, 0], [5, 6]]
        weights: [[1, 2], [3, 4.5]]
        children:
          Spawner: {type: MultiplayerSpawner, spawn_function: make}
          Block: {type: Node3D, transform: [[[2, 0, 0], [0, 2, 0], [0, 0, 2]], [1, 2, 3]]}
          Swarm: {type: BulkSprite2D, positions: [[1, 2], [3, 4]]}
          Hero:
            type: AnimatedSprite2D
            sprite_frames: {animations: {die: [sheet.png]}, loops: {die: no}, speeds: {die: 9}}
          Still: {type: Sprite2D}
          Player: {type: AnimationPlayer, autoplay: swap, animations: {swap: {steps: {"Still:texture": {0: picture}}}}}
        """).instantiate()
    tree.root.add_child(unit)
    assert (unit.position, round(unit.rotation_degrees), unit.weights.sum()) == (fw.Vector2(5, 6), 90, 10.5)
    assert unit.get_node("Spawner").spawn("Bob") is unit.get_node("Bob")
    assert (unit.get_node("Block").scale.x, unit.get_node("Swarm").count) == (2, 2)
    frames = unit.get_node("Hero").sprite_frames
    assert (frames.get_animation_loop("die"), frames.get_animation_speed("die")) == (False, 9)
    assert unit.get_node("Still").texture.get_width() == 32


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("type: Label\ntheme_overrides:\n  bold: true\n  font_colour: red", "one.yaml:4", 'did you mean "font_color"?'),
        ("type: game:Dial\ntheme_overrides:\n  a: 1\n  font_szie: 9", "one.yaml:4", 'did you mean "font_size"?'),
        ("type: Label\ntheme_overrides:\n  bold: true\n  font_size: big", "one.yaml:4", "it takes a number"),
        ("type: Label\ntheme_overrides: {font: fonts/bolt.ttf}", "one.yaml:2", 'did you mean "bold.ttf"?'),
        ("type: Panel\ntheme_overrides: {panel: red}", "one.yaml:2", "it takes a StyleBox"),
        ("type: Panel\ntheme_overrides: {panel: {bg_color: red}}", "one.yaml:2", '"type: StyleBoxFlat"'),
        ("type: Panel\ntheme_overrides: {panel: {type: StyleBoxFlat, bg: red}}", "one.yaml:2", 'property "bg"'),
        ("type: Panel\ntheme:\n  items:\n    Panel:\n      pannel: 1", "one.yaml:5", 'did you mean "panel"?'),
        ("type: Panel\ntheme:\n  items:\n    Buton: {font_size: 1}", "one.yaml:4", 'did you mean "Button"?'),
        ("type: Panel\ntheme: them.yaml", "one.yaml:2", 'did you mean "theme.yaml"?'),
        ("type: Panel\ntheme: one.yaml", "one.yaml:2", "is a scene"),
        ("type: Panel\ntheme: project.yaml", "project.yaml:1", 'starts with its "type"'),
        ("type: Panel\ntheme: broken.yaml", "broken.yaml:4", 'did you mean "font_size"?'),
        ("type: game:Unit\nstats: loop.yaml", "loop.yaml:2", "includes itself: loop.yaml -> loop.yaml"),
        ("type: TileMapLayer\ntile_set: theme.yaml", "one.yaml:2", '"theme.yaml" is a Theme'),
        ("type: Button\nbutton_group: level", "one.yaml:2", 'under "sub_resources:", as in "level: ButtonGroup"'),
        (
            "type: Button\nbutton_group: levl\nsub_resources: {level: ButtonGroup}",
            "one.yaml:2",
            'did you mean "level"?',
        ),
        ("type: Button\nshortcut: a\nsub_resources: {a: ButtonGroup}", "one.yaml:2", '"a" is a ButtonGroup'),
        ("type: Node\nsub_resources:\n  a: {radius: 1}", "one.yaml:3", 'needs a "type"'),
        ("type: Node\nsub_resources:\n  a: {type: game:Stats, friend: a}", "one.yaml:3", "includes itself: a -> a"),
        ("type: Node\nchildren:\n  A: {type: Node, sub_resources: {}}", "one.yaml:3", "does not belong here"),
        ("type: Button\nshortcut: {events: [entr]}", "one.yaml:2", 'did you mean "enter"?'),
        ("type: MultiplayerSpawner\nspawn_function: spwan", "one.yaml:2", 'did you mean "spawn"?'),
        ("type: OptionButton\nitems: [a]\nselected: 3", "one.yaml:3", "no index 3"),
        ("type: TileMapLayer\ntile_map_data: {[0, 0]: [0, 0, 0], [0,0]: [0, 1, 0]}", "one.yaml:2", "duplicate key"),
    ],
)
def test_a_mistake_names_its_file_line_and_cause(scene, write, text, place, cause):
    write("broken.yaml", "type: Theme\nitems:\n  Label:\n    fontsize: 3")
    write("loop.yaml", "type: game:Stats\nfriend: loop.yaml")
    with pytest.raises(fw.ProjectError) as raised:
        scene(text).instantiate()
    assert str(raised.value).startswith(f"{place}: ") and cause in str(raised.value)
