import random
from pathlib import Path

import pytest

import framework as fw

GALLERY = Path(__file__).parents[2] / "demo" / "gallery"


@pytest.fixture
def driver():
    return fw.Driver(GALLERY)


def test_it_shows_every_widget(driver):
    driver.scene.rebind_menu.show()
    driver.scene.rebind_menu.hide()
    driver.scene.find_child("Tint").get_picker()
    driver.click(driver.scene.find_child("Size"))
    shown = {kind for node in driver.scene.walk() for kind in type(node).__mro__}
    exported = (getattr(fw.ui, name) for name in fw.ui.__all__)
    assert [kind for kind in exported if issubclass(kind, fw.Node) and kind not in shown] == []


def test_it_fits_its_window(driver):
    assert driver.scene.get_rect() == driver.tree.root.get_visible_rect()


@pytest.mark.parametrize("page", range(2))
def test_a_gamepad_can_reach_every_control(driver, page):
    driver.scene.pages.current_tab = page
    driver.scene.palettes.grab_focus()
    driver.step()
    stops = {each for each in driver.scene.walk() if getattr(each, "focus_mode", None) is fw.FocusMode.ALL}
    stops = {each for each in stops if each.is_visible_in_tree() and not getattr(each, "disabled", False)}
    reached, waiting = set(), [driver.tree.root.gui_get_focus_owner()]
    while waiting:
        if (control := waiting.pop()) and control not in reached:
            reached.add(control)
            waiting += map(control.find_valid_focus_neighbor, fw.Side)
    assert reached == stops


def test_typing_a_name_and_rebinding_jump(driver):
    gallery = driver.scene
    driver.click(gallery.find_child("Name"))
    driver.type("Ada\n")
    assert gallery.status.text == "Hello, Ada."
    driver.click(gallery.find_child("Rebind"))
    driver.click(gallery.rebind_menu.list.get_button("jump"))
    driver.tap("j", "escape", "j")
    assert gallery.find_child("Prompt_jump").text == "J" and gallery.status.text.endswith("jump")


def test_the_second_page_in_a_mirror(driver):
    gallery = driver.scene
    gallery.pages.current_tab = 1
    driver.click(gallery.find_child("Mirror"))
    first, _, empty, *_ = gallery.find_child("Bag").get_children()
    gem = first.gem.texture
    first.grab_focus()
    driver.tap("pad/a", "pad/dpad_left", "pad/dpad_left", "pad/a")
    driver.click(gallery.find_child("Potion"))
    assert (first.gem.texture, empty.gem.texture) == (None, gem) and gallery.find_child("Health").value == 100


def test_the_console_changes_the_palette(driver):
    driver.type("`palette paper\n`")
    assert driver.scene.palettes.text == "Paper"


CONTROLS = [
    *("tab", "enter", "space", "escape", "up", "down", "left", "right", "e", "shift", "ctrl", "v", "grave", "f12"),
    *("mouse/left", "mouse/left", "mouse/left", "mouse/right", "mouse/wheel_down", "delete", "f5"),
    *("pad/a", "pad/b", "pad/x", "pad/dpad_down", "pad/left_stick_right", "pad/left_stick_down"),
]


@pytest.mark.parametrize("seed", range(2))
def test_random_input_raises_nothing_and_leaves_nothing_held(driver, seed):
    rng, gallery = random.Random(seed), driver.scene
    gallery.pages.current_tab = seed % 2
    mishaps = [driver.lose_focus, driver.unplug, driver.plug, driver.input.release_all, gallery.rebind_menu.show]
    for _ in range(1500):
        roll = rng.random()
        if roll < 0.02:
            rng.choice(mishaps)()
        elif roll < 0.03:
            driver.tree.paused = rng.random() < 0.3
        elif roll < 0.25:
            driver.move_mouse((rng.uniform(-20, 1120), rng.uniform(-20, 720)))
        else:
            rng.choice([driver.tap, driver.tap, driver.press, driver.release])(rng.choice(CONTROLS))
    driver.release(*CONTROLS)
    owner = driver.tree.root.gui_get_focus_owner()
    driver.wait(1)
    assert not driver.input.is_anything_pressed()
    assert not [each for each in gallery.find_children(kind=fw.Button) if each.button_pressed and not each.toggle_mode]
    assert owner is None or driver.tree.root.gui_get_focus_owner() is owner  # or a direction is still repeating


@pytest.mark.window
def test_in_a_real_window_a_rebinding_outlives_a_restart(display):
    def click(game, control):
        game.click(*game.eval(f"tuple(map(round, {control}.get_global_rect().get_center()))"))

    with display.run(GALLERY) as game:
        click(game, "scene.find_child('Name')")
        game.type("Wasd e")
        game.tap("ctrl+backspace", "ctrl+a", "ctrl+c", "end", "ctrl+v", "enter")
        game.wait_until("scene.status.text == 'Hello, Wasd Wasd .'")
        click(game, "scene.find_child('Rebind')")
        game.wait_until("scene.rebind_menu.visible")
        game.tap("down", "down", "enter", "j", "escape")
        game.wait_until("not scene.rebind_menu.visible")
    with display.run(GALLERY) as game:
        game.tap("j")
        game.wait_until("scene.status.text.endswith('jump')")
