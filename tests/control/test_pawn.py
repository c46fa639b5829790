from dataclasses import dataclass

import pytest

import framework as fw
from framework import Vector2
from tests.support.levels import block, pawn
from tests.support.probes import add, bind


@pytest.fixture
def hero(tree, driver):
    bind(tree, move_left="a", move_right=["d", "pad/left_stick_right"], jump=["space", "pad/a"])
    block(tree.root, -1000, 0, 2000, 50)
    hero = pawn(tree.root, 0, 0, controls=fw.InputController())
    driver.step(3)
    return hero


def test_a_player_and_a_script_move_a_pawn_identically(tree, driver, hero):
    twin = pawn(tree.root, 0, 0)
    driver.step(3)
    twin.controls.assume(fw.InputState(Vector2.RIGHT, jump_pressed=True, jump_held=True))
    driver.press("d", "space")
    driver.step(20)
    assert hero.position == twin.position and hero.position.x > 40 and hero.position.y < -60


@pytest.mark.parametrize("deltas", [[0.001, 0.001, 0.05], [0.1]])
def test_a_tap_shorter_than_a_frame_jumps_once(tree, hero, deltas):
    presses = []
    add(tree, _physics_process=lambda *_: presses.append(hero.input_state.jump_pressed))
    tree.input.set_key(fw.Key.SPACE, True)
    tree.input.set_key(fw.Key.SPACE, False)
    for delta in deltas:
        tree.step(delta)
    assert presses.count(True) == 1 and not hero.is_on_floor()


def test_controls_can_be_swapped_with_no_stale_press(tree, driver, hero):
    other, player = pawn(tree.root, 100, 0), hero.controls
    hero.controls = None
    driver.tap("space")
    driver.press("d")
    other.controls = player
    hero.free()
    driver.step(10)
    assert other.is_on_floor() and other.position.x > 110


def test_controls_need_only_follow_the_protocol(tree, driver, hero):
    class Minimal:
        move_direction, jump_pressed, jump_held, sprint_held = Vector2(-5, 0), False, False, False
        update_continuous_state = consume_frame = lambda self: None

    hero.controls = Minimal()
    driver.step(30)
    assert hero.velocity.x == pytest.approx(-200)


def test_a_pawn_hears_its_own_player(tree, driver, hero):
    hero.player = 2
    tree.input.for_player(2).assign_joypad(3)
    driver.press("d", "space")
    assert hero.velocity == (0, 0)
    driver.press("pad/a", device=3)
    assert hero.velocity.y < 0


def test_a_push_from_the_game_is_kept(driver, hero):
    hero.velocity = Vector2(0, -600)
    driver.step(30)
    assert hero.position.y < -150


def test_rewinding_is_exact(driver, hero):
    driver.press("d", "space")
    saved, state = hero.get_state(), hero.input_state.__class__(Vector2.RIGHT, jump_held=True)
    driver.step(70)
    ended = hero.get_state()
    hero.set_state(saved)
    for _ in range(70):
        hero.simulate(state, 1 / 60)
    assert hero.get_state() == ended


@dataclass(frozen=True)
class Shooting(fw.InputState):
    fire_pressed: bool = False
    fire_held: bool = False
    zoom: float = 0.0


def test_a_games_own_fields_are_captured_by_name(tree, driver, hero):
    bind(tree, fire="f", zoom="pad/left_trigger")
    hero.input_type = Shooting
    driver.tilt("pad/left_trigger", 0.6)
    driver.press("f")
    assert hero.input_state == Shooting(fire_pressed=True, fire_held=True, zoom=0.5)
    driver.step()
    assert hero.input_state == Shooting(fire_held=True, zoom=0.5)


def test_actions_can_be_renamed_and_mistakes_are_named(tree, driver, hero):
    bind(tree, hop="h", west="j")
    hero.controls = fw.InputController(actions={"jump": "hop", "move_left": "west"})
    driver.press("h", "j")
    assert hero.velocity.x < 0 and hero.velocity.y < 0
    hero.controls = fw.InputController(actions={"jump": "hpo"})
    with pytest.raises(KeyError, match='did you mean "hop"'):
        driver.step()


def test_built_in_fields_need_no_action_and_a_games_own_do(driver, hero):
    hero.input_type = fw.FirstPersonInput
    driver.step()
    assert hero.input_state == fw.FirstPersonInput()
    hero.input_type = Shooting
    with pytest.raises(KeyError, match="fire"):
        driver.step()


def test_a_games_own_field_can_be_renamed_before_the_pawn_has_it(tree, driver):
    bind(tree, shoot="f", zoom="z")
    hero = pawn(tree.root, 0, 0, controls=fw.InputController(actions={"fire": "shoot"}), input_type=Shooting)
    driver.press("f")
    assert hero.input_state.fire_pressed
    hero.controls = fw.InputController(actions={"fier": "shoot"})
    with pytest.raises(KeyError, match='did you mean "fire"'):
        driver.step()


def test_a_field_that_cannot_be_carried_is_named(driver, hero):
    hero.controls, hero.input_type = fw.Controls(), Shooting
    hero.controls.zoom = float("nan")
    with pytest.raises(ValueError, match="zoom must be a finite float"):
        driver.step()
