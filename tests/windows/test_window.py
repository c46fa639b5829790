"""A real window. Each test is a generator that runs inside the game, and yields to let a frame go by."""

import ctypes
import functools
import inspect
import threading
import time
from ctypes.wintypes import HWND, LPARAM, RECT, WPARAM

import pytest
from PIL import Image

import framework as fw
from framework import Key, KeyLocation
from framework.platform.runner import Runner
from tests.support.display import PATIENCE

pytestmark = pytest.mark.window

user32 = ctypes.WinDLL("user32")
KEYDOWN, KEYUP, CHAR, SYSCOMMAND, INPUT = 0x100, 0x101, 0x102, 0x112, 0xFF
MAXIMISED, MINIMISED, RESTORED = 3, 6, 9
GET_ICON, COMPOSITION, EXTENDED_STYLE, TOPMOST = 0x7F, 0x10F, -20, 8
EXTENDED = 0x100


class Game(fw.Node):
    def __init__(self, runner):
        super().__init__()
        self.runner, self.root, self.keys, self.moves, self.notes = runner, runner.tree.root, [], [], []
        self.root.focus_exited.connect(lambda: self.notes.append("focus_exited"))

    def _input(self, event):
        if isinstance(event, fw.InputEventKey) and event.pressed:
            self.keys.append(event)
        elif isinstance(event, fw.InputEventMouseMotion):
            self.moves.append(event.screen_relative)

    @property
    def native(self):
        return self.runner.window.native

    @property
    def handle(self):
        return HWND(self.native._hwnd)

    def place(self):
        user32.GetWindowRect(self.handle, ctypes.byref(rect := RECT()))
        return rect.left, rect.top, *self.native.get_size(), bool(user32.IsZoomed(self.handle))

    def post(self, message, first=0, code=0):
        user32.PostMessageW(self.handle, message, WPARAM(first), LPARAM(code << 16))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            yield


def in_a_game(script):
    @functools.wraps(script)
    def test(**arguments):
        runner = Runner(fw.SceneTree(size=(400, 300)))
        game = Game(runner)

        def steps():
            yield from game.until(lambda: game.native.has_focus and runner.frames > 3)
            game.notes.clear()
            yield from script(game, **arguments)
            runner.tree.quit(5)

        runner.stepped.connect(lambda _, steps=steps(): next(steps, None))  # noqa: B008
        assert runner.run(lambda tree: tree.root.add_child(game)) == 5

    test.__signature__ = inspect.signature(functools.partial(script, None))
    del test.__wrapped__
    return test


@pytest.mark.parametrize("is_maximised", [False, True])
@in_a_game
def test_fullscreen_keeps_the_focus_held_keys_size_and_place(game, is_maximised):
    user32.SetWindowPos(game.handle, None, 120, 90, 520, 410, 0)
    normal = game.place()
    user32.ShowWindow(game.handle, MAXIMISED if is_maximised else RESTORED)
    game.post(KEYDOWN, ord("D"), 0x20)
    yield
    before, screen = game.place(), (0, 0, user32.GetSystemMetrics(0), user32.GetSystemMetrics(1), False)
    for is_full in (True, False, True, False):
        game.root.fullscreen = is_full
        yield
        yield from game.until(lambda is_full=is_full: game.place() == (screen if is_full else before))
        assert game.input.is_physical_key_pressed(Key.D) and game.notes == []
    user32.ShowWindow(game.handle, RESTORED)
    yield from game.until(lambda: game.place() == normal)


@in_a_game
def test_fullscreen_waits_for_a_minimised_window(game):
    before = game.place()
    user32.ShowWindow(game.handle, MINIMISED)
    game.root.fullscreen = True
    yield
    user32.ShowWindow(game.handle, RESTORED)
    yield from game.until(lambda: game.native.width == user32.GetSystemMetrics(0))
    game.root.fullscreen = False
    yield from game.until(lambda: game.place() == before)


@in_a_game
def test_its_size_place_mode_and_style(game):
    root = game.root
    root.window_size, root.position = (520, 410), (120, 90)

    def is_in_place():
        return (*game.native.get_location(), *game.native.get_size()) == (120, 90, 520, 410)

    yield from game.until(is_in_place)
    for mode, is_so in ((fw.WindowMode.MAXIMIZED, user32.IsZoomed), (fw.WindowMode.MINIMIZED, user32.IsIconic)):
        root.mode = mode
        yield from game.until(functools.partial(is_so, game.handle))
    root.mode, root.borderless, root.always_on_top = fw.WindowMode.WINDOWED, True, True
    yield from game.until(lambda: game.place() == (120, 90, 520, 410, False))
    assert user32.GetWindowLongW(game.handle, EXTENDED_STYLE) & TOPMOST and is_in_place()
    user32.SetWindowPos(game.handle, None, 30, 40, 300, 200, 0)
    yield from game.until(lambda: (root.position, root.window_size) == ((30, 40), (300, 200)))
    assert root.screens[0].size == (user32.GetSystemMetrics(0), user32.GetSystemMetrics(1))


@in_a_game
def test_its_icon_and_cursor(game):
    game.root.icon = picture = fw.Texture2D(Image.new("RGBA", (32, 32), "red"))
    game.input.set_custom_mouse_cursor(picture, fw.CursorShape.ARROW, (3, 4))
    yield
    details = (ctypes.c_uint * 8)()  # an ICONINFO
    assert user32.GetIconInfo(HWND(game.native._mouse_cursor.cursor), details) and details[:3] == [False, 3, 4]
    assert user32.SendMessageW(game.handle, GET_ICON, 1, 0)


@in_a_game
def test_an_input_methods_text_is_composed_and_then_typed_once(game, monkeypatch):
    """Wine has no input method of its own, so the test answers in its stead."""
    field, seen = game.root.add_child(fw.LineEdit()), []
    field.gui_input.connect(lambda event: isinstance(event, fw.InputEventComposition) and seen.append(event))
    field.grab_focus()
    yield
    parts = {0x8: "𠮷だ".encode("utf-16-le"), 0x10: bytes([0, 0, 1]), 0x800: "𠮷田".encode("utf-16-le")}
    monkeypatch.setattr("framework.platform.native.win32_input_method._read", lambda _, part: parts[part])
    for part in (0x8, 0x800):
        user32.SendMessageW(game.handle, COMPOSITION, 0, part)
        yield
    assert [(each.text, each.caret, each.selection_length) for each in seen] == [("𠮷だ", 1, 1), ("", 0, 0)]
    assert field.text == "𠮷田"


@in_a_game
def test_keys_with_no_scancode(game):
    left, right, either = KeyLocation.LEFT, KeyLocation.RIGHT, KeyLocation.UNSPECIFIED
    keys = {
        (ord("W"), 0): (Key.W, either),
        (0x25, 0): (Key.LEFT, either),
        (0x2E, EXTENDED): (Key.DELETE, either),
        (0x64, 0): (Key.KP_4, either),
        (0x6F, 0): (Key.KP_DIVIDE, either),
        (0x0D, EXTENDED): (Key.KP_ENTER, either),
        (0x90, 0): (Key.NUMLOCK, either),
        (0xB3, 0): (Key.MEDIAPLAY, either),
        (0x10, 0): (Key.SHIFT, left),
        (0x11, EXTENDED): (Key.CTRL, right),
    }
    for virtual_key, code in keys:
        game.post(KEYDOWN, virtual_key, code)
        game.post(KEYUP, virtual_key, code)
    yield
    assert [(each.physical_keycode, each.location) for each in game.keys if each.keycode] == list(keys.values())
    assert not game.input.is_anything_pressed()


@pytest.mark.parametrize("shift", [0, 0x2A])
@in_a_game
def test_a_shortcut_from_an_on_screen_keyboard(game, shift):
    for virtual_key, code, is_up in ((0x10, shift, 0), (0x27, 0, 0), (0x27, 0, 2), (0x10, shift, 2)):
        user32.keybd_event(virtual_key, code, is_up, None)
    yield from game.until(lambda: len(game.keys) > 1 and not game.input.is_anything_pressed())
    assert [(each.keycode, each.shift_pressed) for each in game.keys] == [(Key.SHIFT, True), (Key.RIGHT, True)]


@in_a_game
def test_text_from_an_emoji_picker_or_an_input_method(game):
    field = game.add_child(fw.LineEdit(text="a"))
    field.grab_focus()
    game.post(KEYDOWN, 0x23, 0x14F)  # End, still held
    for unit in (0xD83C, 0xDFAE, ord("ж")):
        game.post(CHAR, unit)
    game.post(KEYDOWN, 0xE5, 0x0E)  # a Backspace that the input method has taken
    yield
    assert field.text == "a🎮ж"


@in_a_game
def test_the_clipboard_carries_emoji_and_waits_for_other_programs(game):
    for text in ("🎮", "héllo 👩‍👩‍👧 ж\nline", "🎮" * 5000, ""):
        game.root.clipboard.text = text
        assert game.root.clipboard.text == text

    def hold():
        user32.OpenClipboard(None)
        is_held.set()
        time.sleep(0.01)
        user32.CloseClipboard()

    is_held = threading.Event()
    threading.Thread(target=hold).start()
    is_held.wait()
    game.root.clipboard.text = "late"
    yield
    assert game.root.clipboard.text == "late"


@in_a_game
def test_a_captured_mouse_moves_by_pixels_over_a_remote_desktop(game, monkeypatch):
    game.input.mouse_mode = fw.MouseMode.CAPTURED
    yield
    user32.mouse_event(1, 3, -2, 0, None)  # an ordinary mouse, too slow to be accelerated
    yield from game.until(lambda: (3, -2) in game.moves)

    def read(_, __, raw, *___):
        mouse = raw._obj.data.mouse
        mouse.usFlags, (mouse.lLastX, mouse.lLastY) = 1, next(places)

    places = iter([(0xFFFF, 0), (0, 0xFFFF)])  # from the screen's top right to its bottom left
    monkeypatch.setattr("framework.platform.native.win32._user32.GetRawInputData", read)
    for _ in range(2):
        user32.SendMessageW(game.handle, INPUT, None, None)
    monkeypatch.undo()
    yield
    assert game.moves[-1] == (-user32.GetSystemMetrics(0), user32.GetSystemMetrics(1))


def drag(game):
    game.post(SYSCOMMAND, 0xF010)  # Move, from the window's menu
    yield from game.until(lambda: game.native._moving)
    began = game.runner.frames
    yield from game.until(lambda: game.runner.frames > began + 3)
    game.post(KEYDOWN, 0x1B, 1)


@in_a_game
def test_frames_go_on_during_a_drag(game):
    yield from drag(game)
    yield from game.until(lambda: not game.native._moving)


@pytest.mark.parametrize("kind", [LookupError, SystemExit])
def test_a_failure_during_a_drag_ends_the_run(kind):
    @in_a_game
    def fail(game):
        yield from drag(game)
        raise kind("in a drag")

    with pytest.raises(kind, match="in a drag"):
        fail()
