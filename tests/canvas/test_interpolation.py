from itertools import pairwise

import pytest

import framework as fw
from tests.canvas.pictures import WHITE, bounds, center, painting, square

FRAME = 1 / 144


class Ball(fw.Node2D):
    position = (20, 40)

    def _draw(self):
        self.draw_circle((0, 0), 6, fw.Color.WHITE)


class Ticking(Ball):
    def _physics_process(self, delta):
        self.translate(fw.Vector2(144, 0), delta)


class Processing(Ball):
    def _process(self, delta):
        self.translate(fw.Vector2(144, 0), delta)


def steps_seen(driver):
    """How far the picture moves in each frame at 144 Hz."""
    driver.screenshot()
    driver.step(5, FRAME)
    places = [driver.step(1, FRAME) or center(driver).x for _ in range(12)]
    return [after - before for before, after in pairwise(places)]


def test_ticks_look_smooth_at_144_hz(add, driver):
    ball = add(Ticking())
    assert steps_seen(driver) == pytest.approx([1] * 11, abs=0.05)
    assert ball.get_global_transform_interpolated().origin.x == pytest.approx(center(driver).x, abs=0.05)


@pytest.mark.parametrize("switch", ["tree", "parent"])
def test_interpolation_can_be_turned_off(add, tree, driver, switch):
    parent = add(fw.Node2D())
    parent.add_child(Ticking())
    if switch == "tree":
        tree.physics_interpolation = False
    else:
        parent.physics_interpolation_mode = fw.PhysicsInterpolationMode.OFF
    assert {round(step, 1) for step in steps_seen(driver)} == {0, 2.4}


@pytest.mark.parametrize(("kind", "delta"), [(Processing, FRAME), (Processing, 1 / 45), (Ticking, 1 / 60)])
def test_nothing_lags_that_need_not(add, driver, kind, delta):
    ball = add(kind())
    for _ in range(8):
        driver.step(1, delta)
        assert center(driver).x == pytest.approx(ball.position.x, abs=0.05)


def test_a_camera_holds_its_parent_still_and_scrolls_the_world_smoothly(add, driver):
    hero, tree_top = add(Ticking()), add(Ball(visible=False))
    hero.add_child(fw.Camera2D())
    assert steps_seen(driver) == pytest.approx([0] * 11, abs=0.05)
    hero.self_modulate, tree_top.visible, tree_top.position = fw.Color.TRANSPARENT, True, hero.position
    assert steps_seen(driver) == pytest.approx([-1] * 11, abs=0.05)


@pytest.mark.parametrize("resets", [True, False])
def test_a_teleport_glides_unless_it_is_reset(add, tree, driver, resets):
    ball = add(Ball())

    def teleport():
        ball.position = (80, 40)
        if resets:
            ball.reset_physics_interpolation()

    driver.screenshot()
    tree.physics_stepped.connect(teleport, one_shot=True)
    driver.step(3, FRAME)
    assert center(driver).x == pytest.approx(80 if resets else 35, abs=0.05)


def test_a_node_spawned_in_a_tick_does_not_fly_in(add, tree, driver):
    driver.screenshot()
    tree.physics_stepped.connect(lambda: add(square(WHITE, (0, 0))).set("position", (80, 40)), one_shot=True)
    driver.step(3, FRAME)
    assert bounds(driver) == (75, 35, 85, 45)


def test_turns_take_the_short_way_and_mirroring_is_instant(add, tree, driver):
    arm = add(painting(lambda self: self.draw_circle((30, 0), 4, fw.Color.WHITE), position=(50, 40), rotation=3))
    driver.screenshot()
    tree.physics_stepped.connect(lambda: arm.set("rotation", -3), one_shot=True)
    driver.step(3, 1 / 120)
    assert tuple(center(driver)) == pytest.approx((20, 40), abs=0.1)
    tree.physics_stepped.connect(lambda: arm.set("scale", (-1, 1)), one_shot=True)
    driver.step(2, 1 / 120)
    assert center(driver).x > 79
