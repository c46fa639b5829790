"""`Options`, and the menu for them."""

import pytest

import framework as fw
from tests.project.conftest import load, private_config_and_path, write  # noqa: F401
from tests.support.ui import heard

PROJECT = """
main_scene: OptionsMenu
window: {size: [640, 360]}
translations: text.csv
audio: {buses: {Music: {volume_db: -6}}}
input: {actions: {jump: space}}
"""


@pytest.fixture
def project(write, load):  # noqa: F811
    write("text.csv", "keys,fr\nDone,Fini")
    return load(PROJECT)


@pytest.fixture
def start(project, tmp_path):
    return lambda: fw.Driver(project.create_tree(user_folder=tmp_path / "user"))


def state(tree):
    music, locale = tree.service(fw.AudioServer).get_bus("Music"), tree.service(fw.TranslationServer).locale
    return locale, tree.root.fullscreen, tuple(tree.root.window_size), tree.root.vsync, round(music.volume_linear, 2)


DEFAULTS = "en", False, (640, 360), True, 0.5
KEYS = "enter down enter down enter down enter down enter down down enter down down right"
PAD = {"enter": "pad/a", "down": "pad/dpad_down", "right": "pad/dpad_right"}


@pytest.mark.parametrize("names", [{}, PAD], ids=["keys", "gamepad"])
def test_choices_apply_at_once_and_at_the_next_start_until_they_are_reset(start, names):
    driver = start()
    assert state(driver.tree) == DEFAULTS
    driver.tree.paused = True
    driver.tap(*(names.get(each, each) for each in KEYS.split()))
    assert driver.tree.root.position == (480, 270)
    again = start()
    assert state(driver.tree) == state(again.tree) == ("fr", True, (960, 540), False, 0.55)
    assert again.scene.get_control("language").text == "Français"
    again.click(again.scene.find_child("Reset"))
    assert state(again.tree) == state(start().tree) == DEFAULTS
    assert not again.scene.get_control("fullscreen").button_pressed


def test_a_drag_is_heard_at_once_and_saved_when_it_ends(start):
    driver = start()
    driver.move_mouse(driver.scene.get_control("volume/Music"))
    driver.press("mouse/left")
    driver.move_mouse((0, 0))
    assert (state(driver.tree)[-1], state(start().tree)[-1]) == (0, 0.5)
    driver.release("mouse/left")
    assert state(start().tree)[-1] == 0


def test_its_controls_button_rebinds_and_comes_back(start):
    driver = start()
    menu, closed = driver.scene, heard(driver.scene.closed)
    driver.click(button := menu.find_child("Controls"))
    driver.tap("enter", "j", "escape")
    assert driver.tree.input.get_action_label("jump") == "J"
    assert button.has_focus() and not menu.rebind_menu.visible and not closed
    driver.tap("escape")
    assert len(closed) == 1 and not menu.visible


def test_a_game_adds_options_of_its_own(start):
    driver = start()
    menu, options = driver.scene, driver.tree.service(fw.Options)
    menu.sections, changes = (), heard(options.changed)
    menu.add_option("shake", "Shake", True)
    menu.add_option("level", "Level", 2, {1: "Easy", 2: "Hard"})
    menu.add_option("speed", "Speed", 0.5)
    driver.tap("enter", "down", "enter", "up", "enter", "down", "left")
    assert changes == ["shake", "level", "speed"]
    assert list(map(start().tree.service(fw.Options).get_value, changes)) == [False, 1, 0.45]
    assert driver.tree.root.add_child(menu.duplicate()).get_control("level").text == "Easy"
    options.reset()
    assert (options.get_value("level"), options.get_value("other", 7)) == (2, 7)
    with pytest.raises(KeyError, match='did you mean "shake"'):
        menu.get_control("shak")
    with pytest.raises(ValueError, match="among its choices"):
        menu.add_option("level", "Level", 3, {1: "Easy"})


def test_a_bad_value_is_refused_and_not_kept(start):
    options = start().tree.service(fw.Options)
    for name, value in ("volume/Music", float("nan")), ("language", "French"), ("window_size", (-1, 1)), ("x", print):
        with pytest.raises((ValueError, fw.SaveError)):
            options.set_value(name, value)
    options.set_value("y", fw.Color.RED)
    assert state(tree := start().tree) == DEFAULTS and tree.service(fw.Options).get_value("y") == fw.Color.RED


def test_options_that_no_longer_fit_or_are_damaged_leave_the_defaults(start, tmp_path, caplog):
    saved = {"language": "de", "volume/Gone": 1, "volume/Music": "loud", "window_size": None, "vsync": False}
    start().tree.service(fw.Saves).save(saved, "user://options.save")
    assert state(start().tree) == ("en", False, (640, 360), False, 0.5)
    for file in (tmp_path / "user").iterdir():
        file.write_text("?")
    driver = start()
    assert state(driver.tree) == DEFAULTS and "damaged" in caplog.text
    driver.tree.service(fw.Options).set_value("language", "fr")
    assert state(start().tree)[0] == "fr"


def test_a_bus_that_the_game_adds_in_code_gets_a_slider_and_its_saved_volume(project, start):
    for volume in 1, 0:
        driver = start()
        driver.scene.hide()
        bus = driver.tree.service(fw.AudioServer).add_bus("Voices")
        project.use_saved_options(driver.tree)
        driver.scene.show()
        assert bus.volume_linear == driver.scene.get_control("volume/Voices").value == volume
        driver.scene.get_control("volume/Voices").value = 0


def test_it_offers_the_sizes_and_monitors_that_there_are(start):
    driver = start()
    root, sizes = driver.tree.root, driver.scene.get_control("window_size")
    root.pixel_art, root.window_size, root.screens = True, (700, 400), (fw.Rect2i(0, 0, 1366, 768),) * 2
    root.window_changed.emit()
    assert [each.split()[-1] for each in sizes.items] == ["360", "400", "720"] and sizes.selected == 1
    assert driver.scene.get_control("current_screen").item_count == 2


def test_a_replay_starts_with_the_recorded_options_and_leaves_the_players(project, start, tmp_path):
    start().tree.service(fw.Options).set_value("language", "fr")
    tree = project.create_empty_tree()
    tree.service(fw.UserFolder).path = tmp_path / "user"
    with fw.Recorder(tree, tmp_path / "a.rec"):
        project.start(tree)
        fw.Driver(tree).tap("down", "enter")
    start().tree.service(fw.Options).reset()
    assert state(fw.play_recording(tmp_path / "a.rec", project))[:2] == ("fr", True)
    assert state(start().tree) == DEFAULTS


@pytest.mark.window
def test_a_window_opens_at_the_size_that_was_chosen(project, display):
    with display.run(project.folder) as game:
        game.tap("down", "down", "enter", "down", "enter")
        game.wait_until("scene.get_tree().root.window_size.y == 540")
    with display.run(project.folder) as game:
        assert game.geometry()[2:] == (960, 540)
