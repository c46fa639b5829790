"""What `Project.check` finds, and what it leaves to the game."""

import pytest

import framework as fw

GAME = """
    import framework as fw

    class Hero(fw.Node2D):
        hit = fw.Signal[int, str]()
        health = 3

        def __init__(self):
            self.add_child(Noisy())
            self.ready.connect(lambda: self.boom())

        def boom(self):
            raise SystemExit("game code ran")

        def hear(self, amount, who): ...

        _enter_tree = _ready = _exit_tree = _draw = boom

    class Noisy(fw.Control):
        def _process(self, delta):
            raise SystemExit("game code ran")

        async def _ready(self):
            raise SystemExit("game code ran")

        def _get_minimum_size(self):
            raise SystemExit("game code ran")
    """
ANIMATED = (
    "type: game:Hero\nchildren:\n  Player:\n    type: AnimationPlayer\n    animations:\n      idle: {}\n      walk:\n"
)


@pytest.fixture
def check(write, load):
    write("game.py", GAME)
    write("main.yaml", "type: Node")
    return load("main_scene: main.yaml\nautoloads: {Score: Node}\ninput: {actions: {jump: space}}").check


@pytest.mark.parametrize("file", ["main.yaml", "levels/spare.yml"])
@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("type: Sprit2D", 1, 'did you mean "Sprite2D"?'),
        ("tpye: Node2D\nchildren: {A: {type: Node}}", 1, 'did you mean "type"?'),
        ("type: Node2D\nz_index: 1e30", 2, "too large"),
        ("type: gmae:Hero", 1, 'did you mean "game"?'),
        ("type: Node2D\n position: [1", 2, "not valid YAML"),
        ("type: game:Hero\nhelth: 1", 2, 'did you mean "health"?'),
        ("type: game:Hero\nchildren:\n  A:\n    type: ActionPrompt\n    action: jmup", 5, 'did you mean "jump"?'),
        ("type: RebindMenu\ntitle: Keys\nactions:\n  - jump\n  - jmup", 5, 'did you mean "jump"?'),
        ("type: Button\nshortcut: {events: [{type: InputEventAction, action: jmup}]}", 2, 'did you mean "jump"?'),
        ("type: Pawn2D\ncontrols: {type: InputController, actions: {jump: hop}}", 2, 'unknown action "hop"'),
        ("type: AudioStreamPlayer\nvolume_db: 1\nbus: Mastre", 3, 'did you mean "Master"?'),
        ("type: AnimatedSprite2D\nsprite_frames: {walk: []}\nautoplay: wlak", 3, 'did you mean "walk"?'),
        (ANIMATED + "        length: 1\n    autoplay: wlak", 9, 'did you mean "walk"?'),
        (
            ANIMATED + '        tracks:\n          ":health": {0: 1}\n          "Playr:speed_scale": {0: 1}',
            10,
            '"Player"?',
        ),
        (ANIMATED + '        tracks: {":helth": {0: 1}}', 8, 'did you mean "health"?'),
        (ANIMATED + '        steps: {":modulate": {0: red, 5: rde}}', 8, 'did you mean "red"?'),
        (ANIMATED + "        calls: {.: {9: bom}}", 8, 'did you mean "boom"?'),
        (ANIMATED + "        calls: {.: {9: [hear, 1]}}", 8, "passes 1 argument, which Hero.hear cannot take"),
        ("type: game:Hero\nconnections:\n  hit: boom", 3, '"hit" passes 2 arguments, which Hero.boom cannot take'),
        ("type: game:Hero\nchildren:\n  B: {type: Button, connections: {toggled: boom}}", 3, "passes 1 argument"),
        ("type: Node3D\nchildren:\n  Shape: {type: CollisionShape3D}", 3, "directly below a 3D body"),
        ("type: Node3D\nchildren:\n  Eye:\n    type: Camera3D\n    fov: 200", 5, "fov"),
        ("type: Node\nchildren:\n  S:\n    type: MultiplayerSynchronizer\n    properties: [helth]", 5, '"helth"'),
        ("type: Label\ntheme_type_variation: HeaderLarg", 2, 'did you mean "HeaderLarge"?'),
        ("type: Label\ntheme_type_variation: A\ntheme: {items: {A: {normal: 3}}}", 3, "it takes a StyleBox"),
        ("type: TileMapLayer\ntile_map_data: {[0, 0]: [7, 0, 0]}\ntile_set: {}", 2, 'unknown tile source "7"'),
    ],
)
def test_a_mistake_in_any_scene(check, write, file, text, line, cause):
    write(file, text)
    with pytest.raises(fw.ProjectError) as raised:
        check()
    assert (raised.value.file, raised.value.line) == (file, line) and cause in raised.value.cause


def test_none_of_the_games_methods_run(check, write, caplog):
    write(
        "main.yaml",
        ANIMATED + "        calls: {.: {0: boom}}\n    autoplay: walk\nconnections: {hit: hear, ready: boom}",
    )
    check()
    assert not caplog.records


def test_a_resource_file_that_no_scene_names(check, write):
    write("dark.yaml", "type: Theme\nitems: {Label: {font_colour: red}}")
    with pytest.raises(fw.ProjectError, match=r'^dark\.yaml:2: .* "font_color"\?'):
        check()


def test_a_scene_that_the_code_names_must_exist(check, write):
    write("menu.py", "def play(tree):\n    tree.change_scene_to_file('mian.yaml')")
    with pytest.raises(fw.ProjectError, match=r'^menu\.py:2: .* "main\.yaml"\?'):
        check()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("sword.yaml", "type: weapon\ndamage: 3"),
        ("sword.yaml", "type: Weapon\ndamage: !!int 3"),
        ("gold.yaml", "type: Resource\namount: 3"),
        ("skills.yaml", "type: Skill\nchildren: {fire: {type: Spell}}"),
        ("block.yaml", "type: terrain:Stone"),
        ("family.yaml", "children: [Ann, Bob]"),
        ("list.yaml", "- type: Sprit2D"),
        ("tests/bad.yaml", "type: Sprit2D"),
        (".github/bad.yaml", "type: Sprit2D"),
        ("other/bad.yaml", "type: Sprit2D"),
        ("unfinished.py", "def ("),
    ],
)
def test_other_files_are_left_alone(check, write, caplog, file, text):
    write("other/project.yaml", "")
    write(file, text)
    check()
    assert not caplog.records


@pytest.mark.parametrize(
    "text",
    [
        "type: CollisionShape3D",
        "type: Node3D\nchildren: {Hand: {type: XRController3D}}",
        "type: Node\nchildren: {S: {type: MultiplayerSpawner, spawn_path: ../../Bullets}}",
        "type: Node\nchildren: {S: {type: MultiplayerSpawner, spawn_path: /root/Level}}",
    ],
)
def test_only_the_main_scene_is_known_to_have_nothing_above_it(check, write, text):
    write("part.yaml", text)
    check()
    write("main.yaml", text)
    with pytest.raises(fw.ProjectError, match=r"^main\.yaml:\d"):
        check()


def test_a_scene_may_be_completed_by_the_one_that_holds_it(check, write):
    write("base.yaml", "type: AnimatedSprite2D\nautoplay: walk")
    write("main.yaml", "instance: base.yaml\nsprite_frames: {walk: []}")
    check()
    write("main.yaml", "instance: base.yaml\nsprite_frames: {run: []}")
    with pytest.raises(fw.ProjectError, match=r'^base\.yaml:2: unknown animation "walk"'):
        check()


def test_a_name_that_the_code_may_supply_is_only_a_warning(check, write, caplog):
    write("main.yaml", "type: Node\nchildren:\n  A: {type: ActionPrompt, action: dash}")
    write("keys.py", "def poll(input):\n    return input.is_action_pressed('dash')")
    with pytest.raises(fw.ProjectError, match='unknown action "dash"'):
        check()
    write("keys.py", "def set_up(input_map):\n    input_map.add_action('dash')")
    check()
    assert 'main.yaml:3: unknown action "dash"' in caplog.text
    write(
        "main.yaml",
        "type: Node\nchildren:\n  A: {type: ActionPrompt, action: dash}\n  B: {type: ActionPrompt, action: x}",
    )
    with pytest.raises(fw.ProjectError, match=r'^main\.yaml:4: unknown action "x"'):
        check()


@pytest.mark.parametrize(
    "text", ["main_scene: game:Hint", "autoloads: {Hint: game:Hint}", "main_scene: CollisionShape3D"]
)
def test_a_class_that_project_yaml_names(write, load, text):
    write("game.py", "import framework as fw\nclass Hint(fw.RebindMenu):\n    actions = [str.upper('x')]")
    with pytest.raises(fw.ProjectError, match=r'^project\.yaml:2: (unknown action "X"|a CollisionShape3D goes)'):
        load(f"name: a\n{text}").check()


def test_it_leaves_shared_resources_as_they_were(check, write, tmp_path):
    write("look.yaml", "type: LabelSettings\nfont_size: 10")
    tracks = '{":label_settings:font_size": {0: 30, 1: 40}}'
    animation = f"{{type: AnimationPlayer, animations: {{grow: {{tracks: {tracks}}}}}}}"
    write("main.yaml", f"type: Label\nlabel_settings: look.yaml\nchildren: {{Player: {animation}}}")
    check()
    assert fw.load_scene(tmp_path / "main.yaml").instantiate().label_settings.font_size == 10
