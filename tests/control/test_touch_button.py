import pytest
from PIL import Image

import framework as fw


@pytest.fixture
def driver():
    driver = fw.Driver()
    driver.tree.input_map.add_action("left")
    driver.tree.input_map.add_action("jump")
    return driver


def add(driver, action, at, **properties):
    picture = Image.new("RGBA", (100, 100), "red")
    button = fw.TouchScreenButton(action=action, position=at, texture_normal=picture, **properties)
    return driver.tree.root.add_child(button)


def held(driver):
    return [each for each in ("left", "jump") if driver.input.is_action_pressed(each)]


def test_each_finger_holds_its_action_from_the_frame_that_it_comes_down(driver):
    left, heard = add(driver, "left", (0, 0)), []
    add(driver, "jump", (200, 0))
    left.pressed.connect(lambda: heard.append("pressed"))
    left.released.connect(lambda: heard.append("released"))
    driver.touch((50, 50))
    assert driver.input.is_action_just_pressed("left") and left.is_pressed()
    driver.touch((250, 50), finger=1)
    driver.slide((500, 500))
    assert held(driver) == ["left", "jump"]
    driver.lift()
    assert held(driver) == ["jump"] and heard == ["pressed", "released"]


def test_a_finger_slides_from_one_to_the_next(driver):
    add(driver, "left", (0, 0), passby_press=True)
    add(driver, "jump", (200, 0), passby_press=True)
    driver.touch((150, 50))
    assert [(driver.slide((x, 50)), held(driver))[1] for x in (50, 250, 400)] == [["left"], ["jump"], []]


def test_an_action_is_held_while_any_of_its_buttons_is(driver):
    add(driver, "jump", (0, 0))
    add(driver, "jump", (200, 0))
    driver.touch((50, 50))
    driver.touch((250, 50), finger=1)
    assert [(driver.lift(finger), held(driver))[1] for finger in (0, 1)] == [["jump"], []]


@pytest.mark.parametrize(
    "ending",
    [
        lambda driver, button: button.hide(),
        lambda driver, button: button.free(),
        lambda driver, button: driver.tree.root.remove_child(button),
        lambda driver, button: setattr(driver.tree, "paused", True),
        lambda driver, button: driver.lose_focus(),
    ],
)
def test_it_lets_go_when_it_can_no_longer_be_touched(driver, ending):
    button = add(driver, "jump", (0, 0))
    driver.touch((50, 50))
    ending(driver, button)
    driver.step(2)
    assert held(driver) == []


def test_a_listener_may_free_it(driver):
    button = add(driver, "jump", (0, 0))
    button.pressed.connect(button.free)
    driver.touch((50, 50))
    assert driver.input.is_action_just_pressed("jump") and held(driver) == []


@pytest.mark.parametrize(
    ("centered", "inside", "outside"), [(True, (150, 150), (105, 105)), (False, (90, 90), (150, 150))]
)
def test_a_shape_is_what_can_be_touched(driver, centered, inside, outside):
    button = add(driver, "", (100, 100), shape=fw.CircleShape2D(radius=20), shape_centered=centered)
    for place in (inside, outside):
        driver.touch(place)
        assert button.is_pressed() == (place == inside)
        driver.lift()


def test_it_can_stay_out_of_sight_until_there_is_a_touch_screen(driver):
    add(driver, "", (0, 0), visibility_mode=1, texture_pressed=Image.new("RGBA", (100, 100), "blue"))
    steps = driver.step, lambda: driver.touch((300, 300)), lambda: driver.touch((50, 50), finger=1)
    colors = [(step(), driver.screenshot().getpixel((50, 50))[:3])[1] for step in steps]
    assert colors[1:] == [(255, 0, 0), (0, 0, 255)] and colors[0] not in colors[1:]
