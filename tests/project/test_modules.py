import pytest

import framework as fw

GAME = """
    import framework as fw
    from parts.hero import HERO

    class Main(fw.Node):
        hero = HERO

        def _process(self, delta):
            from parts.late import LATE
            self.late = LATE
    """


def test_projects_whose_modules_share_names_keep_their_own(write, monkeypatch, tmp_path):
    for name in "ab":
        write(f"{name}/project.yaml", "main_scene: game:Main")
        write(f"{name}/game.py", GAME)
        write(f"{name}/parts/hero.py", f"HERO = {name!r}")
        write(f"{name}/parts/late.py", f"LATE = {name!r}")
    write("b/parts/__init__.py", "")
    monkeypatch.chdir(tmp_path / "b")
    trees = [fw.load_project(tmp_path / name).create_tree() for name in "aba"]
    for tree in trees:
        tree.step()
    scenes = [tree.current_scene for tree in trees]
    assert [scene.hero + scene.late for scene in scenes] == ["aa", "bb", "aa"]
    assert type(scenes[0]) is type(scenes[2])


def test_a_missing_module_is_not_taken_from_another_project(write):
    write("a/game.py", "from framework import Node as Main")
    fw.load_project(write("a/project.yaml", "main_scene: game:Main")).create_tree()
    with pytest.raises(fw.ProjectError, match='unknown module "game"'):
        fw.load_project(write("b/project.yaml", "main_scene: game:Main")).create_tree()


@pytest.mark.parametrize(
    ("main_scene", "cause"),
    [
        ("gmae:Main", 'unknown module "gmae"; did you mean "game"?'),
        ("game:Mian", 'unknown class "Mian"; did you mean "Main"?'),
        ("game:SPEED", '"game:SPEED" is not a Node subclass'),
        ("json:Main", '"json" is also the name of a module of Python or of a library; rename yours'),
        ("mian.yaml", 'no such scene; did you mean "main.yaml"?'),
    ],
)
def test_a_wrong_main_scene(write, load, main_scene, cause):
    import json  # noqa: F401

    write("game.py", "import framework as fw\nSPEED = 1\nclass Main(fw.Node): pass")
    write("json.py", "")
    write("main.yaml", "type: Node")
    project = load(f"name: x\nmain_scene: {main_scene}")
    with pytest.raises(fw.ProjectError) as raised:
        project.check()
    assert (raised.value.line, raised.value.cause[-len(cause) :]) == (2, cause)


def test_a_fault_in_game_code_keeps_its_own_traceback(write, load):
    write("game.py", "import no_such_library")
    project = load("main_scene: game:Main")
    with pytest.raises(ModuleNotFoundError, match="no_such_library"):
        project.create_tree()


def test_autoloads_come_first_and_outlive_scenes(write, load):
    write(
        "game.py",
        """
        import framework as fw
        class Score(fw.Node):
            points = 0
        class Main(fw.Node):
            def _ready(self):
                self.get_node("/root/Score").points += 1
        """,
    )
    write("hud.yaml", "type: Node2D")
    tree = load("main_scene: game:Main\nautoloads: {Score: game:Score, Hud: hud.yaml}").create_tree()
    tree.reload_current_scene()
    assert [node.name for node in tree.root.get_children()] == ["Score", "Hud", "Main"]
    assert tree.root.get_node("Score").points == 2
