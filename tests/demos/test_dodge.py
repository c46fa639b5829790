from pathlib import Path

import pytest

import framework as fw
from framework import Vector2
from tests.demos.pixels import colours_of

DODGE = Path(__file__).parents[2] / "demo" / "dodge"


@pytest.fixture
def driver():
    return fw.Driver(fw.load_project(DODGE).create_tree(seed=1))


@pytest.fixture
def night(driver):
    driver.click(driver.scene.get_node("Menu/Play"))
    return driver.scene


def bats(driver):
    return driver.tree.get_nodes_in_group("bats")


def test_the_firefly_flies_animates_and_stays_on_the_screen(driver, night):
    night.get_node("BatTimer").stop()
    wings = night.firefly.wings
    driver.wait_until(lambda: wings.frame == 3, timeout=0.5)
    assert wings.animation == "hover"
    driver.press("d", "pad/dpad_up")
    driver.wait(3)
    assert wings.animation == "dart" and night.firefly.position == (946, 14)


def test_bats_fly_in_from_the_edge_keep_their_speed_and_are_freed(driver, night):
    night.firefly.monitoring = False
    driver.wait_until(lambda: bats(driver))
    bat = bats(driver)[0]
    velocity = bat.linear_velocity
    assert isinstance(bat, fw.RigidBody2D) and not fw.Rect2(0, 0, 960, 540).has_point(bat.position)
    driver.wait(0.3)
    assert bat.linear_velocity.is_equal_approx(velocity)
    driver.wait(20)
    assert not fw.is_instance_valid(bat) and 3 < len(bats(driver)) < 20


def test_three_drops_charge_a_flare_that_turns_a_bat_away(driver, night):
    firefly, dew = night.firefly, night.get_node("Dew")
    for _ in range(3):
        driver.tap("space")
        firefly.position = dew.position
        driver.step(2)
    assert night.score == 15 and night.get_node("Hud/Flare").visible and dew.get_node("Plink").playing
    firefly.position = (480, 270)
    night.release_bat()
    bat = bats(driver)[-1]
    bat.position, bat.linear_velocity = firefly.position + Vector2(100, 0), (-200, 0)
    driver.tap("space")
    driver.wait(0.2)
    assert bat.linear_velocity.x > 500 and firefly.charge == 0
    assert firefly.get_node("Embers").get_particle_count() > 50 and firefly.get_node("Whoosh").playing


def test_a_bat_ends_the_night_and_the_autoloads_carry_on(driver, night):
    driver.wait_until(lambda: not night.firefly.is_lit, timeout=60)
    score = night.score
    assert score > 0 and night.get_node("Hud/Ending").text.endswith(f"A new best: {score}")
    driver.wait(2.5)
    driver.tap("pad/a", "pad/start")
    driver.wait(2.5)
    assert driver.scene.get_node("Menu/Record").text.split() == ["Last", "0", "Best", str(score)]
    assert driver.tree.root.get_node("Music").playing


@pytest.mark.window
def test_in_a_window(display):
    with display.run(DODGE) as game:
        assert "#f4ff9a" in colours_of(game.screenshot().crop((300, 160, 660, 230)))  # the title
        game.tap("enter")
        game.eval("scene.get_node('BatTimer').stop() or tree.call_group('bats', 'queue_free')")
        game.press("d", "s")
        game.wait_until("scene.firefly.position == (946, 526)")
        corner = game.screenshot().crop((920, 500, 960, 540))
        assert corner.getchannel("R").getextrema()[1] > 220  # its light, on dark water
