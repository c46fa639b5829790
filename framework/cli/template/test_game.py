"""Run these with pytest. They need no window, never wait, and never touch your own saves."""

from pathlib import Path

import framework as fw


def start() -> fw.Driver:
    return fw.Driver(fw.load_project(Path(__file__).parent).create_tree(seed=1))


def test_the_ship_flies_right() -> None:
    game = start()
    game.tap("enter")
    before = game.scene.ship.position
    game.hold("d", seconds=0.5)
    assert game.scene.ship.position.x > before.x + 50


def test_the_best_score_is_saved() -> None:
    game = start()
    game.tap("enter")
    game.scene.stars[0].position = game.scene.ship.position + fw.Vector2(100, 0)
    game.tap("space")
    game.wait_until(lambda: game.scene.score > 0, timeout=1)
    game.tap("escape")
    assert game.scene.get_node("Menu/Best").text == "Best: 1"


def test_it_speaks_spanish() -> None:
    game = start()
    game.tree.service(fw.Options).set_value("language", "es")
    assert game.scene.get_node("Menu/Best").text == "Récord: 0"
