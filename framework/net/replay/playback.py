"""Feeds a recording to a fresh tree."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from framework.core import UserFolder, Vector2
from framework.input import InputMap
from framework.net.replay.checks import CheckReader
from framework.net.replay.comparison import Comparison
from framework.net.replay.records import SHAPES, WINDOW_SIGNALS, event_from_record, map_from_entries, place_from_record
from framework.net.replay.stream import ReplayError, StreamReader
from framework.net.replay.user_files import restore_user_folder
from framework.scene import SceneTree, TranslationServer
from framework.scene.effect_seeds import EffectSeeds
from framework.scene.translation.locales import standardized
from framework.scene.viewport import Clipboard

_EARLIER_RELEASE = (
    ". An earlier release of the framework made this recording, and the release has changed since:"
    " its physics, AI, coroutines or cameras may be the cause"
)


class DivergenceError(ReplayError, AssertionError):
    """The game did not do what it did when it was recorded."""

    def __init__(self, message: str, tick: int = 0, node: str = "", property: str = "") -> None:
        super().__init__(message)
        self.tick = tick
        """The first checked tick that differs."""
        self.node = node
        """The path of the first node that differs."""
        self.property = property
        """The name of its first property that differs, if it is known. The message has both values."""


class Playback:
    """An opened recording. `play_recording` and `framework replay` are the easy ways to use one."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._reader = StreamReader(path, "recording", SHAPES, ahead=("unchecked", "file", "clock"))
        self._records = iter(self._reader)
        match next(self._records, None):
            case ["game", name, folder, seed, rate] if (
                seed.removeprefix("-").isdecimal() and len(seed) < 100 and 0 < rate <= 1e5
            ):
                self.game: str = name
                """The name of the game that it is from."""
                self.project_folder = (
                    self._reader.path.absolute().parent / folder if folder and "\0" not in folder else None
                )
                """Where that game was, if the recording says."""
                self._seed, self._ticks_per_second = int(seed), rate
            case _:
                raise self._reader.damaged("it has no header")
        self.is_complete = self._reader.is_complete
        """False if a crash or a kill cut it short."""
        self._map_entries: list[Any] = []
        self._clipboard = _RecordedClipboard()
        self._checks = CheckReader()
        self._matched_ticks: dict[int, int] = {}  # by part

    def prepare(self, tree: SceneTree) -> None:
        """Gives an empty tree the recording's seed, size, bindings and saves. Add the game's scene next."""
        from framework.net.replay.version1 import Version1Sums

        if not tree.service(UserFolder).is_temporary:
            raise ValueError("a replay needs a tree with a temporary user folder, or it would overwrite real saves")
        if tree.root.title != self.game:
            raise ReplayError(f'{self._reader.path} is from another game: "{self.game}", not "{tree.root.title}"')
        is_version_1 = tree.service(EffectSeeds).draws_on_game = self._reader.version == 1
        unchecked = {(kind, name) for _, kind, name in self._ahead("unchecked")}
        self._tree, self._comparison = tree, Comparison(tree, unchecked, Version1Sums() if is_version_1 else None)
        tree.seed, tree.ticks_per_second = self._seed, self._ticks_per_second
        tree.root.clipboard = self._clipboard
        try:
            restore_user_folder(tree, self._ahead("file"), self._ahead("clock"))
        except (OSError, ValueError) as error:
            raise self._reader.damaged(error) from None
        self._apply_until("start")

    def next_frame(self) -> float | None:
        """Checks the last frame, queues the next one's input and gives its delta; or None at the end."""
        match self._apply_until("frame"):
            case None:
                return None
            case [_, delta] if 0 <= delta < inf:
                return float(delta)
        raise self._reader.damaged("a frame has no valid length")

    def play(self) -> None:
        """Runs all the remaining frames, as fast as they go."""
        while (delta := self.next_frame()) is not None:
            self._tree.step(delta)

    def _ahead(self, kind: str) -> list[list[Any]]:
        return [record for record in self._reader.ahead if record[0] == kind]

    def _apply_until(self, wanted: str) -> list[Any] | None:
        for record in self._records:
            if record[0] == wanted:
                return record
            try:
                action = self._decode(record)
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise self._reader.damaged(error) from None
            action()  # outside the try, so that an error in the game keeps its traceback
        return None

    def _decode(self, record: list[Any]) -> Callable[[], object]:
        tree = self._tree
        match record:
            case ["event", name, properties]:
                tree.input.parse_input_event(event_from_record(name, properties))
            case ["size", width, height] if 0 <= width < inf and 0 <= height < inf:
                return partial(tree.root._fw_resize, Vector2(width, height))
            case ["window", place, has_touchscreen]:
                tree.root._fw_has_touchscreen = has_touchscreen
                return partial(tree.root._fw_report, place_from_record(place))
            case ["signal", name] if name in WINDOW_SIGNALS:
                return partial(tree.root._fw_announce, name)
            case ["layout", keys, labels]:
                return partial(tree.input.set_keyboard_layout, dict(zip(keys, map(str, labels), strict=True)))
            case ["clipboard", text]:
                self._clipboard.readings.append(text)
            case ["map_entry", *entry]:
                self._map_entries.append(entry)
            case ["map"]:
                return partial(tree.input_map.copy_from, self._take_map())
            case ["defaults"]:
                tree.input_map.defaults = self._take_map()
            case ["available"]:
                tree.input.set_available()
            case ["locale" | "system_locale" as name, locale]:
                return partial(tree.service(TranslationServer).set, name, standardized(locale))
            case ["unchecked" | "file" | "clock", *_]:
                pass  # they were read ahead
            case ["values", tick, part, data] if part >= 0 and self._reader.version > 1:
                self._checks.read_values(part, data)
                return partial(self._compare, tick, part)
            case ["checksums", tick, part, paths, sums] if part >= 0 and self._reader.version == 1:
                self._checks.read_sums(part, paths, sums)
                return partial(self._compare, tick, part)
            case _:
                raise ValueError(f"a {record[0]} record is invalid or out of place")
        return lambda: None

    def _take_map(self) -> InputMap:
        entries, self._map_entries = self._map_entries, []
        return map_from_entries(entries)

    def _compare(self, tick: int, part: int) -> None:
        if difference := self._comparison.first_difference(part, self._checks.parts[part]):
            (node, fault, name), matched = difference, self._matched_ticks.get(part, 0)
            raise divergence(self, f"{node} {fault} (tick {matched} still matched)", tick, node, name)
        self._matched_ticks[part] = tick


def divergence(playback: Playback, fault: str, tick: int, node: str = "", property: str = "") -> DivergenceError:
    """The error for a replay that has parted from its recording."""
    origin = _EARLIER_RELEASE if playback._reader.version == 1 else ""
    return DivergenceError(f"the replay diverges at tick {tick}: {fault}{origin}", tick, node, property)


class _RecordedClipboard(Clipboard):
    def __init__(self) -> None:
        self.readings: deque[str] = deque()

    @property
    def text(self) -> str:
        return self.readings.popleft() if self.readings else ""

    @text.setter
    def text(self, text: str) -> None:
        """A replay leaves the real clipboard alone."""
