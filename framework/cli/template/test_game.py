"""Run these with pytest. They need no window, and never wait."""

from pathlib import Path

import framework as fw


def start() -> fw.Driver:
    return fw.Driver(fw.load_project(Path(__file__).parent).create_tree(seed=1))


def test_the_ship_flies_right() -> None:
    game = start()
    before = game.scene.ship.position
    game.hold("d", seconds=0.5)
    assert game.scene.ship.position.x > before.x + 50


def test_dashing_into_a_star_scores() -> None:
    game = start()
    game.scene.stars[0].position = game.scene.ship.position + fw.Vector2(100, 0)
    game.tap("space")
    game.wait_until(lambda: game.scene.score > 0, timeout=1)
    assert game.scene.score_label.text == "Stars: 1"
