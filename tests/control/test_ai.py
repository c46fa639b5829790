from random import Random

import pytest

import framework as fw
from tests.support.levels import block, pawn


@pytest.mark.parametrize("seed", range(12))
def test_a_chaser_crosses_gaps_steps_and_walls(tree, driver, seed):
    random, x, y = Random(seed), -50, 0
    for _ in range(7):
        width = random.randint(40, 220)
        block(tree.root, x, y, width, 600)
        goal = fw.Vector2(x + width / 2, y - 12)
        x, y = x + width + random.choice([0, 40, 90, 120]), y + random.choice([-60, -25, 0, 0, 50])
    chaser = pawn(tree.root, -35, 0, controls=fw.ChaseControls(goal))
    driver.wait_until(lambda: chaser.position.distance_to(goal) < 8, timeout=20)


def test_a_chaser_waits_at_a_gap_that_it_cannot_clear(tree, driver):
    block(tree.root, -100, 0, 200, 50)
    block(tree.root, 600, 0, 200, 50)
    chaser = pawn(tree.root, 0, 0, controls=fw.ChaseControls(pawn(tree.root, 700, 0)))
    driver.wait(4)
    assert chaser.is_on_floor() and 60 < chaser.position.x < 110


def test_a_chaser_jumps_what_it_is_told_is_unsafe(tree, driver):
    class Wary(fw.ChaseControls):
        def is_safe(self, position):
            return not (100 < position.x < 150 and position.y > -30)

    block(tree.root, -100, 0, 600, 50)
    chaser = pawn(tree.root, 0, 0, controls=Wary((300, -12)))
    while chaser.position.x < 290 and tree.time < 5:
        driver.step()
        assert chaser.controls.is_safe(chaser.position)
    assert chaser.position.x >= 290


def test_a_chaser_stops_when_its_target_is_freed(tree, driver):
    target = tree.root.add_child(fw.Node2D(position=(500, 500)))
    chaser = pawn(tree.root, 0, 12.1, controls=fw.ChaseControls(target), movement=fw.TopDownMovement())
    driver.wait(0.5)
    target.free()
    driver.wait(0.5)
    assert chaser.velocity == (0, 0) and chaser.position.x == pytest.approx(chaser.position.y) != 0


def test_a_patrol_turns_at_a_wall_and_at_a_ledge(tree, driver):
    block(tree.root, 0, 0, 200, 50)
    block(tree.root, -20, -50, 20, 100)
    guard, xs = pawn(tree.root, 100, 0, controls=fw.PatrolControls()), []
    for _ in range(400):
        driver.step()
        xs.append(guard.position.x)
    assert guard.is_on_floor() and min(xs[200:]) < 10 and 170 < max(xs[200:]) < 200


def test_a_patrol_visits_its_points_in_a_loop(tree, driver):
    points = [fw.Vector2(100, 0), fw.Vector2(100, 100), fw.Vector2(0, 50)]
    guard = pawn(tree.root, 0, 0, controls=fw.PatrolControls(points), movement=fw.TopDownMovement())
    for point in points * 2:
        driver.wait_until(lambda point=point: guard.position.distance_to(point) < 8, timeout=2)


def test_a_path_follower_finds_its_way_through_a_maze(tree, driver):
    maze = ["..#....", ".##.##.", ".#..#..", ".#.##.#", "...#..."]
    grid = fw.AStarGrid2D(region=fw.Rect2(0, 0, 7, 5), cell_size=(32, 32), offset=(16, 16))
    grid.diagonal_mode = fw.DiagonalMode.ONLY_IF_NO_OBSTACLES
    grid.update()
    for y, row in enumerate(maze):
        for x in (x for x, cell in enumerate(row) if cell == "#"):
            grid.set_point_solid((x, y))
            block(tree.root, 32 * x, 32 * y, 32, 32)
    goal = fw.Vector2(208, 144)
    mouse = pawn(tree.root, 16, 28, controls=fw.PathControls(grid, goal), movement=fw.TopDownMovement())
    driver.wait_until(lambda: mouse.position.distance_to(goal) < 4, timeout=6)


@pytest.fixture
def leaper(tree):
    block(tree.root, -100, 0, 300, 50)
    block(tree.root, 320, 0, 300, 50)
    return pawn(tree.root, 150, 0, controls=fw.ChaseControls((400, -12)))


@pytest.mark.parametrize("rate", [20, 144])
@pytest.mark.parametrize("time_scale", [0.25, 2])
def test_a_chaser_jumps_at_any_tick_rate_and_time_scale(tree, driver, leaper, rate, time_scale):
    tree.ticks_per_second, tree.time_scale = rate, time_scale
    driver.step(round(150 / time_scale))
    assert leaper.is_on_floor() and leaper.position.x > 370


@pytest.mark.parametrize("time_scale", [0, 0.5])
def test_a_jump_survives_slow_motion(tree, driver, leaper, time_scale):
    driver.wait_until(lambda: leaper.velocity.y < 0)
    tree.time_scale = time_scale
    driver.step(30)
    tree.time_scale = 1
    driver.step(120)
    assert leaper.is_on_floor() and leaper.position.x > 370


def test_a_patrol_turns_when_the_floor_ahead_is_taken_away(tree, driver):
    block(tree.root, -200, 0, 300, 50)
    bridge = block(tree.root, 100, 0, 300, 50)
    guard = pawn(tree.root, 0, 0, controls=fw.PatrolControls())
    driver.wait_until(lambda: guard.position.x > 78)
    bridge.free()
    driver.step(40)
    assert guard.is_on_floor() and guard.position.x < 78
