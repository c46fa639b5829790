from pathlib import Path
from random import Random

import pytest

import framework as fw
from tests.support.display import display  # noqa: F401

PROJECT = Path(__file__).parents[2] / "demo" / "blocks"
CAPTURED, VISIBLE = fw.MouseMode.CAPTURED, fw.MouseMode.VISIBLE


@pytest.fixture
def game():
    game = fw.Driver(fw.load_project(PROJECT).create_tree(seed=1))
    game.step(3)
    return game


def count_blocks(game):
    return int((game.scene.terrain.cells > 0).sum())


def test_breaking_and_placing(game):
    hero, terrain, before = game.scene.hero, game.scene.terrain, count_blocks(game)
    game.look((0, 250))
    target = hero.target
    game.tap("8", "mouse/right")
    assert (count_blocks(game), terrain.get_block(hero.target).name) == (before + 1, "BRICK")
    game.tap("mouse/left", "mouse/left")
    assert (count_blocks(game), terrain.get_block(target).name) == (before - 1, "AIR")


def test_a_block_cannot_go_inside_the_player_and_the_bottom_cannot_be_dug(game):
    before = count_blocks(game)
    game.look((0, 2000))
    game.tap("mouse/right")
    assert count_blocks(game) == before
    game.hold("mouse/left", 4)
    assert game.scene.hero.position.y == pytest.approx(1.901)


def test_survival_takes_time_counts_blocks_and_grounds_the_player(game):
    hero, counts, before = game.scene.hero, game.scene.inventory.counts, count_blocks(game)
    game.tap("space", "space")
    game.hold("space", 0.4)
    game.wait(1)
    assert not hero.is_on_floor()
    game.tap("f3")
    game.wait_until(hero.is_on_floor)
    game.look((0, 250))
    game.tap("mouse/left", "mouse/right")
    assert count_blocks(game) == before
    grass = game.scene.terrain.get_block(hero.target)
    game.hold("mouse/left", 0.45)
    assert (count_blocks(game), counts[grass]) == (before - 1, 1)
    game.hold("mouse/right", 1)
    assert (count_blocks(game), counts[grass]) == (before, 0)


def test_every_crystal_can_be_dug_up_and_counts_once(game):
    hero = game.scene.hero
    assert len(game.scene.buried) == 8
    game.look((0, 2000))
    for x, y, z in sorted(game.scene.buried):
        hero.position = (x + 0.5, y + 1.9, z + 0.5)
        game.tap("mouse/left")
    assert (game.scene.hud.score.text, game.scene.hud.notice.text) == ("Crystals 8 / 8", "You found them all!")


def test_menus_stop_the_game_and_their_clicks_break_nothing(game):
    scene, before = game.scene, count_blocks(game)
    game.look((0, 250))
    game.tap("i", "3")
    assert game.tree.paused and game.input.mouse_mode is VISIBLE
    game.click(scene.screens.find_child("Gold"))
    game.tap("m", "escape", "escape")
    game.click(scene.screens.find_child("Resume"))
    game.step(3)
    assert not game.tree.paused and game.input.mouse_mode is CAPTURED
    game.tap("tab")
    game.hold("mouse/left", 0.5)  # this only takes the mouse back
    assert (game.input.mouse_mode, count_blocks(game), scene.inventory.hotbar[2].name) == (CAPTURED, before, "GOLD")


def test_the_sign_sets_the_time_of_day_and_shadows(game):
    sign, hero = game.scene.sign, game.scene.hero
    game.tap("tab")
    end = sign.slider.get_global_rect().get_center() + fw.Vector2(150, 0)
    game.click(hero.camera.unproject_position(sign.panel.point_to_global(end)))
    game.click(hero.camera.unproject_position(sign.panel.point_to_global(sign.shadows.get_global_rect().get_center())))
    assert game.scene.sky.sun.shadow_enabled
    assert game.scene.sky.hour > 16 and game.input.mouse_mode is VISIBLE


def test_sheep_use_the_players_movement_and_follow_leaves_over_a_step(game):
    hero, sheep = game.scene.hero, game.tree.get_nodes_in_group("sheep")[0]
    assert type(sheep.movement) is type(hero.movement)
    hero.position, sheep.position = game.scene.terrain.ground_at(29, 46) + fw.Vector3(0, 0.9, 0), hero.position
    low = sheep.position.y
    game.tap("7")
    game.wait_until(lambda: sheep.position.distance_to(hero.position) < 2.6 and sheep.position.y > low + 0.5)


def test_random_play_keeps_everyone_on_the_island(game):
    random = Random(3)
    controls = [*"wwwadim7", "ctrl", "space", "shift", "f3", "escape", "tab", "mouse/left", "mouse/right"]
    for _ in range(250):
        with game.together():
            random.choice([game.press, game.release])(random.choice(controls))
            game.look((random.uniform(-90, 90), random.uniform(-60, 60)))
        game.step(3)
    for pawn in (game.scene.hero, *game.tree.get_nodes_in_group("sheep")):
        assert fw.AABB((0, 1, 0), (64, 200, 64)).has_point(pawn.position)


@pytest.mark.replay
def test_a_recording_carries_the_look_and_the_building(tmp_path):
    game = fw.Driver(PROJECT)
    with fw.Recorder(game.tree, tmp_path / "build.rec"):
        game.press("w")
        for _ in range(8):
            game.look((70, 30))
            game.tap("space", "mouse/right", "escape", "escape")
            game.wait(0.1)
    replayed = fw.play_recording(tmp_path / "build.rec", project=PROJECT).current_scene
    assert replayed.hero.global_transform == game.scene.hero.global_transform
    assert (replayed.terrain.cells == game.scene.terrain.cells).all()
    assert count_blocks(game) > count_blocks(fw.Driver(PROJECT))


@pytest.mark.window
def test_every_control_in_a_real_window(display):  # noqa: F811
    with display.run(PROJECT) as game:

        def holding(control, expression):
            game.eval("scene.mark = scene.hero.position")
            game.press(control)
            game.wait_until(expression.replace("moved", "(scene.hero.position - scene.mark)"))
            game.release(control)
            game.wait_until("not scene.hero.velocity")

        def toggles(control, expression):
            before = game.eval(f"bool({expression})")
            for expected in (not before, before):
                game.tap(control)
                game.wait_until(f"bool({expression}) == {expected}")

        game.resize(480, 270)  # software rendering is slow
        game.wait_until("scene.hero.is_on_floor() and runner.window.native.pointer.is_captured")
        solid = game.screenshot()
        game.tap("f")
        game.wait_until("scene.hero.camera.wireframe")
        assert game.screenshot().resize((1, 1)).getpixel((0, 0))[2] > solid.resize((1, 1)).getpixel((0, 0))[2] + 30
        game.tap("f")

        toggles("tab", "runner.window.native.pointer.is_captured")
        toggles("v", "tree.root.vsync and runner.window.native.vsync")
        toggles("f2", "scene.hud.fps.visible")
        toggles("f3", "scene.inventory.is_creative")
        for control, screen in {"escape": "pause", "i": "inventory", "m": "map"}.items():
            toggles(control, f"tree.paused and scene.screens.current == '{screen}'")
        for digit in range(9, 0, -1):
            game.tap(str(digit))
            game.wait_until(f"scene.inventory.slot == {digit - 1}")
        for control, slot in {"mouse/wheel_up": 8, "mouse/wheel_down": 0}.items():
            game.tap(control)
            game.wait_until(f"scene.inventory.slot == {slot}")

        game.eval("scene.hero.yaw = scene.hero.pitch = 0")
        game.eval("[pawn.free() for pawn in scene.find_children(kind=fw.Pawn3D) if pawn is not scene.hero] and 0")
        for _ in range(4):  # one at a time, so that the aim is final before the clicks
            pitch = game.eval("scene.hero.pitch")
            game.xdotool("mousemove_relative", "--", -10, 65)
            game.wait_until(f"scene.hero.pitch < {pitch}")
        game.wait_frames(3)
        game.wait_until("scene.hero.pitch < -0.45 and scene.hero.yaw > 0.05 and scene.hero.target is not None")
        blocks = game.eval("int((scene.terrain.cells > 0).sum())")
        for control, count in {"mouse/right": blocks + 1, "mouse/left": blocks}.items():
            game.tap(control)
            game.wait_until(f"bool((scene.terrain.cells > 0).sum() == {count})")

        holding("space", "moved.y > 0.3")
        game.tap("space", "space")
        game.wait_until("scene.hero.motion.is_flying")
        holding("space", "moved.y > 20")
        holding("shift", "moved.y < -0.5")
        for control, way in {"w": "z < -0.5", "s": "z > 0.5", "a": "x < -0.5", "d": "x > 0.5"}.items():
            holding(control, f"moved.{way}")
        game.press("ctrl")
        holding("w", "scene.hero.velocity.length() > 10")
