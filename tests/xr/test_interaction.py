import pytest

import framework as fw
from framework import AllOf, AnyOf, GrabKind, Hand, NoneOf, Vector3
from tests.support.xr import add_cube, add_panel, add_wall, build_rig, listen

LEFT, RIGHT = Hand


@pytest.fixture
def rig(tree, driver):
    rig = build_rig(tree)
    driver.xr.connect()
    return rig


@pytest.mark.parametrize("answers", [(), (True,), (False,), (True, False), (True, True), (False, False)])
def test_condition_groups(answers):
    terms = [lambda answer=answer: answer for answer in answers]
    assert (AllOf(*terms)(), AnyOf(*terms)(), NoneOf(*terms)()) == (all(answers), any(answers), not any(answers))
    assert AllOf(NoneOf(NoneOf(*terms)))() == any(answers)


def test_a_condition_must_be_a_function_and_not_a_loop():
    with pytest.raises(TypeError, match="without the"):
        AllOf(True)
    inner = AnyOf()
    with pytest.raises(ValueError, match="itself"):
        inner.add(AllOf(inner))


def test_a_ray_hovers_and_clicks(tree, driver, rig):
    panel, ray = add_panel(tree), rig.rays[RIGHT]
    for hand in Hand:
        driver.xr.point_at(hand, (0, 9, 0))
    entered, exited, hovered = (
        listen(panel.button.mouse_entered),
        listen(panel.button.mouse_exited),
        listen(ray.hover_changed),
    )
    driver.xr.point_at(RIGHT, panel.button)
    driver.tap("xr/right_trigger")
    assert (len(entered), len(exited), len(panel.clicks)) == (1, 0, 1)
    driver.xr.point_at(RIGHT, (0, 9, 0))
    assert len(exited) == 1
    assert hovered == [panel, None]


def test_a_bare_hands_ray_clicks_by_a_pinch_shorter_than_a_frame(tree, driver, rig):
    panel = add_panel(tree)
    driver.xr.point_at(LEFT, panel.button)
    with driver.together():
        driver.xr.pinch(LEFT)
        driver.xr.unpinch(LEFT)
    assert len(panel.clicks) == 1


def test_a_shaky_trigger_clicks_once(tree, driver, rig):
    panel = add_panel(tree)
    driver.xr.point_at(RIGHT, panel.button)
    for value in 0.2, 0.65, 0.55, 0.65, 0.45, 0.9, 0.35, 0.5, 0.0:
        driver.tilt("xr/right_trigger", value)
    assert len(panel.clicks) == 1


def test_a_drag_goes_on_past_the_edge_while_the_other_hand_clicks(tree, driver, rig):
    panel = add_panel(tree)
    driver.xr.point_at(RIGHT, panel.slider)
    driver.press("xr/right_trigger")
    driver.xr.point_at(LEFT, panel.button)
    driver.tap("xr/left_trigger")
    driver.xr.point_at(RIGHT, (3, 0, -2))
    assert (panel.slider.value, len(panel.clicks)) == (100, 1)
    driver.release("xr/right_trigger")
    driver.xr.point_at(RIGHT, panel.slider)
    assert panel.slider.value == 100


def test_a_trigger_that_clicks_a_control_is_kept_from_the_game(tree, driver, rig):
    panel = add_panel(tree)
    driver.xr.point_at(RIGHT, panel.button)
    for value in 0.1, 1.0:
        driver.tilt("xr/right_trigger", value)
        assert tree.input.get_float_action("xr_right_trigger") == 0
    driver.release("xr/right_trigger")
    driver.xr.point_at(RIGHT, panel.point_to_global(fw.Vector2(350, 50)))  # where the panel is empty
    driver.press("xr/right_trigger")
    assert tree.input.get_float_action("xr_right_trigger") == 1
    assert not tree.input.is_mouse_button_pressed(fw.MouseButton.LEFT)


def test_a_game_that_swallows_a_release_leaves_nothing_held(tree, driver, rig):
    class Cutscene(fw.Node):
        def _input(self, event):
            self.get_viewport().set_input_as_handled()

    driver.press("xr/right_trigger")
    tree.root.add_child(Cutscene())
    driver.release("xr/right_trigger")
    assert not rig.rays[RIGHT].is_selecting()
    driver.press("xr/right_trigger")
    assert not rig.rays[RIGHT].is_selecting()


INTERRUPTIONS = {
    "tracking": lambda driver, rig, panel: driver.xr.lose_tracking(RIGHT),
    "focus": lambda driver, rig, panel: driver.xr.lose_focus(),
    "release_all": lambda driver, rig, panel: driver.input.release_all(),
    "disabled": lambda driver, rig, panel: rig.rays[RIGHT].set("enabled", False),
    "condition": lambda driver, rig, panel: rig.rays[RIGHT].enabled_when.add(AnyOf()),
    "ray freed": lambda driver, rig, panel: rig.rays[RIGHT].free(),
    "panel hidden": lambda driver, rig, panel: panel.hide(),
    "panel freed": lambda driver, rig, panel: panel.free(),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interrupted_press_is_canceled_and_clicks_nothing(tree, driver, rig, interruption):
    panel = add_panel(tree)
    ends = listen(rig.rays[RIGHT].unselected)
    driver.xr.point_at(RIGHT, panel.button)
    driver.press("xr/right_trigger")
    INTERRUPTIONS[interruption](driver, rig, panel)
    driver.step()
    driver.release("xr/right_trigger")
    assert (ends, panel.clicks) == ([(panel, True)], [])


def test_a_click_may_free_the_whole_scene(tree, driver, rig):
    panel = add_panel(tree)
    panel.button.button_down.connect(lambda: (rig.free(), panel.free()))
    driver.xr.point_at(RIGHT, panel.button)
    driver.tap("xr/right_trigger")
    assert tree.get_node_count() == 1


def test_a_pause_menu_can_be_clicked(tree, driver, rig):
    panel = add_panel(tree)
    panel.process_mode, tree.paused = fw.ProcessMode.WHEN_PAUSED, True
    driver.xr.point_at(RIGHT, panel.button)
    driver.tap("xr/right_trigger")
    assert len(panel.clicks) == 1


def test_a_ray_selects_bodies_and_is_stopped_by_them(tree, driver, rig):
    panel, wall, ray = add_panel(tree), add_wall(tree, -1), rig.rays[RIGHT]
    selections = listen(ray.selected)
    driver.xr.point_at(RIGHT, panel.button)
    driver.tap("xr/right_trigger")
    assert (selections, panel.clicks) == ([wall], [])
    ray.collision_mask = 2
    driver.step()
    assert ray.get_hovered() is panel
    ray.max_distance = 1
    driver.step()
    assert ray.get_hovered() is None


def test_a_ray_sees_through_the_players_own_body(tree, driver):
    body = tree.root.add_child(fw.StaticBody3D(shape=fw.BoxShape3D(size=(1, 4, 0.1)), position=(0, 0, -1)))
    rig, wall = build_rig(tree), add_wall(tree, -3)
    rig.reparent(body)
    driver.xr.connect()
    assert rig.rays[RIGHT].get_hovered() is wall


def test_a_near_grab_keeps_its_offset_and_follows_the_rig(tree, driver, rig):
    cube = add_cube(tree, (0, 1, -1))
    add_cube(tree, (0.22, 1, -1))
    driver.xr.pose_hand(RIGHT, (0.1, 1, -1))
    driver.press("xr/right_grip")
    assert rig.grabbers[RIGHT].get_grab_kind() is GrabKind.NEAR
    rig.position = (0, 0, 5)
    driver.xr.pose_hand(RIGHT, (0.1, 2, -1))
    assert cube.position.is_equal_approx(Vector3(0, 2, 4))
    driver.release("xr/right_grip")
    driver.xr.pose_hand(RIGHT, (0, 0, 0))
    assert cube.position.is_equal_approx(Vector3(0, 2, 4))


def test_a_ray_grab_carries_at_a_distance(tree, driver, rig):
    cube = add_cube(tree, (0, 1, -3))
    driver.xr.pose_hand(RIGHT, (0, 1, 0))
    assert rig.grabbers[RIGHT].get_candidate() is cube
    driver.xr.pinch(RIGHT)
    driver.xr.point_at(RIGHT, (9, 1, 0))
    assert rig.grabbers[RIGHT].get_grab_kind() is GrabKind.RAY
    assert cube.position.is_equal_approx(Vector3(3, 1, 0))


def test_a_distance_grab_pulls_the_thing_nearest_its_aim_to_the_hand(tree, driver, rig):
    add_cube(tree, (-0.25, 1, -2))
    cube = add_cube(tree, (0.25, 1, -4))
    driver.xr.pose_hand(RIGHT, (0, 1, 0))
    driver.press("xr/right_grip")
    driver.wait(0.5)
    assert rig.grabbers[RIGHT].get_grab_kind() is GrabKind.DISTANCE
    assert cube.position.is_equal_approx(Vector3(0, 1, 0))


@pytest.mark.parametrize("obstacle", ["wall", "panel", "far", "wide", "hidden", "thing", "grabber", "paused"])
def test_what_prevents_a_grab_from_afar(tree, driver, rig, obstacle):
    cube, grabber = add_cube(tree, (0.25, 1.5, -4)), rig.grabbers[RIGHT]
    driver.xr.pose_hand(RIGHT, (0, 1.5, 0))
    assert grabber.get_candidate() is cube
    {
        "wall": lambda: add_wall(tree, -2),
        "panel": lambda: add_panel(tree),
        "far": lambda: grabber.set("max_distance", 3),
        "wide": lambda: cube.set("position", (1, 1.5, -4)),
        "hidden": cube.hide,
        "thing": lambda: cube.set("allowed", GrabKind.NEAR),
        "grabber": lambda: grabber.set("allowed", GrabKind.NEAR | GrabKind.RAY),
        "paused": lambda: setattr(tree, "paused", True),
    }[obstacle]()
    driver.press("xr/right_grip")
    assert not grabber.is_holding()


def test_the_other_hand_takes_over(tree, driver, rig):
    cube = add_cube(tree, (0, 1, -1))
    releases = listen(cube.released)
    for hand in Hand:
        driver.xr.reach(hand, cube)
        driver.xr.pinch(hand)
    driver.xr.unpinch(LEFT)
    assert (cube.get_grabber(), releases) == (rig.grabbers[RIGHT], [(rig.grabbers[LEFT], True)])


def test_a_pinch_that_grabs_does_not_also_click(tree, driver, rig):
    panel = add_panel(tree)
    cube = add_cube(tree, (0.2, 1.35, -0.4))
    driver.xr.point_at(RIGHT, panel.button)
    driver.xr.pinch(RIGHT)
    assert cube.get_grabber() is rig.grabbers[RIGHT]
    driver.xr.unpinch(RIGHT)
    assert not panel.clicks


def test_letting_go_gives_the_speed_of_the_throw(tree, driver, rig):
    cube = add_cube(tree, (0, 1, 0))
    driver.xr.reach(RIGHT, cube)
    driver.press("xr/right_grip")
    for frame in range(1, 16):
        with driver.together():
            driver.xr.pose_hand(RIGHT, (0, 1, -3 * frame / 60))
            driver.tilt("xr/right_grip", frame < 15)
    assert tuple(cube.release_velocity) == pytest.approx((0, 0, -3), abs=0.01)


def test_a_held_thing_that_is_freed_is_let_go(tree, driver, rig):
    cube, grabber = add_cube(tree, (0, 1, 0)), rig.grabbers[RIGHT]
    releases = listen(grabber.released)
    driver.xr.reach(RIGHT, cube)
    assert grabber.grab()
    cube.queue_free()
    driver.step(2)
    assert (releases, grabber.get_held()) == ([(cube, True)], None)


def test_pausing_keeps_what_is_held(tree, driver, rig):
    cube = add_cube(tree, (0, 1, 0))
    driver.xr.reach(RIGHT, cube)
    driver.press("xr/right_grip")
    tree.paused = True
    driver.step()
    assert cube.get_grabber() is rig.grabbers[RIGHT]
    driver.release("xr/right_grip")
    assert cube.get_grabber() is None


def test_a_grabbable_does_not_stop_a_character(tree):
    add_cube(tree, (0, 0, -2))
    assert tree.root.add_child(fw.CharacterBody3D(fw.BoxShape3D())).move_and_collide((0, 0, -5)) is None


def test_a_paused_ray_selects_no_body_and_a_disabled_one_nothing(tree, driver, rig):
    ray, panel = rig.rays[Hand.RIGHT], add_panel(tree)
    selected, tree.paused = listen(ray.selected), True
    driver.xr.point_at(Hand.RIGHT, add_cube(tree, (2, 1, -1)))
    driver.tap("xr/right_trigger")
    tree.paused, ray.process_mode = False, fw.ProcessMode.DISABLED
    driver.xr.point_at(Hand.RIGHT, panel.button)
    driver.tap("xr/right_trigger")
    assert selected == panel.clicks == []


@pytest.mark.parametrize(("scale", "depth", "is_reached"), [(10, 30, True), (0.1, 3, False)])
def test_reach_scales_with_the_rig(tree, driver, rig, scale, depth, is_reached):
    rig.scale, cube = (scale,) * 3, add_cube(tree, (0, 0, -depth))
    driver.xr.point_at(Hand.RIGHT, cube)
    assert (
        (rig.rays[Hand.RIGHT].get_hovered() is cube) == (rig.grabbers[Hand.RIGHT].get_candidate() is cube) == is_reached
    )


def test_a_snap_turn_or_a_teleport_throws_nothing(tree, driver, rig):
    cube = add_cube(tree, (0, 1, -1))
    driver.xr.reach(Hand.RIGHT, cube)
    driver.press("xr/right_grip")
    rig.turn(1)
    rig.position += fw.Vector3(9, 0, 0)
    driver.release("xr/right_grip")
    assert cube.position.x > 7 and cube.release_velocity.length() < 1e-6


def test_the_stick_scrolls_what_its_ray_is_on_and_moves_no_slider(tree, driver, rig):
    panel = add_panel(tree)
    scroller = panel.viewport.add_child(fw.ScrollContainer(position=(200, 0), size=(200, 150)))
    scroller.add_child(fw.Control(custom_minimum_size=(100, 3000)))
    driver.xr.point_at(Hand.RIGHT, panel.slider)
    driver.tilt("xr/right_thumbstick", 0, 1)
    assert (panel.slider.value, scroller.scroll_vertical) == (50, 0)
    driver.xr.point_at(Hand.RIGHT, scroller)
    driver.wait(0.5)
    assert scroller.scroll_vertical > 100


def test_gaze_works_after_a_game_frees_all_of_a_rigs_children(tree, driver, rig):
    panel = add_panel(tree)
    for child in rig.get_children():
        child.free()
    rig.set_gaze_mode(True)
    driver.xr.gaze_at(panel.button)
    driver.xr.pinch(Hand.LEFT)
    driver.xr.unpinch(Hand.LEFT)
    assert len(panel.clicks) == 1
