from pathlib import Path

import pytest

import framework as fw
from tests.demos.endurance import Monkey
from tests.demos.pixels import colours_of

PADDLES = Path(__file__).parents[2] / "demo" / "paddles"


@pytest.fixture
def driver():
    return fw.Driver(fw.load_project(PADDLES).create_tree(seed=1))


def people(game):
    return [seat for seat in game.paddles if game.is_person(seat)]


def test_two_ais_rally_finish_a_match_and_start_another(driver):
    game = driver.scene
    driver.wait_until(lambda: game.ball.rally >= 5, timeout=90)
    game.paddles[1].points = game.paddles[2].points = 6
    driver.wait_until(game.get_winner, timeout=90)
    assert game.banner.text.endswith("wins!")
    driver.wait(4.1)
    assert [paddle.points for paddle in game.paddles.values()] == [0, 0] and game.banner.text == ""


def test_each_half_of_the_keyboard_takes_its_own_seat(driver):
    game = driver.scene
    driver.tap("escape", "escape", "k", "up")
    assert people(game) == [2] and game.hints[1].text.startswith("AI. Press W")
    driver.tap("s")
    driver.press("w", "down")
    driver.wait(1)
    assert people(game) == [1, 2]
    assert [round(paddle.position.y) for paddle in game.paddles.values()] == [112, 458]  # against the walls


def test_the_ai_takes_back_the_seat_of_an_unplugged_pad_or_an_idle_player(driver):
    game = driver.scene
    driver.tap("w")
    driver.tap("pad/a", device=3)
    driver.tilt("pad/left_stick", 0, 1, device=3)
    assert game.paddles[2].velocity.y > 0 and game.hints[2].text.startswith("Left Stick Up")
    driver.unplug(3)
    assert people(game) == [1]
    driver.wait(21)
    assert people(game) == [] and driver.input.get_players() == []


@pytest.mark.parametrize(("key", "swerve"), [("w", 1), ("s", -1), ("x", 0)])
def test_a_moving_paddle_swerves_the_ball(driver, key, swerve):
    game = driver.scene
    driver.tap("w")
    game.ball.position, game.ball.velocity = game.paddles[1].position + fw.Vector2(40, 0), (-400, 0)
    driver.press(key)
    driver.wait_until(lambda: game.ball.rally, timeout=0.2)
    leaving = game.ball.velocity
    driver.wait(0.2)
    assert leaving.x > 0 and (game.ball.velocity - leaving).sign() == (0, swerve)


def test_a_miss_scores_for_the_other_side_but_not_while_paused(driver):
    game = driver.scene
    driver.tap("w", "escape")
    game.ball.position, game.ball.velocity = (100, 100), (-400, 0)
    driver.wait(1)
    assert game.banner.text == "Paused" and game.scores[2].text == "0"
    driver.tap("escape")
    driver.wait(0.5)
    assert (game.scores[1].text, game.scores[2].text) == ("0", "1") and game.gong.playing


def test_everything_stays_in_the_court_under_random_input():
    monkey = Monkey(fw.load_project(PADDLES), seed=1)
    for _ in range(3000):
        monkey.act()
        monkey.driver.step()
        game = monkey.driver.scene
        assert 70 < game.ball.position.y < 500
        assert [round(paddle.position.x) for paddle in game.paddles.values()] == [50, 910]


@pytest.mark.window
def test_in_a_window(display):
    with display.run(PADDLES) as game:
        game.tap("w", "up")
        game.press("w", "down")
        game.wait_until("scene.paddles[1].position.y < 113 and scene.paddles[2].position.y > 457")
        picture = game.screenshot()
        assert "#35e0d0" in colours_of(picture.crop((44, 90, 56, 130)))
        assert "#ff5c9d" in colours_of(picture.crop((904, 440, 916, 480)))
