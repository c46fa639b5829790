"""Our macOS and Windows windows, on pyglet's real source for those systems, over a mocked system.

Each scenario changes what is imported, so it needs a process of its own: `python foreign.py SCENARIO`.
"""

import ctypes
import importlib
import signal
import sys
import time
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock, patch

import framework as fw
from framework.platform.context import pyglet
from framework.platform.placement import Placement
from framework.platform.runner import Runner
from framework.scene.window_settings import WindowSettings

# isort: split
import pyglet.app
import pyglet.window

SCENARIOS = {}


def scenario(function):
    SCENARIOS[function.__name__] = function


def open_window(system, **settings):
    module = importlib.import_module(f"framework.platform.native.{system}")
    module.SystemWindow.read_layout = lambda self: {}
    display = MagicMock()
    screen = display.get_default_screen.return_value = MagicMock(x=0, y=0, width=1440, height=900)
    screen.get_dpi.return_value = 96
    screen.get_best_config().create_context().config = SimpleNamespace()
    runner = Runner(fw.SceneTree(size=(640, 360)), WindowSettings(**settings))
    return module.SystemWindow(display, runner.tree.root, runner.settings)


class Mac:
    RESIZABLE, FULLSCREEN = 8, 1 << 14

    def __init__(self, **settings):
        self.methods, self.classes = {}, {}
        self.cocoapy = cocoapy = MagicMock(
            NSRectEncoding=b"", NSSizeEncoding=b"", NSRangeEncoding=b"", NSUIntegerEncoding=b"", appkit=None
        )
        cocoapy.PyObjectEncoding, cocoapy.NSResizableWindowMask, cocoapy.cocoapy = b"", self.RESIZABLE, cocoapy
        cocoapy.NSTitledWindowMask, cocoapy.NSClosableWindowMask, cocoapy.NSMiniaturizableWindowMask = 1, 2, 4
        cocoapy.ObjCSubclass = lambda _, name: SimpleNamespace(method=lambda _: lambda f: self._add_method(name, f))
        cocoapy.ObjCClass = lambda name: self.classes.setdefault(name, MagicMock(name=name))
        cocoapy.quartz.CGAssociateMouseAndMouseCursorPosition = lambda moves: setattr(self, "cursor_moves", moves)
        for name in ("", ".cocoapy", ".quartzkey"):
            sys.modules[f"pyglet.libs.darwin{name}"] = pyglet.libs.darwin = cocoapy
        self.application = cocoapy.ObjCClass("NSApplication").sharedApplication()
        self.application.isRunning.return_value = False
        self.application.nextEventMatchingMask_untilDate_inMode_dequeue_.return_value = None
        cocoapy.ObjCClass("PygletWindow").alloc().initWithContentRect_styleMask_backing_defer_ = self._make_window
        with patch.multiple(ctypes, c_void_p=MagicMock(), CDLL=MagicMock()):
            pyglet.window.Window = importlib.import_module("pyglet.window.cocoa").CocoaWindow
            pyglet.window.Window.__del__ = lambda self: None
            importlib.import_module("framework.platform.native.cocoa")
        self.windows_made, self.is_animating = 0, False
        self.window = window = open_window("cocoa", **settings)
        window._delegate._window, window._delegate.did_pause_exclusive_mouse = window, False
        window._nsview.inLiveResize.return_value = False

    def _add_method(self, class_name, function):
        self.methods[class_name, function.__name__] = function
        return function

    def _make_window(self, _, style, *__):
        def toggle(_):
            if not self.is_animating:
                self.style ^= self.FULLSCREEN

        self.style, self.windows_made = style, self.windows_made + 1
        window = MagicMock(styleMask=lambda: self.style, toggleFullScreen_=toggle)
        window.setStyleMask_ = lambda style: setattr(self, "style", style)
        window.backingScaleFactor.return_value = 2.0
        return window

    def tell_delegate(self, name):
        self.methods["PygletDelegate", name](self.window._delegate, None)

    def press_event(self):
        event = self.application.currentEvent()
        event.timestamp.return_value, event.modifierFlags.return_value, event.isARepeat.return_value = 0.0, 0, False
        for name in ("AlphaShift", "Shift", "Control", "Alternate", "Command", "Function"):
            setattr(self.cocoapy, f"NS{name}KeyMask", 1)
        return event

    def frame(self, mouse_mode):
        self.window.pointer.set_mode(mouse_mode if self.window.has_focus else fw.MouseMode.VISIBLE)

    def use_cocoas_own_loop(self):
        """As pyglet does on an M1. Cocoa calls the timer through ctypes, which drops exceptions."""
        from pyglet.app import cocoa

        pyglet.app.event_loop = cocoa.CocoaAlternateEventLoop()
        loop = pyglet.app.platform_event_loop = cocoa.CocoaPlatformEventLoop()
        self.on_timer = loop.nsapp_step

        def run():
            while not self.application.stop_.called:
                ctypes.CFUNCTYPE(None)(self.on_timer)()

        self.application.run = run


@scenario
def macos_frees_the_cursor_for_a_pause_menu_after_cmd_tab():
    mac = Mac()
    for frames_away, wanted in ((1, fw.MouseMode.VISIBLE), (1, fw.MouseMode.CAPTURED), (0, fw.MouseMode.CAPTURED)):
        mac.frame(fw.MouseMode.CAPTURED)
        mac.tell_delegate("windowDidResignKey_")
        for _ in range(frames_away):
            mac.frame(wanted)
        assert mac.cursor_moves
        mac.tell_delegate("windowDidBecomeKey_")
        mac.frame(wanted)
        assert mac.cursor_moves == (wanted is fw.MouseMode.VISIBLE)
        mac.window._nswindow.setMovable_.assert_called_with(True)


@scenario
def macos_fills_the_screen_with_the_same_window_and_waits_for_the_animation():
    mac, now = Mac(resizable=False), 100.0
    usual = mac.style
    with patch.object(time, "monotonic", lambda: now):
        mac.window.fill_screen(True)
        assert mac.style == usual | mac.FULLSCREEN | mac.RESIZABLE
        mac.is_animating = True
        mac.window.fill_screen(False)
        for _ in range(4):
            now += 1
            mac.window.drain()
            mac.is_animating = False
    assert (mac.style, mac.windows_made, mac.window.focus_changes) == (usual, 1, [])


@scenario
def macos_leaves_signals_to_us():
    heard = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: heard.append(number))
    mac = Mac()
    mac.use_cocoas_own_loop()
    signal.raise_signal(signal.SIGINT)
    signal.raise_signal(signal.SIGTERM)
    assert heard == [signal.SIGINT, signal.SIGTERM] and not mac.application.terminate_.called


@scenario
def macos_turns_quit_into_a_close_request():
    mac = Mac()
    assert mac.methods["_AppDelegate", "applicationShouldTerminate_"](None, mac.application) == 0  # "cancel"
    assert mac.window.is_close_requested


@scenario
def macos_polls_for_events_only_where_pyglet_does():
    mac = Mac()
    poll = mac.application.nextEventMatchingMask_untilDate_inMode_dequeue_
    poll.side_effect = ["one", "two", None]
    mac.window.drain()
    assert mac.application.sendEvent_.call_count == 2
    mac.use_cocoas_own_loop()
    mac.window.loop(None for _ in range(5))
    assert poll.call_count == 3


@scenario
def macos_passes_on_what_is_raised_inside_cocoas_loop():
    mac = Mac()

    def fail(kind):
        yield
        raise kind

    def interrupt():
        raise KeyboardInterrupt

    for kind in (LookupError, SystemExit, KeyboardInterrupt):
        mac.application.stop_.reset_mock()
        mac.use_cocoas_own_loop()
        if kind is KeyboardInterrupt:  # between frames
            mac.on_timer = interrupt
        try:
            mac.window.loop(fail(kind))
        except kind:
            continue
        raise AssertionError(f"{kind} was lost")


@scenario
def macos_takes_keys_that_have_no_time():  # as from an on-screen keyboard
    mac = Mac()
    event = mac.press_event()
    for code in (0x0D, 0x0D, 0x7B):
        event.keyCode.return_value = code
        for kind, name in ((mac.cocoapy.NSKeyDown, "on_key_press"), (mac.cocoapy.NSKeyUp, "on_key_release")):
            event.type.return_value = kind
            mac.window.dispatch_event(name, None, 0)
    assert [each.physical_keycode for each in mac.window.events if each.pressed] == [fw.Key.W, fw.Key.W, fw.Key.LEFT]


def cocoa_rect(x, y, width, height):
    return SimpleNamespace(origin=SimpleNamespace(x=x, y=y), size=SimpleNamespace(width=width, height=height))


@scenario
def macos_places_the_window_from_the_top_of_the_main_screen():
    mac, root = Mac(), fw.SceneTree(size=(640, 360)).root
    own, screens = mac.window._nswindow, mac.cocoapy.ObjCClass("NSScreen").screens()
    frames = [cocoa_rect(0, 0, 1440, 900), cocoa_rect(1440, 100, 1920, 1080)]
    screens.count, screens.objectAtIndex_ = frames.__len__, lambda index: MagicMock(frame=lambda: frames[index])
    mac.cocoapy.NSMakeRect, own.frame.return_value = cocoa_rect, cocoa_rect(400, 270, 640, 360)
    own.contentRectForFrameRect_ = own.frameRectForContentRect_ = lambda rect: rect
    own.setFrame_display_ = lambda rect, _: setattr(own.frame, "return_value", rect)
    own.isMiniaturized.return_value = own.isZoomed.return_value = False
    placement = Placement(root, mac.window.frame)
    root._fw_report(placement.poll())
    assert (root.position, root.screens[1]) == ((400, 270), fw.Rect2i(1440, -280, 1920, 1080))
    root.window_size, root.current_screen, root.borderless = (800, 600), 1, True
    placement.obey()
    assert own.frame() == cocoa_rect(2000, 340, 800, 600) and not mac.style & mac.cocoapy.NSTitledWindowMask
    root.mode = fw.WindowMode.MAXIMIZED
    placement.obey()
    own.zoom_.assert_called_once()


@scenario
def macos_gives_marked_text_and_not_the_keys_that_made_it():
    mac = Mac()
    event, mac.cocoapy.cfstring_to_string = mac.press_event(), lambda text: text.characters
    event.type.return_value, event.keyCode.return_value = mac.cocoapy.NSKeyDown, 0x0D
    marked = MagicMock(characters="𠮷だ", isKindOfClass_=lambda _: False)
    mark = mac.methods["PygletTextView", "setMarkedText_selectedRange_replacementRange_"]
    mark(SimpleNamespace(_window=mac.window), marked, SimpleNamespace(location=2, length=1), None)
    mac.window.dispatch_event("on_key_press", None, 0)
    event.keyCode.return_value = 0x24  # Return
    mac.window.dispatch_event("on_text", "田")
    mac.window.dispatch_event("on_key_press", None, 0)
    assert [each.get_properties() for each in mac.window.events] == [
        {"text": "𠮷だ", "caret": 1, "selection_length": 1},
        *({}, {"pressed": True, "unicode": ord("田")}, {}),
    ]


def windows():
    sys.getwindowsversion = lambda: type("Version", (tuple,), {"major": 10, "minor": 0, "build": 0})((10, 0, 0))
    system, package = MagicMock(), ModuleType("pyglet.libs.win32")
    package.__path__, package.__getattr__ = [f"{pyglet.__path__[0]}/libs/win32"], lambda name: getattr(system, name)
    sys.modules["pyglet.libs.win32"], sys.modules["pyglet.display.win32"] = package, MagicMock()
    package.constants = importlib.import_module("pyglet.libs.win32.constants")
    types = sys.modules["pyglet.libs.win32.types"] = package.types = MagicMock(HANDLE=ctypes.c_void_p, MSG=ctypes.c_int)
    types.TIMECAPS = type("TimeCaps", (ctypes.c_int,), {"wPeriodMin": 1, "wPeriodMax": 1})
    system.WNDCLASS = system.RAWINPUTDEVICE = type("Structure", (ctypes.c_int,), {"__init__": lambda *_: None})
    system._user32.CreateWindowExW.return_value = system._kernel32.GetCurrentThreadId.return_value = 1
    ctypes.windll, ctypes.WinDLL = MagicMock(), lambda name: getattr(system, f"_{name}")
    pyglet.compat_platform = "win32"
    pyglet.window.Window = importlib.import_module("pyglet.window.win32").Win32Window
    pyglet.window.Window.__del__ = lambda self: None
    pyglet.app.platform_event_loop = importlib.import_module("pyglet.app.win32").Win32EventLoop()
    return open_window("win32"), system._user32, package.constants


@scenario
def windows_serves_the_window_and_every_pad_while_directinput_sticks_move():
    window, user32, constants = windows()
    read, queue = set(), []
    for pad in range(3):
        pyglet.app.platform_event_loop.add_wait_object(100 + pad, lambda pad=pad: read.add(pad))
    procedure = window._get_window_proc(window._event_handlers)
    user32.MsgWaitForMultipleObjects = lambda *_: 0  # of all that are ready, it names the first
    user32.PeekMessageW = lambda *_: bool(queue)
    user32.DispatchMessageW = lambda _: procedure(1, *queue.pop(0))

    def frames():
        for _ in range(5):
            queue.append((constants.WM_CLOSE, 0, 0))
            read.clear()
            window.is_close_requested = False
            yield
            assert window.is_close_requested and read == {0, 1, 2}

    window.loop(frames())


if __name__ == "__main__":
    SCENARIOS[sys.argv[1]]()
