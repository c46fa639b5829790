"""The root as plain data, with no real window."""

from math import nan

import pytest

import framework as fw


def test_fullscreen_is_a_view_of_the_mode():
    root = fw.SceneTree().root
    root.mode = fw.WindowMode.MAXIMIZED
    root.fullscreen = False
    assert root.mode is fw.WindowMode.MAXIMIZED
    root.fullscreen = True
    assert root.mode is fw.WindowMode.FULLSCREEN
    root.mode = 4
    assert root.fullscreen and root.has_focus()


def test_the_size_that_a_game_is_designed_for_is_apart_from_the_windows():
    root, sizes = fw.SceneTree(size=(320, 180)).root, []
    root.size_changed.connect(lambda: sizes.append(root.size))
    assert root.window_size == root.content_scale_size == (320, 180)
    root.window_size = 1280, 720
    root.content_scale_size = 640, 360
    assert sizes == [(640, 360)] and root.window_size == fw.Vector2i(1280, 720)
    root.size = 400, 300
    assert root.content_scale_size == (400, 300)


def test_it_moves_to_the_middle_of_its_screen():
    root = fw.SceneTree().root
    root.screens += (fw.Rect2i(1920, 0, 1000, 500),)
    root.move_to_center()
    assert root.position == (560, 240)
    root.current_screen = 1
    root.move_to_center()
    assert root.position == (2020, 0)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, (nan, 1)) for name in ("window_size", "position", "min_size", "content_scale_size")),
        *((name, (-1, 100)) for name in ("window_size", "max_size", "content_scale_size")),
        ("window_size", (100_000, 100)),
        ("content_scale_factor", 0),
        ("mode", 5),
    ],
)
def test_a_bad_value_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        setattr(fw.SceneTree().root, name, value)


def test_it_starts_as_the_project_says(tmp_path):
    window = "{size: [320, 180], window_size: [960, 540], stretch: viewport, aspect: expand, scale_mode: integer}"
    (tmp_path / "project.yaml").write_text(f"window: {window}\n")
    root = fw.Driver(tmp_path).tree.root
    assert (root.size, root.window_size, root.unresizable) == ((320, 180), (960, 540), False)
    assert root.content_scale_mode is fw.ContentScaleMode.VIEWPORT
    assert root.content_scale_aspect is fw.ContentScaleAspect.EXPAND
    assert root.content_scale_stretch is fw.ContentScaleStretch.INTEGER
