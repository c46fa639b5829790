"""How `ChaseControls` finds its way."""

import gc
import weakref
from dataclasses import dataclass

import numpy as np
import pytest

import framework as fw
from framework import Vector2, Vector3
from tests.control.survey import TRIALS, build
from tests.support import controllers, courses
from tests.support.courses import box_3d, ledge, tile_layer
from tests.support.levels import block, pawn

FROM_ABOVE = fw.TopDownMovement()


def arrives(driver, body, goal, seconds=10, near=6):
    driver.wait_until(lambda: body.position.distance_to(goal) < near, timeout=seconds)


def drawn(tree, rows, size=16):
    cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    return tile_layer(tree.root, cells, size)


def pawn_3d(tree, feet, controls, movement=None):
    body = fw.Pawn3D(fw.BoxShape3D(size=(0.6, 1.8, 0.6)), position=Vector3(0, 0.902, 0) + feet, controls=controls)
    body.movement = movement or fw.FirstPersonMovement()
    return tree.root.add_child(body)


@pytest.mark.parametrize("name", TRIALS)
def test_it_finishes_a_random_level_of_each_kind(name):
    assert courses.race(*build(name, 7 if name == "tower" else 4 if name != "voxels" else 0)) == "arrived"


def test_the_search_over_inputs_tells_a_level_that_can_be_finished_from_one_that_cannot(tree, driver):
    block(tree.root, 0, 0, 100, 20), block(tree.root, 250, 0, 100, 20), block(tree.root, 700, 0, 100, 20)
    body = pawn(tree.root, 20, 0)
    start = body.get_state()
    assert courses.can_be_finished(driver, courses.Course(body, Vector2(300, -12), 50, 8))
    body.set_state(start)
    assert not courses.can_be_finished(driver, courses.Course(body, Vector2(750, -12), 50, 8), most_states=300)


def test_a_route_doubles_back(tree, driver):
    block(tree.root, 0, 0, 600, 20), block(tree.root, 480, -60, 60, 12), block(tree.root, 0, -120, 440, 12)
    arrives(driver, pawn(tree.root, 30, 0, controls=fw.ChaseControls((30, -132))), (30, -132))


def test_it_jumps_up_through_one_way_ledges_and_walks_off_them(tree, driver):
    block(tree.root, -400, 0, 800, 20)
    for y in -70, -140:
        ledge(tree.root, -300, y, 600, is_one_way=True)
    body = pawn(tree.root, 0, 0, controls=fw.ChaseControls((0, -152)))
    arrives(driver, body, (0, -152), seconds=3)
    body.controls.target = (0, -12)
    arrives(driver, body, (0, -12))


@pytest.mark.parametrize(
    ("movement", "gap", "rise"),
    [(controllers.DoubleJump(), 30, 140), (controllers.Dash(), 230, 0), (controllers.Glider(), 240, 0)],
    ids=["double jump", "dash", "glide"],
)
def test_a_controller_of_ones_own_opens_links_that_the_plain_one_lacks(tree, driver, movement, gap, rise):
    block(tree.root, -200, 0, 200, 20), block(tree.root, gap, -rise, 200, 20)
    goal = Vector2(gap + 100, -rise - 12)
    plain, own = (pawn(tree.root, -100, 0, controls=fw.ChaseControls(goal)) for _ in range(2))
    own.movement = movement
    arrives(driver, own, goal)
    driver.wait(2)
    assert not plain.controls.is_target_reachable() and plain.is_on_floor() and plain.position.x < 8


def test_it_sprints_for_a_long_jump_only_if_it_may(tree, driver):
    block(tree.root, 0, 0, 200, 20), block(tree.root, 430, 0, 200, 20)
    walker, sprinter = (pawn(tree.root, 50, 0, controls=fw.ChaseControls((520, -12), sprint=each)) for each in (0, 1))
    while tree.time < 5:
        driver.step()
        assert not walker.input_state.sprint_held
    assert sprinter.position.x > 500 and walker.position.x < 210 and walker.is_on_floor()


def test_it_says_once_that_there_is_no_way_and_goes_on_when_one_appears(tree, driver):
    block(tree.root, -100, 0, 200, 50), block(tree.root, 600, 0, 200, 50)
    body, told = pawn(tree.root, 0, 0, controls=fw.ChaseControls((700, -12))), []
    body.controls.target_unreachable.connect(lambda: told.append(tree.time))
    driver.wait(4)
    assert len(told) == 1 and told[0] < 1 and not body.controls.is_target_reachable()
    block(tree.root, 200, 0, 300, 12)
    arrives(driver, body, (700, -12))
    assert body.controls.is_target_reachable() and len(told) == 1


def test_with_no_way_it_still_jumps_as_near_as_it_can(tree, driver):
    for x, y in (0, 0), (220, -30), (440, 20), (1100, 0):
        block(tree.root, x, y, 120, 20)
    body = pawn(tree.root, 20, 0, controls=fw.ChaseControls((1150, -12)))
    driver.wait(7)
    assert not body.controls.is_target_reachable() and body.is_on_floor() and 540 < body.position.x < 570


def test_it_makes_use_of_a_spring_that_it_knows_nothing_of(tree, driver):
    block(tree.root, 0, 0, 300, 20), block(tree.root, 300, -200, 300, 220)
    body = pawn(tree.root, 20, 0, controls=fw.ChaseControls((500, -212)))
    driver.wait_until(lambda: body.position.x > 280)
    body.velocity = (0, -700)
    arrives(driver, body, (500, -212), seconds=4)


@pytest.mark.parametrize("ticks", [20, 55, 70, 78])
def test_it_does_not_jump_for_a_floor_that_has_just_gone(tree, driver, ticks):
    block(tree.root, -200, 0, 300, 50)
    far = block(tree.root, 220, 0, 300, 50)
    body = pawn(tree.root, -190, 0, controls=fw.ChaseControls((400, -12)))
    driver.step(ticks)
    assert body.is_on_floor()
    far.free()
    driver.wait(3)
    assert body.is_on_floor() and body.position.y < 0


def test_it_follows_tiles_that_change(tree, driver):
    layer = drawn(tree, ["#" * 21, *["#" + " " * 9 + each + " " * 9 + "#" for each in "  #######"], "#" * 21])
    goal = Vector2(280, 130)
    body = pawn(tree.root, 40, 140, controls=fw.ChaseControls(goal), movement=FROM_ABOVE)
    driver.wait(0.3)
    for y in 1, 2:
        layer.set_cell((10, y), 0, (0, 0))
    driver.wait_until(lambda: not body.controls.is_target_reachable(), timeout=3)
    for y in 5, 6:
        layer.erase_cell((10, y))
    arrives(driver, body, goal)


def test_a_door_that_is_switched_off_lets_it_through(tree, driver):
    block(tree.root, 0, 0, 400, 20)
    door = block(tree.root, 200, -300, 20, 300)
    body = pawn(tree.root, 30, 0, controls=fw.ChaseControls((350, -12)))
    driver.wait(3)
    assert body.position.x < 200
    door.get_child(0).disabled = True
    arrives(driver, body, (350, -12), seconds=2)


def test_a_big_pawn_takes_the_wide_door_and_a_small_one_the_narrow(tree, driver):
    for top, bottom in (-400, -10), (10, 200), (260, 400):
        block(tree.root, 100, top, 10, bottom - top)
    for size, door in (16, 0), (40, 230):
        body = fw.Pawn2D(movement=FROM_ABOVE, controls=fw.ChaseControls((200, 0)), collision_layer=0)
        body.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=size / 2)))
        tree.root.add_child(body)
        driver.wait_until(lambda body=body: body.position.x > 105, timeout=5)
        assert body.position.y == pytest.approx(door, abs=12)
        arrives(driver, body, (200, 0))


def test_a_way_across_open_ground_is_straight(tree, driver):
    block(tree.root, 0, 300, 50, 50)
    body = pawn(tree.root, 0, 12.1, controls=fw.ChaseControls((400, 130)), movement=FROM_ABOVE)
    while body.position.x < 395:
        driver.step()
        assert body.position.y == pytest.approx(body.position.x * 130 / 400, abs=1) and tree.time < 2.6


@dataclass(frozen=True)
class Walk(fw.MovementController):
    def apply(self, state, motion, delta):
        return motion.replace(velocity=state.move_direction * 180)


def test_path_controls_steer_a_controller_of_ones_own(tree, driver):
    grid = fw.AStarGrid2D.from_tile_map_layer(drawn(tree, ["#####", "#   #", "### #", "#   #", "#####"], 32))
    arrives(driver, pawn(tree.root, 48, 60, controls=fw.PathControls(grid, (48, 112)), movement=Walk()), (48, 112))


def test_path_controls_take_a_pawn_that_is_bigger_than_a_cell_through_a_door(tree, driver):
    layer = drawn(tree, ["#" * 20, *("#" + " " * 8 + each + " " * 9 + "#" for each in "#########    #"), "#" * 20])
    controls = fw.PathControls(fw.AStarGrid2D.from_tile_map_layer(layer), (260, 56))
    arrives(driver, pawn(tree.root, 56, 68, controls=controls, movement=FROM_ABOVE), (260, 56))


class Wary(fw.ChaseControls):
    danger = fw.Rect2()

    def is_safe(self, position):
        return not self.danger.has_point(position)


def keeps_safe(driver, bodies, goal, seconds=8):
    for _ in range(seconds * 60):
        driver.step()
        assert all(each.controls.is_safe(each.position) for each in bodies)
    assert all(each.position.distance_to(goal) < 6 for each in bodies)


def test_it_walks_round_what_is_not_safe(tree, driver):
    controls = Wary((300, 0), danger=fw.Rect2(100, -80, 60, 160))
    keeps_safe(driver, [pawn(tree.root, 0, 12, controls=controls, movement=FROM_ABOVE)], (300, 0))


def test_pawns_of_one_class_may_disagree_about_what_is_safe(tree, driver):
    block(tree.root, 100, -60, 60, 120)
    dangers = fw.Rect2(110, -400, 30, 400), fw.Rect2(110, 0, 30, 400)
    bodies = [pawn(tree.root, 0, 12, controls=Wary((300, 0), danger=each), movement=FROM_ABOVE) for each in dangers]
    keeps_safe(driver, bodies, (300, 0))


def test_it_waits_for_a_danger_to_pass(tree, driver):
    block(tree.root, -100, 0, 600, 50)
    body = pawn(tree.root, 0, 0, controls=Wary((400, -12), danger=fw.Rect2(150, -500, 50, 600)))
    driver.wait(3)
    assert 100 < body.position.x < 150
    body.controls.danger = fw.Rect2()
    keeps_safe(driver, [body], (400, -12), seconds=4)


def test_it_stops_for_a_danger_that_appears_on_its_way(tree, driver):
    block(tree.root, -100, 0, 900, 50)
    body = pawn(tree.root, 0, 0, controls=Wary((700, -12)))
    driver.wait_until(lambda: body.position.x > 200)
    body.controls.danger = fw.Rect2(260, -40, 40, 50)
    keeps_safe(driver, [body], (700, -12))


def test_a_patrol_passes_over_a_point_that_it_cannot_reach(tree, driver):
    block(tree.root, 0, 0, 300, 20), block(tree.root, 900, 0, 100, 20)
    guard = pawn(tree.root, 100, 0, controls=fw.PatrolControls([(20, -12), (950, -12)]))
    for x in 20, 290, 20:
        driver.wait_until(lambda x=x: abs(guard.position.x - x) < 15, timeout=5)


def test_it_catches_a_target_that_rides_a_platform(tree, driver):
    block(tree.root, 0, 0, 200, 20)
    ferry = tree.root.add_child(fw.AnimatableBody2D(position=(270, 6)))
    ferry.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(90, 12))))
    trip = ferry.create_tween().set_loops().set_process_mode(fw.TweenProcessMode.PHYSICS)
    trip.tween_property(ferry, "position:x", 700, 3), trip.tween_property(ferry, "position:x", 270, 3)
    rider = pawn(tree.root, 280, 0)
    body = pawn(tree.root, 30, 0, controls=fw.ChaseControls(rider))
    driver.wait_until(lambda: body.position.distance_to(rider.position) < 6 and body.is_on_floor(), timeout=15)


def crowd(tree, places, goals, **properties):
    bodies = [
        pawn(tree.root, *at, controls=fw.ChaseControls(to), **properties) for at, to in zip(places, goals, strict=True)
    ]
    for each in bodies:
        each.collision_mask = 3
    return bodies


def all_arrive(driver, bodies, seconds):
    driver.wait_until(lambda: all(each.position.distance_to(each.controls.target) < 8 for each in bodies), seconds)


def room_with_a_door(tree):
    block(tree.root, -5, -600, 10, 580), block(tree.root, -5, 20, 10, 580)


def test_a_crowd_gets_through_a_door(tree, driver):
    room_with_a_door(tree)
    places = [(-60 - 30 * x, 36 * y - 60) for x in range(6) for y in range(5)]
    bodies = crowd(tree, places, [(300, 0)] * 30, movement=FROM_ABOVE)
    driver.wait_until(lambda: all(each.position.x > 20 for each in bodies), timeout=15)


def test_two_crowds_pass_each_other_in_a_door(tree, driver):
    room_with_a_door(tree)
    places = [(side * (60 + 50 * x), 60 * y - 48) for side in (-1, 1) for x in range(2) for y in range(3)]
    all_arrive(driver, crowd(tree, places, [(-2 * x, y - 12) for x, y in places], movement=FROM_ABOVE), 25)


def test_two_pawns_pass_each_other_in_a_side_view(tree, driver):
    block(tree.root, -300, 0, 600, 20)
    all_arrive(driver, crowd(tree, [(-200, 0), (200, 0)], [(200, -12), (-200, -12)]), 6)


def test_a_queue_jumps_a_gap_without_knocking_each_other_in(tree, driver):
    block(tree.root, -300, 0, 300, 20), block(tree.root, 110, 0, 600, 20)
    bodies = crowd(tree, [(-30 - 25 * each, 0) for each in range(6)], [(600, -12)] * 6)
    driver.wait_until(lambda: all(each.position.x > 200 for each in bodies), timeout=15)
    assert all(each.position.y < 0 for each in bodies)


def test_two_pawns_cross_a_gap_from_opposite_sides(tree, driver):
    block(tree.root, -300, 0, 300, 20), block(tree.root, 110, 0, 300, 20)
    all_arrive(driver, crowd(tree, [(-100, 0), (210, 0)], [(300, -12), (-200, -12)]), 12)


def test_every_pawn_of_a_large_crowd_gets_its_turn(tree, driver):
    block(tree.root, -300, 0, 300, 20), block(tree.root, 110, 0, 300, 20)
    bodies = [pawn(tree.root, -20 - 2 * each, 0, controls=fw.ChaseControls((200, -12))) for each in range(120)]
    all_arrive(driver, bodies, 6)


def test_in_3d_it_goes_round_a_wall_and_faces_the_way_that_it_walks(tree, driver):
    box_3d(tree.root, Vector3(-20, -1, -20), (40, 1, 40)), box_3d(tree.root, Vector3(3, 0, -3), (1, 3, 6))
    body = pawn_3d(tree, Vector3.ZERO, fw.ChaseControls((12, 0.9, 0)))
    arrives(driver, body, (12, 0.9, 0), near=0.3)
    assert -body.global_basis.z.x > 0.8


def test_in_3d_it_rides_a_platform(tree, driver):
    box_3d(tree.root, Vector3(-4, -1, -2), (4, 1, 4)), box_3d(tree.root, Vector3(14, -1, -2), (4, 1, 4))
    ferry = box_3d(tree.root, Vector3(0.5, -0.3, -1.2), (2.4, 0.3, 2.4))
    trip = ferry.create_tween().set_loops().set_process_mode(fw.TweenProcessMode.PHYSICS)
    trip.tween_property(ferry, "position:x", 12.3, 3), trip.tween_property(ferry, "position:x", 1.7, 3)
    arrives(driver, pawn_3d(tree, Vector3(-3, 0, 0), fw.ChaseControls((16, 0.9, 0))), (16, 0.9, 0), 25, 0.4)


def test_in_3d_it_follows_voxels_that_change(tree, driver):
    cells = np.zeros((12, 5, 3), np.uint8)
    cells[:, 0], cells[6] = 1, 1
    tree.root.add_child(fw.StaticBody3D(fw.VoxelShape3D(cells=cells)))
    body = pawn_3d(tree, Vector3(1.5, 1, 1.5), fw.ChaseControls((10.5, 1.9, 1.5)))
    driver.wait_until(lambda: not body.controls.is_target_reachable(), timeout=10)
    cells[6, 1:3, 1] = 0
    arrives(driver, body, (10.5, 1.9, 1.5), near=0.4)


def test_in_3d_a_pawn_with_no_gravity_keeps_its_height(tree, driver):
    box_3d(tree.root, Vector3(3, 0, -3), (1, 9, 6))
    body = pawn_3d(tree, Vector3(0, 5, 0), fw.ChaseControls((8, 5.9, 0)), fw.FirstPersonMovement(gravity=0))
    arrives(driver, body, (8, 5.9, 0), near=0.3)


def trails(is_drawn=False):
    driver, course = build("cave", 0)
    driver.tree.debug_navigation_hint = is_drawn
    bodies = [course.pawn.duplicate() for _ in range(10)]
    for number, body in enumerate(bodies):
        body.controls = fw.ChaseControls(course.goal, sprint=number % 2)
        driver.tree.root.add_child(body)
    return [driver.step(10) or [each.position for each in bodies] for _ in range(20)]


def test_every_run_goes_alike_and_drawing_changes_nothing():
    first = trails()
    assert first[0] != first[-1] and first == trails() == trails(is_drawn=True)


def test_the_graph_and_the_routes_are_drawn_while_the_hint_is_on(tree, driver):
    block(tree.root, 0, 0, 100, 20), block(tree.root, 200, 0, 100, 20)
    pawn(tree.root, 20, 0, controls=fw.ChaseControls((280, -12)))
    tree.debug_navigation_hint = True
    driver.step(31)
    assert tree.root.get_child_count() == 5
    tree.debug_navigation_hint = False
    driver.step()
    assert tree.root.get_child_count() == 3


def test_planning_moves_nothing_and_sets_off_no_area(tree, driver):
    block(tree.root, 0, 0, 100, 20), block(tree.root, 200, 0, 100, 20)
    trap, entered = tree.root.add_child(fw.Area2D(position=(150, -60), collision_mask=0xFFFF)), []
    trap.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(20, 100))))
    trap.body_entered.connect(entered.append)
    body = pawn(tree.root, 20, 0, controls=fw.ChaseControls((280, -12)))
    arrives(driver, body, (280, -12))
    assert entered == [body]


def test_a_freed_level_and_its_pawns_are_let_go(tree, driver):
    level = tree.root.add_child(fw.Node2D())
    block(level, 0, 0, 100, 20), block(level, 200, 0, 100, 20)
    pawn(level, 20, 0, controls=Wary((280, -12)))
    driver.wait(1)
    held = [weakref.ref(each) for each in (*level.get_children(), level.get_child(2).controls)]
    level.free()
    driver.wait(12)
    gc.collect()
    assert not any(each() for each in held)


def test_an_error_in_is_safe_reaches_the_game_and_it_then_goes_on(tree, driver):
    class Nervous(fw.ChaseControls):
        has_raised = False

        def is_safe(self, position):
            if position.y < -40 and not self.has_raised:
                self.has_raised = True
                raise LookupError
            return True

    block(tree.root, 0, 0, 100, 20), block(tree.root, 200, 0, 100, 20)
    body = pawn(tree.root, 20, 0, controls=Nervous((280, -12)))
    with pytest.raises(LookupError):
        driver.wait(2)
    arrives(driver, body, (280, -12))


def test_many_kinds_of_wary_pawn_leave_each_other_time_to_think(tree, driver):
    block(tree.root, 100, -30, 40, 60)
    bodies = [
        pawn(tree.root, 0, 12, controls=Wary((220, 0)), movement=fw.TopDownMovement(speed=200 + index))
        for index in range(8)
    ]
    keeps_safe(driver, bodies, (220, 0), seconds=15)
