import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import framework as fw
from tests.demos.pixels import colours_of

GROTTO = Path(__file__).parents[2] / "demo" / "grotto"


@pytest.fixture
def driver():
    return fw.Driver(fw.load_project(GROTTO).create_tree(seed=1))


def go_to(driver, x, jump_from=None):
    """Runs there, and jumps on passing `jump_from`."""
    miner = driver.scene.get_node("Miner")
    key, way = ("d", 1) if x > miner.position.x else ("a", -1)
    driver.press(key)
    if jump_from is not None:
        driver.wait_until(lambda: (miner.position.x - jump_from) * way >= 0)
        driver.press("space")
    driver.wait_until(lambda: (miner.position.x - x) * way >= -5)
    driver.release(key)
    driver.wait_until(miner.is_on_floor)
    driver.release("space")
    driver.step(8)


def ride_to(driver, height):
    lift = driver.scene.get_node("Lift")
    driver.wait_until(lambda: abs(lift.position.y - height) < 1)


def test_the_miner_can_fetch_every_crystal_and_leave(driver):
    for bat in ("Bat", "Bat2"):
        driver.scene.get_node(bat).free()
    message = driver.scene.message
    go_to(driver, 120, jump_from=75)
    go_to(driver, 232, jump_from=155)
    assert message.text == "Crystals to find: 4"
    ride_to(driver, 208)
    go_to(driver, 312, jump_from=250)
    ride_to(driver, 190)
    go_to(driver, 408, jump_from=325)
    go_to(driver, 356)
    ride_to(driver, 208)
    go_to(driver, 312)
    go_to(driver, 408)
    assert message.text == "Crystals to find: 2"
    go_to(driver, 365)
    ride_to(driver, 96)
    ride_to(driver, 208)
    go_to(driver, 320, jump_from=365)
    ride_to(driver, 96)
    go_to(driver, 216, jump_from=294)
    go_to(driver, 136, jump_from=196)
    go_to(driver, 40, jump_from=118)
    assert message.text == "The gate is open."
    go_to(driver, 136, jump_from=74)
    go_to(driver, 240, jump_from=154)
    ride_to(driver, 208)
    ride_to(driver, 100)
    go_to(driver, 312, jump_from=250)
    go_to(driver, 400, jump_from=330)
    driver.hold("d", 0.5)
    assert message.text.startswith("Daylight!")
    driver.tap("r")
    assert driver.scene.message.text == "Crystals to find: 6"


@pytest.mark.parametrize("hazard", ["Bat2", "Lava"])
def test_a_hazard_sends_the_miner_home(driver, hazard):
    miner = driver.scene.get_node("Miner")
    miner.position = driver.scene.get_node(hazard).position + fw.Vector2(0, 2)
    driver.step(4)
    assert miner.position.distance_to(miner.start) < 1


def test_it_draws_its_tiles_and_sprites(driver):
    driver.step()
    assert {"#332b5c", "#a8653a", "#9a6bd6"} <= colours_of(driver.screenshot())


def test_its_stubs_and_settings_are_up_to_date(tmp_path):
    copy = shutil.copytree(GROTTO, tmp_path / "grotto", ignore=shutil.ignore_patterns("addons"))
    done = subprocess.run([sys.executable, "-m", "framework", "editor", "--once", copy], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Wrote addons/framework\n", "")
