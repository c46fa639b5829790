from math import pi

import pytest

import framework as fw
from framework import Vector2, Vector3


@pytest.fixture
def panel(tree):
    tree.root.add_child(fw.Camera3D(position=(0, 0, 2)))
    tree.input_map.add_action("fire")
    tree.input_map.action_add_event("fire", fw.Binding.of("mouse/left").to_event())
    return tree.root.add_child(fw.Panel3D(width=2, resolution=(200, 100), rotation=(0, 0.4, 0)))


@pytest.fixture
def button(panel):
    button = panel.viewport.add_child(fw.Button(position=(60, 30), size=(80, 40)))
    button.clicks = []
    button.pressed.connect(lambda: button.clicks.append(1))
    return button


def on_screen(panel, x, y):
    return panel.get_viewport().get_camera_3d().unproject_position(panel.point_to_global(Vector2(x, y)))


def test_a_ray_maps_to_a_point_on_its_front(panel):
    panel.scale, eye = (2, 1, 1), Vector3(1, 1, 3)
    target = panel.point_to_global(Vector2(30, 80))
    hit = panel.intersect_ray(eye, (target - eye) * 7)
    assert hit.point.is_equal_approx(Vector2(30, 80)) and hit.distance == pytest.approx(eye.distance_to(target))
    beyond = panel.point_to_global(Vector2(-30, 80)) - eye
    assert panel.intersect_ray(eye, beyond) is None
    assert panel.intersect_ray(eye, beyond, beyond_edges=True).point.x == pytest.approx(-30)
    panel.rotate_y(pi)
    assert panel.intersect_ray(eye, -eye) is None


def test_the_nearest_visible_panel_is_picked_unless_a_body_hides_it(tree, panel):
    pick, ray = panel.get_world_3d().pick_panel, (Vector3(0, 0, 5), Vector3.FORWARD)
    front = tree.root.add_child(fw.Panel3D(position=(0, 0, 1)))
    assert pick(*ray).panel is front and pick(*ray, max_distance=3.9) is None
    front.hide()
    assert pick(*ray).panel is panel
    wall = tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(), position=(0, 0, 2)))
    assert pick(*ray) is None and pick(*ray, exclude=[wall]).panel is panel


def test_events_on_its_surface_reach_its_controls(driver, panel, button):
    click = fw.InputEventMouseButton(
        button_index=fw.MouseButton.LEFT, position=(70, 40), surface=panel.viewport.surface
    )
    driver.send(click.duplicate(pressed=True), click)
    assert button.clicks == [1]


def test_the_desktop_mouse_hovers_and_clicks_and_the_game_sees_no_shot(driver, panel, button):
    driver.move_mouse(on_screen(panel, 70, 40))
    assert button.is_hovered()
    driver.press("mouse/left")
    assert not driver.input.is_action_pressed("fire")
    driver.release("mouse/left")
    assert button.clicks == [1]
    driver.move_mouse(on_screen(panel, 10, 10))  # on the panel, but on no Control
    driver.press("mouse/left")
    assert not button.is_hovered() and driver.input.is_action_pressed("fire")
    driver.move_mouse(on_screen(panel, 70, 40))
    driver.release("mouse/left")
    assert button.clicks == [1] and not driver.input.is_action_pressed("fire")


def test_a_drag_goes_on_past_its_edge(driver, panel):
    slider = panel.viewport.add_child(fw.HSlider(position=(0, 40), size=(200, 20)))
    driver.drag(on_screen(panel, 100, 50), on_screen(panel, 260, 130))
    assert slider.value == slider.max_value
    driver.move_mouse(on_screen(panel, 20, 50))
    assert slider.value == slider.max_value


def test_a_wheel_turn_leaves_nothing_held(tree, driver, panel, button):
    driver.move_mouse(on_screen(panel, 70, 40))
    driver.scroll(1)
    tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(), position=(0, 0, 1)))
    driver.click(on_screen(panel, 71, 40))
    assert button.clicks == []


def test_a_captured_mouse_aims_from_the_middle_and_still_looks(driver, panel, button):
    driver.input.mouse_mode = fw.MouseMode.CAPTURED
    driver.input.parse_input_event(fw.InputEventMouseMotion(relative=(3, 0)))
    seen = []
    driver.tree.process_frame.connect(lambda: seen.append(driver.input.get_mouse_delta()), one_shot=True)
    driver.click()
    assert (button.clicks, seen) == ([1], [(3, 0)])


def test_hover_follows_the_camera_while_the_mouse_rests(tree, driver, panel, button):
    driver.move_mouse(on_screen(panel, 70, 40))
    tree.root.get_camera_3d().translate(Vector3(9, 0, 0))
    driver.step()
    assert not button.is_hovered()


@pytest.mark.parametrize(
    "obstruct",
    [
        lambda tree, panel: tree.root.add_child(fw.Panel(size=(800, 600))),
        lambda tree, panel: tree.root.add_child(fw.StaticBody3D(fw.BoxShape3D(), position=(0, 0, 1))),
        lambda tree, panel: tree.root.add_child(fw.Panel3D(position=(0, 0, 1))),
        lambda tree, panel: panel.hide(),
        lambda tree, panel: panel.set("mouse_enabled", False),
        lambda tree, panel: panel.set("mouse_reach", 1),
    ],
)
def test_what_keeps_the_mouse_off_it(tree, driver, panel, button, obstruct):
    obstruct(tree, panel)
    driver.click(on_screen(panel, 100, 50))
    assert button.clicks == [] and not button.is_hovered()


def test_losing_focus_cancels_a_click_and_a_click_may_free_the_panel(driver, panel, button):
    driver.move_mouse(on_screen(panel, 100, 50))
    driver.press("mouse/left")
    driver.lose_focus()
    driver.release("mouse/left")
    assert button.clicks == []
    button.button_down.connect(panel.free)
    driver.click()
    driver.press("mouse/left")
    assert driver.input.is_action_pressed("fire")


def test_a_subclass_may_give_its_size_as_class_attributes(tree):
    class Sign(fw.Panel3D):
        width, resolution, material_override = 2, (400, 100), None

    sign = tree.root.add_child(Sign())
    assert sign.get_size() == sign.mesh.size == (2, 0.5)
    with pytest.raises(TypeError, match="takes a StandardMaterial3D"):
        sign.material_override = "red"
