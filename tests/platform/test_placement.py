"""The root and a real window keep each other up to date, on a desktop that takes its time."""

import pytest

import framework as fw
from framework import Rect2i, WindowMode
from framework.platform.placement import PATIENCE_SECONDS, Placement


class Desktop:
    """Two screens at twice the usual density. It carries out one request in each quarter of a second."""

    def __init__(self, root):
        self.root, self.now, self.requests, self.reports = root, 0.0, [], 0
        self.monitors = [Rect2i(0, 0, 2000, 1000), Rect2i(2000, 0, 4000, 2000)]
        self.usual, self.states, self.style = Rect2i(100, 100, 800, 600), set(), None
        self.placement = Placement(root, self, lambda: self.now)

    def run(self, seconds=1.5):
        for frame in range(round(seconds * 60)):
            self.now += 1 / 60
            if self.requests and frame % 15 == 14:
                self.requests.pop(0)()
            if (place := self.placement.poll()) is not None:
                self.reports += 1
                self.root._fw_report(place)
            self.placement.obey()

    def density(self):
        return 2

    def screens(self):
        return self.monitors

    def rect(self):
        return next(each for each in self.monitors if each.intersects(self.usual)) if self.states else self.usual

    def mode(self):
        order = WindowMode.MINIMIZED, WindowMode.FULLSCREEN, WindowMode.MAXIMIZED
        return next((each for each in order if each in self.states), WindowMode.WINDOWED)

    def move(self, position):
        self.requests.append(lambda: setattr(self, "usual", Rect2i(position, self.usual.size)))

    def resize(self, size):
        self.requests.append(lambda: setattr(self, "usual", Rect2i(self.usual.position, size)))

    def restyle(self, style):
        self.style = style

    def _set(self, state, is_on):
        if is_on or state in self.states or self.requests:
            self.requests.append(lambda: (self.states.add if is_on else self.states.discard)(state))

    def set_minimized(self, minimized):
        self._set(WindowMode.MINIMIZED, minimized)

    def set_maximized(self, maximized):
        self._set(WindowMode.MAXIMIZED, maximized)

    def set_fullscreen(self, fill):
        self._set(WindowMode.FULLSCREEN, fill)


@pytest.fixture
def desktop():
    desktop = Desktop(fw.SceneTree(size=(400, 300)).root)
    desktop.run(0.5)
    return desktop


def test_the_root_learns_what_the_player_does_and_keeps_the_ordinary_size(desktop):
    root = desktop.root
    assert (root.position, root.screens[1], desktop.reports) == ((50, 50), Rect2i(1000, 0, 2000, 1000), 1)
    desktop.usual = Rect2i(2200, 200, 1000, 500)
    desktop.run()
    desktop.states.add(WindowMode.MAXIMIZED)
    desktop.run()
    assert (root.mode, root.window_size, root.position) == (WindowMode.MAXIMIZED, (500, 250), (1100, 100))
    assert (root.current_screen, desktop.reports, desktop.requests) == (1, 3, [])


@pytest.mark.parametrize("start", WindowMode)
@pytest.mark.parametrize("end", WindowMode)
@pytest.mark.parametrize("pause", [0.02, 1.5])
def test_any_mode_leads_to_any_other_and_the_root_never_says_otherwise(desktop, start, end, pause):
    desktop.root.mode = start
    desktop.run(pause)
    desktop.root.mode, modes = end, []
    desktop.root.window_changed.connect(lambda: modes.append(desktop.root.mode))
    desktop.run(3)
    assert desktop.mode() is min(end, WindowMode.FULLSCREEN) and {*modes, desktop.root.mode} == {end}


def test_a_size_chosen_in_fullscreen_is_for_afterwards(desktop):
    root = desktop.root
    root.fullscreen = True
    desktop.run()
    root.window_size = 600, 400
    desktop.run(2 * PATIENCE_SECONDS)
    assert root.window_size == (600, 400) and desktop.usual.size == (800, 600)
    root.fullscreen = False
    desktop.run(3)
    assert desktop.rect() == Rect2i(100, 100, 1200, 800) and root.window_size == (600, 400)


def test_a_fullscreen_window_moves_to_another_screen(desktop):
    root = desktop.root
    root.fullscreen = True
    desktop.run()
    root.current_screen = 1
    desktop.run(3)
    assert (desktop.rect(), root.fullscreen, root.position) == (desktop.monitors[1], True, (1800, 350))


def test_what_was_saved_for_a_monitor_that_is_gone_leaves_the_window_in_sight(desktop):
    root = desktop.root
    root.current_screen, root.position = 5, (9000, 0)
    desktop.run()
    assert (root.current_screen, desktop.usual.position) == (0, (600, 200))


def test_a_request_that_the_desktop_ignores_is_taken_back(desktop):
    desktop.root.mode, desktop.root.window_size = WindowMode.MAXIMIZED, (10, 10)
    desktop.placement.obey()
    desktop.requests.clear()
    desktop.run(PATIENCE_SECONDS + 0.5)
    assert (desktop.root.mode, desktop.root.window_size) == (WindowMode.WINDOWED, (400, 300))


def test_the_size_stays_within_its_limits(desktop):
    desktop.root.min_size, desktop.root.max_size = (500, 100), (0, 200)
    desktop.run()
    assert (desktop.usual.size, desktop.style.least, desktop.style.most.y) == ((1000, 400), (1000, 200), 400)


def test_a_recording_holds_what_the_window_reported(desktop, tmp_path):
    tree = desktop.root.get_tree()
    with fw.Recorder(tree, tmp_path / "a.rec"):
        tree.step()
        desktop.states.add(WindowMode.MAXIMIZED)
        desktop.run()
        tree.step()
    replayed, playback = fw.SceneTree(), fw.Playback(tmp_path / "a.rec")
    playback.prepare(replayed)
    assert (replayed.root.mode, replayed.root.screens) == (WindowMode.WINDOWED, desktop.root.screens)
    playback.play()
    assert replayed.root.mode is WindowMode.MAXIMIZED
