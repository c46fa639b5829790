import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from framework import GrabKind, Hand
from tests.support.xr import add_cube, add_panel, build_rig, listen

LEFT, RIGHT = Hand


@pytest.fixture
def rig(tree, driver):
    rig = build_rig(tree)
    driver.xr.connect()
    return rig


@pytest.fixture
def switch(driver, rig):
    def switch(on):
        rig.set_gaze_mode(on)
        driver.step()

    return switch


@pytest.fixture
def panel(tree, driver, switch):
    """With gaze mode on, and the eyes on its button."""
    panel = add_panel(tree)
    switch(True)
    driver.xr.gaze_at(panel.button)
    return panel


def test_every_ray_is_off_in_gaze_mode_and_on_again_after(tree, driver, rig, switch):
    panel = add_panel(tree)
    driver.xr.pinch(LEFT)  # a bare hand on the left, and a controller on the right
    driver.xr.unpinch(LEFT)
    driver.xr.look_at((0, 9, 0))
    for hand in Hand:
        driver.xr.point_at(hand, panel.button)
    for on in True, False:
        switch(on)
        driver.tap("xr/right_trigger", "xr/left_select")
        for ray in rig.rays:
            assert ray.is_enabled() == ray.get_node("Beam").visible == (ray.get_hovered() is panel) == (not on)
        assert len(panel.clicks) == (0 if on else 2)


def test_the_gate_is_a_none_of_term_beside_the_rays_own_conditions(rig, switch):
    ray = rig.rays[LEFT]
    [gate] = ray.enabled_when.terms
    assert isinstance(gate, fw.NoneOf)
    ray.enabled_when = fw.AnyOf()
    switch(True)
    switch(False)
    assert gate() and not ray.is_enabled()
    ray.enabled_when = fw.AllOf()
    assert ray.is_enabled()
    switch(True)
    assert not ray.is_enabled()


def test_the_gaze_interactor_works_only_in_gaze_mode(driver, rig, panel, switch):
    assert rig.gaze_interactor.get_hovered() is panel
    switch(False)
    for hand in Hand:
        driver.xr.point_at(hand, (0, 9, 0))
    driver.tap("xr/left_select")
    assert (rig.gaze_interactor.get_hovered(), panel.clicks) == (None, [])


@pytest.mark.parametrize("hand", Hand)
def test_either_hand_selects_what_the_eyes_are_on(tree, driver, panel, hand):
    driver.xr.pinch(hand)
    assert not tree.input.is_action_pressed(f"xr_{hand.name.lower()}_select")  # the button took it
    driver.xr.unpinch(hand)
    assert len(panel.clicks) == 1


def test_with_no_eye_tracking_the_head_points(driver, panel):
    driver.xr.gaze_at(None)
    driver.xr.look_at(panel.button)
    driver.tap("xr/left_select")
    assert len(panel.clicks) == 1


def test_controllers_select_only_with_the_option(driver, rig, panel):
    driver.tap("xr/right_trigger", "xr/right_grip", "xr/right_a")
    assert not panel.clicks
    rig.controllers_select_in_gaze = True
    driver.tap("xr/right_trigger")
    assert len(panel.clicks) == 1


@pytest.mark.parametrize(("first", "second"), [(LEFT, RIGHT), (RIGHT, LEFT)])
def test_the_first_hand_owns_the_one_selection_until_it_lets_go(driver, rig, panel, first, second):
    [gaze] = rig.find_children(kind=fw.XRGazeInteractor)
    begun, ended = listen(gaze.selected), listen(gaze.unselected)
    with driver.together():
        driver.xr.pinch(first)
        driver.xr.pinch(second)
    driver.xr.unpinch(second)
    driver.xr.pinch(second)
    assert (gaze.get_selecting_hand(), begun, ended, panel.clicks) == (first, [panel], [], [])
    driver.xr.unpinch(first)
    assert (gaze.get_selecting_hand(), ended, len(panel.clicks)) == (None, [(panel, False)], 1)
    driver.xr.unpinch(second)
    assert len(panel.clicks) == 1
    driver.xr.pinch(second)
    assert gaze.get_selecting_hand() is second


def test_the_owner_gives_way_when_it_loses_tracking(driver, rig, panel):
    driver.xr.pinch(LEFT)
    driver.xr.lose_tracking(RIGHT)
    assert rig.gaze_interactor.get_selecting_hand() is LEFT
    driver.xr.pose_hand(RIGHT)
    driver.xr.lose_tracking(LEFT)
    assert not panel.clicks
    driver.xr.pinch(RIGHT)
    assert rig.gaze_interactor.get_selecting_hand() is RIGHT


def test_a_selection_never_crosses_a_switch(tree, driver, rig, panel, switch):
    driver.xr.point_at(LEFT, panel.button)
    for on in False, True:
        driver.xr.pinch(LEFT)
        switch(on)
        assert not (rig.gaze_interactor.is_selecting() or rig.rays[LEFT].is_selecting())
        driver.xr.unpinch(LEFT)
    assert not panel.clicks


def test_gaze_allows_ray_grab_forbids_distance_grab_and_leaves_near_grab_alone(rig, switch):
    rig.grabbers[LEFT].allowed = GrabKind.DISTANCE
    switch(True)
    assert [each.allowed for each in rig.grabbers] == [GrabKind.RAY, GrabKind.NEAR | GrabKind.RAY]
    assert all(each.injected_ray_detector == rig.gaze_interactor.detect for each in rig.grabbers)


def test_near_grab_stays_for_hands_and_controllers_even_across_a_switch(tree, driver, rig, switch):
    cubes = [add_cube(tree, rig.get_hand_pose(hand).position) for hand in Hand]
    driver.press("xr/right_grip")
    switch(True)
    driver.xr.pinch(LEFT)
    assert [each.get_held() for each in rig.grabbers] == cubes
    switch(False)
    assert [each.get_held() for each in rig.grabbers] == cubes


@pytest.mark.parametrize(("x", "kind"), [(0.2, GrabKind.RAY), (0.45, GrabKind.DISTANCE)])
def test_the_hands_own_ray_and_distance_grabs_go(tree, driver, rig, switch, x, kind):
    grabber = rig.grabbers[RIGHT]
    add_cube(tree, (x, 1.35, -4))
    driver.xr.pinch(RIGHT)
    assert grabber.get_grab_kind() is kind
    switch(True)
    assert not grabber.is_holding()
    driver.xr.unpinch(RIGHT)
    driver.xr.pinch(RIGHT)
    assert not grabber.is_holding()


def test_ray_grab_takes_what_the_eyes_are_on_for_the_first_hand_only(tree, driver, rig, switch):
    cube, other = add_cube(tree, (2, 2, -2)), add_cube(tree, (-2, 2, -2))
    switch(True)
    driver.xr.gaze_at(cube)
    with driver.together():
        driver.xr.pinch(RIGHT)
        driver.xr.pinch(LEFT)
    driver.xr.unpinch(LEFT)
    driver.xr.gaze_at(other)
    driver.xr.pinch(LEFT)
    assert [each.get_held() for each in rig.grabbers] == [None, cube]
    driver.xr.pose_hand(RIGHT, (0.2, 1.85, -0.4))
    assert cube.position.is_equal_approx(fw.Vector3(2, 2.5, -2))
    switch(False)
    assert cube.get_grabber() is None


def test_controllers_grab_by_gaze_only_with_the_option(tree, driver, rig, switch):
    cube = add_cube(tree, (2, 2, -2))
    switch(True)
    driver.xr.gaze_at(cube)
    for option in False, True:
        rig.controllers_select_in_gaze = option
        driver.press("xr/left_grip", "xr/right_grip")
        assert cube.get_grabber() is (rig.grabbers[LEFT] if option else None)
        driver.release("xr/left_grip", "xr/right_grip")


def test_leaving_restores_each_grabber_exactly(rig, switch):
    def own_detector(grabber):
        return None

    left, right = rig.grabbers
    left.allowed, right.injected_ray_detector = GrabKind.DISTANCE, own_detector
    switch(True)
    switch(False)
    assert (left.allowed, left.injected_ray_detector) == (GrabKind.DISTANCE, None)
    assert (right.allowed, right.injected_ray_detector) == (GrabKind.ALL, own_detector)
    left.allowed = GrabKind.NEAR  # the next session takes a snapshot of its own
    switch(True)
    switch(False)
    assert left.allowed is GrabKind.NEAR


def test_interactors_that_come_and_go_during_gaze_mode(rig, switch):
    switch(True)
    controller = rig.controllers[LEFT]
    ray, grabber = controller.add_child(fw.XRRayInteractor()), controller.add_child(fw.XRGrabber())
    assert not ray.is_enabled() and GrabKind.DISTANCE not in grabber.allowed
    rig.remove_child(controller)
    assert (ray.enabled_when.terms, grabber.allowed, grabber.injected_ray_detector) == ((), GrabKind.ALL, None)
    switch(False)


WAYS_IN = {
    "set": lambda rig, node: rig.set_gaze_mode(not rig.get_gaze_mode()),
    "toggle": lambda rig, node: rig.toggle_gaze_mode(),
    "set from any node": lambda rig, node: fw.set_gaze_mode(node, not fw.get_gaze_mode(node)),
    "toggle from any node": lambda rig, node: fw.toggle_gaze_mode(node),
    "console": lambda rig, node: node.get_tree().service(fw.Commands).run("toggle_gaze_mode"),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_each_way_in_applies_on_the_next_frame_and_signals_once(tree, driver, rig, way):
    node, changes = tree.root.add_child(fw.Node()), listen(rig.gaze_mode_changed)
    for on in True, False:
        WAYS_IN[way](rig, node)
        assert rig.get_gaze_mode() == fw.get_gaze_mode(node) == (not on)
        driver.step()
        assert rig.get_gaze_mode() == fw.get_gaze_mode(node) == on
    driver.step(3)
    assert changes == [True, False]


@pytest.mark.parametrize("hook", ["_input", "_pre_process", "_physics_process", "_process", "_post_process"])
def test_a_request_from_inside_a_frame_waits_for_the_next(tree, driver, rig, hook):
    tree.root.add_child(type("Asker", (fw.Node,), {hook: lambda self, _: fw.set_gaze_mode(self, True)})())
    driver.press("space")
    assert not rig.get_gaze_mode()
    driver.release("space")
    assert rig.get_gaze_mode()


def test_requests_that_change_nothing_do_not_signal(driver, rig, switch):
    changes = listen(rig.gaze_mode_changed)
    switch(False)
    rig.toggle_gaze_mode()
    rig.toggle_gaze_mode()
    driver.step()
    switch(True)
    switch(True)
    assert changes == [True]


def test_a_listener_sees_the_applied_state_and_may_ask_again(driver, rig, switch):
    seen = []
    rig.gaze_mode_changed.connect(lambda on: seen.append((on, rig.get_gaze_mode(), rig.rays[LEFT].is_enabled())))
    rig.gaze_mode_changed.connect(lambda on: rig.set_gaze_mode(False))
    switch(True)
    assert seen == [(True, True, False)]
    driver.step(3)
    assert seen[1:] == [(False, False, True)]


def test_a_request_before_the_rig_is_in_a_tree_or_while_paused(tree, driver):
    rig = fw.XROrigin3D()
    rig.set_gaze_mode(True)
    tree.paused = True
    tree.root.add_child(rig)
    driver.step()
    assert rig.get_gaze_mode()


def test_with_no_rig_the_functions_say_so(tree):
    assert fw.find_xr_rig(tree.root) is fw.find_xr_rig(fw.Node()) is None
    assert not (fw.set_gaze_mode(tree.root, True) or fw.toggle_gaze_mode(tree.root) or fw.get_gaze_mode(tree.root))
    assert "no XROrigin3D" in tree.service(fw.Commands).run("toggle_gaze_mode")


def configuration(rig):
    grabbers = [(each.allowed, each.injected_ray_detector, each.is_enabled(), each.get_held()) for each in rig.grabbers]
    rays = [(each.enabled_when.terms, each.is_enabled(), each.is_selecting()) for each in rig.rays]
    return grabbers, rays, rig.get_gaze_mode(), rig.gaze_interactor.is_selecting(), rig.gaze_interactor.hit


MOVES = {
    "toggle": lambda driver, rig, hand, thing: rig.toggle_gaze_mode(),
    "set": lambda driver, rig, hand, thing: rig.set_gaze_mode(hand),
    "switch": lambda driver, rig, hand, thing: (rig.toggle_gaze_mode(), driver.step()),
    "option": lambda driver, rig, hand, thing: rig.set("controllers_select_in_gaze", bool(hand)),
    "pinch": lambda driver, rig, hand, thing: driver.xr.pinch(hand),
    "unpinch": lambda driver, rig, hand, thing: driver.xr.unpinch(hand),
    "trigger": lambda driver, rig, hand, thing: driver.press(f"xr/{hand.name}_trigger"),
    "grip": lambda driver, rig, hand, thing: driver.press(f"xr/{hand.name}_grip"),
    "let go": lambda driver, rig, hand, thing: driver.release(f"xr/{hand.name}_trigger", f"xr/{hand.name}_grip"),
    "gaze": lambda driver, rig, hand, thing: driver.xr.gaze_at(thing),
    "point": lambda driver, rig, hand, thing: driver.xr.point_at(hand, thing),
    "reach": lambda driver, rig, hand, thing: driver.xr.reach(hand, thing),
    "lose": lambda driver, rig, hand, thing: driver.xr.lose_tracking(hand),
    "blink": lambda driver, rig, hand, thing: (driver.xr.lose_focus(), driver.xr.connect()),
}


@settings(max_examples=80)
@given(
    st.lists(st.integers(0, 7).map(GrabKind), min_size=2, max_size=2),
    st.lists(
        st.tuples(st.sampled_from(list(MOVES)), st.sampled_from(Hand), st.integers(0, 2)), min_size=15, max_size=50
    ),
)
def test_any_toggles_and_selections_end_with_the_rig_as_it_began(allowances, moves):
    driver = fw.Driver()
    rig, panel = build_rig(driver.tree), add_panel(driver.tree)
    things = panel.button, add_cube(driver.tree, (1, 1, -2)), add_cube(driver.tree, (-1, 1, -2))
    for grabber, allowed in zip(rig.grabbers, allowances, strict=True):
        grabber.allowed = allowed
    rig.grabbers[LEFT].injected_ray_detector = lambda grabber: None
    pointers = *rig.rays, rig.gaze_interactor
    pairs = [(listen(each.selected), listen(each.unselected)) for each in pointers]
    pairs += [(listen(each.grabbed), listen(each.released)) for each in (*rig.grabbers, *things[1:])]
    pairs += [(listen(panel.button.button_down), listen(panel.button.button_up))]
    changes, before = listen(rig.gaze_mode_changed), configuration(rig)
    for move, hand, thing in moves:
        MOVES[move](driver, rig, hand, things[thing])
        idle = rig.rays if rig.get_gaze_mode() else [rig.gaze_interactor]
        assert not any(each.is_selecting() or each.hit for each in idle)
    rig.set_gaze_mode(False)
    for hand in Hand:
        MOVES["unpinch"](driver, rig, hand, None)
        MOVES["let go"](driver, rig, hand, None)
    assert configuration(rig) == before
    assert changes == [True, False] * (len(changes) // 2)
    assert all(len(begun) == len(ended) for begun, ended in pairs)
