from math import pi

import pytest

import framework as fw
from framework import Vector2, Vector3
from framework.movement.fields import pack_input, unpack_input

FLIER = fw.FirstPersonMovement(can_fly=True)


def settle(state, motion=None, movement=FLIER):
    motion = motion or fw.Motion3D(on_floor=True)
    for _ in range(60):
        motion = movement.apply(state, motion, 1 / 60)
    return motion


@pytest.mark.parametrize("movement", [fw.FirstPersonMovement(), FLIER])
def test_it_can_be_rewound(movement):
    fw.check_movement(movement)


@pytest.mark.parametrize(
    ("move", "yaw", "way"),
    [
        (Vector2.UP, 0, Vector3.FORWARD),
        (Vector2.UP, pi / 2, Vector3.LEFT),
        (Vector2.RIGHT, pi / 2, Vector3.FORWARD),
        (Vector2(1, 1), 0, Vector3(1, 0, 1).normalized()),
    ],
)
def test_it_walks_relative_to_its_heading_at_one_speed(move, yaw, way):
    motion = settle(fw.FirstPersonInput(move_direction=move, yaw=yaw, pitch=1))
    assert motion.velocity.with_y(0).is_equal_approx(way * 4.5)


def test_a_plain_input_state_keeps_the_heading():
    motion = settle(fw.InputState(move_direction=Vector2.UP, sprint_held=True), fw.Motion3D(yaw=pi))
    assert motion.velocity.with_y(0).is_equal_approx(Vector3.BACK * 4.5 * 1.6)


def test_flight():
    takes_off = fw.FirstPersonInput(fly_pressed=True)
    flying = FLIER.apply(takes_off, fw.Motion3D(), 1 / 60)
    assert settle(fw.FirstPersonInput(), flying).velocity == Vector3.ZERO
    assert settle(fw.FirstPersonInput(jump_held=True), flying).velocity == (0, 9, 0)
    assert settle(fw.FirstPersonInput(descend_held=True), flying).velocity == (0, -9, 0)
    assert not FLIER.apply(takes_off, flying, 1 / 60).is_flying
    assert not fw.FirstPersonMovement().apply(takes_off, fw.Motion3D(), 1 / 60).is_flying
    assert settle(fw.FirstPersonInput(), flying, fw.FirstPersonMovement()).velocity.y < 0


def spawn(tree, controls=None):
    tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=(99, 1, 99)), position=(0, -1, 0)))
    tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=(9, 1, 9)), position=(0, 0, -6)))
    return tree.root.add_child(fw.Pawn3D(fw.BoxShape3D(), controls=controls))


@pytest.fixture
def player(tree):
    for action, binding in {"move_up": "w", "jump": "space"}.items():
        tree.input_map.add_action(action)
        tree.input_map.action_add_event(action, fw.Binding.of(binding).to_event())
    tree.input_map.add_axis("look", fw.Axis(bindings=("mouse/motion", "pad/right_stick")))
    tree.input.mouse_mode = fw.MouseMode.CAPTURED
    return spawn(tree, fw.FirstPersonController())


def test_the_mouse_looks_even_in_a_frame_with_no_tick(tree, driver, player):
    tree.input.parse_input_event(fw.InputEventMouseMotion(relative=(200, -100)))
    tree.step(0.001)
    assert (player.yaw, player.head.rotation.x) == pytest.approx((-0.5, 0.25))
    driver.look((0, -9999))
    assert player.pitch == pytest.approx(pi / 2, abs=0.01)
    tree.input.mouse_mode = fw.MouseMode.VISIBLE
    driver.look((200, 0))
    assert player.yaw == pytest.approx(-0.5)


@pytest.mark.parametrize("rate", [30, 144])
def test_a_stick_looks_as_fast_at_any_frame_rate(tree, driver, player, rate):
    driver.tilt("pad/right_stick", -1)
    player.yaw = 0
    driver.step(rate, 1 / rate)
    assert player.yaw == pytest.approx(3)


def test_a_jump_clears_a_metre(driver, player):
    driver.press("w")
    driver.wait(1)
    assert player.position.y < 0.01 and player.is_on_wall()
    driver.press("space")
    driver.wait(1)
    assert player.position.y == pytest.approx(1.001)


def test_a_plain_controller_goes_where_the_game_has_turned_it(driver, player):
    player.controls = fw.InputController()
    player.rotate_y(pi / 2)
    driver.hold("w", 1)
    assert player.position.x < -4 and player.position.z == pytest.approx(0, abs=1e-5)


def test_its_packed_input_replays_exactly_on_another_pawn(driver, player):
    twin = spawn(fw.SceneTree())
    driver.press("w")
    twin.simulate(player.input_state, 1 / 60)
    for tick in range(150):
        with driver.together():
            driver.look((tick % 13 - 5, 1))
            (driver.press if tick % 40 < 5 else driver.release)("space")
        twin.simulate(unpack_input(fw.FirstPersonInput, pack_input(player.input_state)), 1 / 60)
        assert twin.position == player.position
    assert (twin.yaw, twin.pitch) == pytest.approx((player.yaw, player.pitch)) and player.yaw


def test_rewinding_repeats_the_path_and_leaves_a_players_view(driver, player):
    driver.press("w")
    saved, inputs = player.get_state(), []
    for _ in range(60):
        driver.look((3, 0))
        inputs.append(player.input_state)
    end, yaw = player.get_state(), player.yaw
    player.set_state(saved)
    assert player.yaw == yaw
    for state in inputs:
        player.simulate(state, 1 / 60)
    assert player.get_state() == end


def test_an_ai_steers_by_its_yaw(tree, driver):
    class Eastward(fw.Controls):
        move_direction, yaw = Vector2.UP, -pi / 2

    pawn = spawn(tree, Eastward())
    driver.wait(1)
    assert pawn.position.x > 4 and (-pawn.basis.z).is_equal_approx(Vector3.RIGHT)


def test_a_character_knows_what_it_stands_on(tree):
    floor = tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(size=(4, 1, 4))))
    pawn = tree.root.add_child(fw.Pawn3D(fw.BoxShape3D(), position=(0, 1.2, 0)))
    assert pawn.get_platform_body() is None
    fw.Driver(tree).wait(0.3)
    assert pawn.get_platform_body() is floor
    floor.free()
    assert pawn.get_platform_body() is None
