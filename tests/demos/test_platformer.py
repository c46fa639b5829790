from pathlib import Path

import pytest

import framework as fw

ROOT = Path(__file__).parents[2]


@pytest.fixture
def driver():
    return fw.Driver(ROOT)


def test_the_ai_finishes_the_level_and_starts_again(driver):
    game = driver.scene
    driver.wait_until(lambda: game.hero.run.seconds, timeout=30)
    assert game.hero.coins > 10 and game.rival.position.x > 3000
    driver.wait_until(lambda: driver.scene is not game, timeout=2)


@pytest.mark.parametrize("seconds", [1.3, 4.1, 7.7, 12.2, 14.9])
def test_the_ai_finishes_from_wherever_a_player_leaves_it(driver, seconds):
    game = driver.scene
    driver.wait(seconds)
    driver.hold("a", 0.6)
    driver.tap("q")
    driver.wait_until(lambda: game.hero.run.seconds, timeout=45)


def test_a_key_takes_over_and_swap_hands_the_hero_back_to_the_ai(driver):
    game = driver.scene
    driver.tap("k")
    driver.wait(1.5)
    assert game.hero.velocity == (0, 0) and game.rival.velocity.x > 0
    driver.tap("q")
    driver.hold("a", 0.3)
    assert game.rival.velocity.x < 0 < game.hero.velocity.x and game.camera.get_parent() is game.rival


def test_everyone_moves_by_the_same_controller(driver):
    pawns = driver.scene.find_children(kind=fw.Pawn2D)
    assert len(pawns) > 5 and {type(pawn.movement) for pawn in pawns} == {fw.PlatformerMovement}


def test_typing_a_name_moves_nobody(driver):
    game = driver.scene
    driver.tap("n")
    driver.wait(0.3)
    before = game.hero.position
    driver.type("wasd q")
    driver.hold("d", 0.3)
    assert game.hero.position == before and game.hero.tag.text == "wasd q"
    driver.tap("escape")
    driver.hold("d", 0.3)
    assert game.hero.position.x > before.x and not driver.tree.paused


def test_the_pause_menu_rebinds_by_gamepad_and_prompts_follow(driver):
    game = driver.scene
    driver.tap("pad/start")
    elapsed = game.elapsed
    driver.tap("pad/dpad_down", "pad/dpad_down", "pad/a")
    assert game.menu.controls.visible
    driver.tap("pad/b", "pad/start")
    assert game.elapsed - elapsed < 0.05 and not driver.tree.paused and game.hero.velocity.y == 0
    assert {prompt.action: prompt.text for prompt in game.hud.find_children(kind=fw.ActionPrompt)}["jump"] == "A"


def test_the_ghost_repeats_the_best_run(driver):
    game, path = driver.scene, []
    game.records.has_played = True
    while not game.hero.run.seconds:
        driver.step()
        path.append(game.hero.position)
    assert game.hero.run.pushes
    driver.wait_until(lambda: driver.tree.paused, timeout=2)
    assert game.menu.heading.text == "You win!"
    driver.tap("enter")
    ghost = driver.scene.ghost
    while ghost.ticks < len(path):
        driver.step()
        assert ghost.position == path[ghost.ticks - 1]


@pytest.mark.window
def test_in_a_window(display):
    with display.run(ROOT) as game:
        game.press("a")
        game.wait_until("scene.hero.velocity.x < 0")
        game.release("a")
        colours = {colour for _, colour in game.screenshot().convert("RGB").getcolors(1 << 20)}
        assert {(0xFF, 0x94, 0x42), (0x6C, 0xC5, 0x51)} <= colours  # the hero's fur, and grass
        game.tap("escape")
        game.wait_until("tree.paused")
