"""What controls aim for, and what a pawn reads from them."""

import framework as fw
from framework import Vector2
from tests.support.levels import pawn
from tests.support.probes import bind


def test_a_chaser_aims_at_a_point_or_at_a_node_while_that_lasts(tree):
    prey = tree.root.add_child(fw.Node2D(position=(10, 0))).add_child(fw.Node2D(position=(1, 2)))
    chaser = fw.ChaseControls(prey)
    assert [each.get_goal() for each in (chaser, fw.ChaseControls((3, 4)), fw.ChaseControls())] == [
        (11, 2),
        (3, 4),
        None,
    ]
    prey.free()
    assert chaser.get_goal() is None


def test_a_patrol_aims_at_the_next_point_on_arriving(tree):
    guard = pawn(tree.root, 50, 0, controls=fw.PatrolControls([(0, 0), (100, 0)]))
    for place, goal in ((50, 0), (0, 0)), ((0, 0), (100, 0)), ((50, 0), (100, 0)), ((100, 0), (0, 0)):
        guard.position = place
        assert guard.controls.get_goal() == goal
    guard.controls.points = ()
    assert guard.controls.get_goal() is None


def test_a_path_leads_round_a_wall_or_nowhere(tree):
    grid = fw.AStarGrid2D(region=(0, 0, 3, 2), cell_size=(16, 16), diagonal_mode=fw.DiagonalMode.NEVER)
    grid.set_point_solid((1, 0))
    walker = pawn(tree.root, 0, 12, controls=fw.PathControls(grid, (32, 0)), movement=fw.TopDownMovement())
    walker.position = 0, 0
    assert walker.controls.get_goal() == (0, 0)  # it goes to the middle of its own cell first
    assert walker.controls.get_goal() == (0, 16)
    grid.set_point_solid((1, 1))
    walker.controls = fw.PathControls(grid, (32, 0))
    assert walker.controls.get_goal() is None


def test_attached_controls_know_their_pawn_and_a_controller_moves_in_with_it(tree):
    first, second, script, player = pawn(tree.root, 0, 0), pawn(tree.root, 50, 0), fw.Controls(), fw.InputController()
    script.attach(first)
    player.attach(first)
    assert script.pawn is player.pawn is player.get_parent() is first
    player.attach(second)
    assert player.pawn is player.get_parent() is second


def test_what_a_pawn_reads_is_fresh_and_then_frozen(tree, driver):
    bind(tree, move_right="d")
    hero = pawn(tree.root, 0, 0, controls=fw.InputController())
    driver.press("d")
    held = hero.read_controls()
    tree.input.set_key(fw.Key.D, False)
    tree.input.flush_buffered_events()
    assert (held, hero.read_controls()) == (fw.InputState(Vector2.RIGHT), fw.InputState())


def test_a_3d_pawn_adds_its_own_look_to_controls_that_have_none(tree):
    walker = tree.root.add_child(fw.Pawn3D(yaw=0.5, pitch=-0.25, controls=fw.Controls(sprint_held=True)))
    assert walker.read_controls() == fw.FirstPersonInput(sprint_held=True, yaw=0.5, pitch=-0.25)
    walker.controls.yaw, walker.controls.pitch = 1.0, 0.0
    assert walker.read_controls() == fw.FirstPersonInput(sprint_held=True, yaw=1.0)


def test_controls_decide_at_the_start_of_a_tick_and_forget_presses_at_its_end(tree):
    controls = pawn(tree.root, 0, 0, controls=fw.ChaseControls((0, 500)), movement=fw.TopDownMovement()).controls
    controls.update_continuous_state()
    controls.jump_pressed = controls.jump_held = True
    controls.consume_frame()
    assert (controls.move_direction, controls.jump_pressed, controls.jump_held) == (Vector2.DOWN, False, True)
