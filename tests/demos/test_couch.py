from pathlib import Path

import pytest

import framework as fw
from framework import Vector2
from tests.demos.endurance import Monkey
from tests.demos.pixels import colours_of
from tests.support.backends import require_offscreen_drawing

COUCH = Path(__file__).parents[2] / "demo" / "couch"


@pytest.fixture
def driver():
    return fw.Driver(fw.load_project(COUCH).create_tree(seed=1))


@pytest.fixture
def farmers(driver):
    """A round between the two halves of the keyboard and a gamepad, with no bots."""
    driver.plug(0, "DualSense Wireless Controller", guid="sony")
    driver.tap("space", "enter", "pad/a", "s", "s", "space", "w", "w", "space", "enter", "pad/a")
    driver.wait_until(lambda: driver.scene.round.is_running)
    assert set(driver.scene.round.farmers) == {1, 2, 3}
    return driver.scene.round.farmers


def prompts(driver, seat):
    board = driver.scene.round.hud.boards[seat]
    return [each.text for each in board.find_children(kind=fw.ActionPrompt) if each.is_visible_in_tree()]


def test_bots_play_round_after_round_behind_the_lobby(driver):
    first = driver.scene.round
    driver.wait_until(lambda: any(farmer.tractor for farmer in first.farmers.values()), timeout=60)
    driver.wait_until(lambda: not first.time_left, timeout=60)
    assert min(farmer.crate.apples for farmer in first.farmers.values()) > 3
    driver.wait_until(lambda: driver.scene.round is not first)
    assert not driver.tree.paused


def test_each_player_has_a_focus_in_the_lobby(driver):
    lobby = driver.scene.lobby
    driver.tap("space", "enter", "pad/a")
    assert driver.input.get_players() == [1, 2, 3]
    driver.tap("down", "enter", "space")
    assert lobby.cards[1].ready_button.has_focus(1) and lobby.cards[2].hat_button.has_focus(2)
    assert [card.figure.hat for card in lobby.cards.values()] == ["Straw", "Bobble", "Bobble", "Crown"]
    driver.tap("up", "enter")
    assert lobby.visible
    driver.tap("pad/dpad_down", "pad/dpad_down", "pad/dpad_down", "pad/a")  # the last one leaves
    assert not lobby.visible
    assert [farmer.is_bot for farmer in driver.scene.round.farmers.values()] == [False, False, True, True]


def test_each_device_moves_one_farmer_and_has_its_own_prompts(driver, farmers):
    driver.press("s", "left")
    driver.tilt("pad/left_stick", 1, 0)
    assert [farmer.velocity.normalized() for farmer in farmers.values()] == [(0, 1), (-1, 0), (1, 0)]
    assert [prompts(driver, seat) for seat in farmers] == [["Space", "E"], ["Enter", "/"], ["Cross", "Square"]]


def test_only_a_full_hold_shakes_a_tree_and_apples_score_in_the_crate(driver, farmers):
    farmer, orchard = farmers[1], driver.scene.round.orchard
    farmer.position = orchard.trees[0].position + Vector2(0, 40)
    driver.hold("space", 0.3)
    assert not orchard.apples
    driver.hold("space", 0.7)
    assert orchard.trees[0].apples == 0
    driver.wait(0.5)
    while orchard.apples:
        farmer.position = orchard.apples[0].position
        driver.step()
    assert (farmer.carried, farmer.crate.apples) == (3, 0)
    farmer.position = farmer.crate.position
    driver.step()
    assert (farmer.carried, farmer.crate.apples) == (0, 3)

    farmers[2].position = farmer.crate.position
    driver.hold("enter", 0.7)
    assert (farmers[2].carried, farmer.crate.apples) == (3, 0)


def test_a_ring_fills_clockwise_during_a_hold(driver, farmers):
    require_offscreen_drawing()
    farmers[1].position = driver.scene.round.orchard.trees[0].position + Vector2(0, 40)
    driver.press("space")
    driver.wait(0.3)
    picture, (x, y) = driver.screenshot().convert("RGB"), farmers[1].ring.global_position
    assert picture.getpixel((x + 27, y)) == (0xFF, 0x7F, 0x66) != picture.getpixel((x - 27, y))


def test_one_key_gets_in_and_out_and_held_movement_carries_over(driver, farmers):
    farmer = farmers[1]
    farmer.position = driver.scene.round.orchard.tractors[0].position
    driver.press("d")
    driver.tap("e")
    driver.wait(0.3)
    assert farmer.velocity.x == 220 and prompts(driver, 1) == ["Space", "E"]
    assert [each.input.get_contexts() for each in farmers.values()] == [["driving"], [], []]
    driver.press("space")
    driver.wait(0.1)
    assert farmer.velocity.x > 250 and farmer.input.get_hold_progress("grab") == 0
    driver.tap("e")
    assert farmer.tractor is None and farmer.input.get_contexts() == [] and farmer.input_state.move_direction == (1, 0)


def test_a_tractor_knocks_the_apples_out_of_a_rival(driver, farmers):
    orchard = driver.scene.round.orchard
    farmers[1].position = orchard.tractors[0].position
    farmers[2].position, farmers[2].carried = farmers[1].position + Vector2(0, 90), 4
    driver.press("s", "e")
    driver.wait_until(lambda: farmers[2].dizziness, timeout=1)
    assert farmers[2].carried == 0 and len(orchard.apples) == 4


def test_a_bot_keeps_the_seat_of_an_unplugged_pad(driver, farmers):
    driver.unplug(0)
    assert farmers[3].is_bot and "Unplugged" in driver.scene.round.hud.boards[3].note.text
    driver.plug(5, "DualSense Wireless Controller", guid="sony")
    driver.tilt("pad/left_stick", 0, -1, device=5)
    assert not farmers[3].is_bot and farmers[3].input_state.move_direction == (0, -1)


def test_a_round_pauses_ends_with_a_winner_and_starts_again(driver, farmers):
    game = driver.scene
    driver.tap("pad/start")
    time_left = game.round.time_left
    driver.wait(1)
    assert game.round.time_left == time_left
    driver.tap("pad/start")
    farmers[1].position = game.round.orchard.tractors[0].position
    driver.tap("e")
    farmers[2].crate.add(2)
    game.round.time_left = 0.1
    driver.wait_until(lambda: driver.tree.paused)
    assert game.menu.heading.text == "Sky wins!" and farmers[1].tractor
    driver.tap("pad/a")
    assert game.round.time_left == 60 and not driver.tree.paused and driver.input.for_player(1).get_contexts() == []


def test_contexts_follow_the_tractors_under_random_input():
    monkey = Monkey(fw.load_project(COUCH), seed=1)
    monkey.driver.tap("space", "enter", "space", "enter")
    for _ in range(1500):
        monkey.act()
        monkey.driver.step()
        for farmer in monkey.driver.scene.round.farmers.values():
            assert farmer.input.get_contexts() == ["driving"] * bool(farmer.tractor)
            assert fw.Rect2(0, 60, 960, 480).has_point(farmer.position)


@pytest.mark.window
def test_in_a_window(display):
    with display.run(COUCH) as game:
        game.tap("space", "enter")
        assert {"#33261f", "#ff7f66", "#55bdff"} <= colours_of(game.screenshot().crop((60, 200, 480, 400)))  # two cards
        game.tap("space", "enter")
        game.wait_until("not scene.lobby.visible and scene.round.is_running")
        game.press("d", "left")
        game.wait_until("scene.round.farmers[1].velocity.x > 0 > scene.round.farmers[2].velocity.x")
        game.release("d", "left")
        game.wait_until("not scene.round.farmers[1].velocity")
        game.eval("scene.round.farmers[1].position = scene.round.orchard.trees[0].position + fw.Vector2(0, 50)")
        game.eval("scene.round.orchard.trees[0].apples = 3")
        game.press("space")
        game.wait_until("scene.round.orchard.trees[0].apples < 3")
        assert "#ff7f66" in colours_of(game.screenshot().crop((340, 160, 420, 240)))  # the farmer, under the tree
