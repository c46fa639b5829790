"""A real window that the game changes as it runs."""

from ctypes import CDLL, POINTER, Structure, c_short, c_ulong, c_ushort, c_void_p
from math import prod

import pytest
from PIL import Image

import framework as fw
from tests.support.backends import require_programs
from tests.support.display import SCREEN, wait_for
from tests.support.lab import LAB

pytestmark = pytest.mark.window


class CursorImage(Structure):
    _fields_ = (("place", c_short * 2), ("size", c_ushort * 2), ("hotspot", c_ushort * 2), ("serial", c_ulong))
    _fields_ += (("pixels", POINTER(c_ulong)),)


def cursor_of(display):
    """The size, hotspot and pixels of the cursor that the X server is showing."""
    xlib, fixes = CDLL("libX11.so.6"), CDLL("libXfixes.so.3")
    xlib.XOpenDisplay.restype, fixes.XFixesGetCursorImage.restype = c_void_p, POINTER(CursorImage)
    connection = c_void_p(xlib.XOpenDisplay(display.name.encode()))
    cursor = fixes.XFixesGetCursorImage(connection).contents
    xlib.XCloseDisplay(connection)
    return (
        tuple(cursor.size),
        tuple(cursor.hotspot),
        tuple(each & 0xFFFF_FFFF for each in cursor.pixels[: prod(cursor.size)]),
    )


def test_its_size_place_mode_and_style(display):
    require_programs("xprop")
    with display.run(LAB) as game:

        def has(name, word):
            return wait_for(lambda: word in display.call("xprop", "-id", game.window, name), word)

        game.eval("tree.root.window_size, tree.root.position = (600, 500), (120, 90)")
        wait_for(lambda: game.geometry() == (120, 90, 600, 500), "the move")
        for mode, state in (("MAXIMIZED", "MAXIMIZED_VERT"), ("FULLSCREEN", "FULLSCREEN"), ("MINIMIZED", "HIDDEN")):
            game.eval(f"tree.root.mode = fw.WindowMode.{mode}")
            has("_NET_WM_STATE", state)
        game.eval("tree.root.mode = fw.WindowMode.WINDOWED")
        wait_for(lambda: game.geometry() == (120, 90, 600, 500), "the way back")
        game.wait_until("tree.root.has_focus()")
        game.resize(520, 410)
        game.wait_until("tree.root.window_size == (520, 410)")
        game.eval("tree.root.borderless = tree.root.always_on_top = tree.root.unresizable = True")
        assert has("_NET_FRAME_EXTENTS", "0, 0, 0, 0") and has("_NET_WM_STATE", "ABOVE")
        game.eval("tree.root.window_size = 640, 300")
        game.wait_until("runner.window.native.size == (640, 300)")
        assert has("WM_NORMAL_HINTS", "maximum size: 640 by 300")

        changes = {
            "content_scale_aspect = fw.ContentScaleAspect.EXPAND": (640, 300),
            "content_scale_size = (200, 150)": (320, 150),
            "content_scale_factor = 2": (160, 75),
            "content_scale_mode = fw.ContentScaleMode.DISABLED": (320, 150),
            "size = (100, 100)": (100, 100),
        }
        for change, size in changes.items():
            game.eval(f"tree.root.{change}")
            game.wait_frames()
            game.wait_until(f"tree.root.size == {size}")
        assert game.geometry()[2:] == (200, 200)


def test_it_moves_to_another_monitor(display):
    require_programs("xrandr")
    with display.run(LAB) as game:
        assert game.eval("tree.root.screens") == (fw.Rect2i(0, 0, *SCREEN),)
        try:
            display.call("xrandr", "--setmonitor", "left", "920/1x1200/1+0+0", "screen")
            display.call("xrandr", "--setmonitor", "right", "1000/1x1200/1+920+0", "none")
            game.wait_until("len(tree.root.screens) == 2")
            game.eval("tree.root.current_screen = 0")
            game.eval("tree.root.current_screen = 1; tree.root.move_to_center()")
            wait_for(lambda: game.geometry() == (1220, 450, 400, 300), "the move")
            game.eval("tree.root.current_screen = 0")
            wait_for(lambda: game.geometry() == (260, 450, 400, 300), "the move back")
        finally:
            display.call("xrandr", "--delmonitor", "left", "--delmonitor", "right")


def test_its_icon_and_cursors(display, tmp_path):
    require_programs("xprop")
    picture = Image.new("RGBA", (24, 20), (0, 0, 255, 255))
    picture.putpixel((0, 0), (255, 0, 0, 128))
    picture.save(tmp_path / "sword.png")
    (tmp_path / "project.yaml").write_text("window: {icon: sword.png, cursor: sword.png, cursor_hotspot: [3, 4]}")
    with display.run(tmp_path) as game:
        icon = display.call("xprop", "-id", game.window, "-notype", "32c", "_NET_WM_ICON")
        assert icon.startswith(f"_NET_WM_ICON = 24, 20, {0x80FF0000}, {0xFF0000FF}")
        game.move_mouse(300, 300)
        assert cursor_of(display) == ((24, 20), (3, 4), (0x80800000, *[0xFF0000FF] * 479))
        game.eval("tree.root.add_child(fw.Control(name='Over', size=(500, 500), mouse_filter=0))")
        game.move_mouse(310, 300)
        seen = {cursor_of(display)}
        for shape in ("IBEAM", "FORBIDDEN", "POINTING_HAND"):
            game.eval(f"tree.root.get_node('Over').mouse_default_cursor_shape = fw.CursorShape.{shape}")
            game.wait_frames()
            seen.add(cursor_of(display))
        assert len(seen) == 4
        game.eval("[runner.window.native.system_cursor(each) for each in fw.CursorShape] and None")
        game.eval("input.set_custom_mouse_cursor(None); tree.root.get_node('Over').free()")
        game.wait_frames()
        assert cursor_of(display) not in seen
