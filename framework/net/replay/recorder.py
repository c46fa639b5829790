"""Writes down all that reaches a tree from outside."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any, Self

from framework.core import Signal, globalize_path
from framework.core.terminal import get_logger
from framework.input import InputEvent, InputMap
from framework.net.replay.bookkeeping import Bookkeeping
from framework.net.replay.checks import CheckWriter
from framework.net.replay.output import RecordingFile
from framework.net.replay.records import WINDOW_SIGNALS, event_to_record, map_to_entries, place_to_record
from framework.net.replay.secrets import SecretFilter
from framework.net.replay.stream import MAX_FILE_BYTES, StreamWriter
from framework.net.replay.user_files import UserFileWatcher
from framework.scene import SceneTree, TranslationServer
from framework.scene.viewport import Clipboard


class Recorder:
    """Records a tree from before its first frame until `close()`, or the end of a `with` block.

    Each frame is written as it ends, so a crash or a kill leaves a file that plays up to there.
    An older file is replaced once the first frame has ended. Raises OSError if another game is recording to it.
    What the game's own code injects is left out, since a replay runs that code again.
    """

    def __init__(
        self,
        tree: SceneTree,
        path: str | os.PathLike[str],
        project_folder: str | os.PathLike[str] | None = None,
        checksum_ticks: int = 30,
    ) -> None:
        if tree.frames:
            raise ValueError("a recording must begin before the tree's first frame")
        self._tree, self._checksum_ticks = tree, max(checksum_ticks, 1)
        path = globalize_path(path)
        self._path, self._file = path, RecordingFile(path)
        self.is_recording = True
        """False once it has been closed, or has stopped at the size limit or a full disk."""
        self._stream = StreamWriter("recording")
        self._secrets = SecretFilter(tree)
        self._notes: list[tuple[InputEvent | None, tuple[Any, ...]]] = []
        self._checks, self._bookkeeping = CheckWriter(tree), tree.service(Bookkeeping)
        self._bookkeeping.is_recorded, self._unchecked = True, 0
        self._round_tick = self._next_part = 0
        self._defaults: InputMap | None = None
        self._written_frames = 0
        self._has_started = False
        self._layout: dict[int, str] = {}
        self._locale = ""
        self._user_files = UserFileWatcher(tree, self._stream.add)
        self._connections: list[tuple[Signal[*tuple[Any, ...]], Callable[..., object]]] = [
            (tree.input.event_queued, self._on_event),
            (tree.input_traced, self._secrets.note),
            (tree.input_map.changed, self._on_map_changed),
            (tree.input.prompts_changed, self._on_prompts_changed),
            (tree.root.size_changed, self._on_resize),
            (tree.service(TranslationServer).translation_changed, self._on_translation_changed),
            (tree.root.window_changed, self._on_window_changed),
            (tree.node_added, self._on_start),
            (tree.node_added, self._checks.names.on_added),
            (tree.frame_finished, self._on_frame_done),
            *((getattr(tree.root, name), partial(self._note, "signal", name)) for name in WINDOW_SIGNALS),
        ]
        for signal, listener in self._connections:
            signal.connect(listener)
        folder = "" if project_folder is None else _relative(Path(project_folder), path)
        self._stream.add("game", tree.root.title, folder, str(tree.seed), tree.ticks_per_second)
        self._on_translation_changed()
        if tree.root.get_child_count():
            self._on_start()
        self._on_resize()
        self._on_window_changed()
        self._on_map_changed()
        self._write()

    def close(self) -> None:
        """Finishes the file. A frame that ended in an exception is included, so that a replay meets it too."""
        if not self.is_recording:
            return
        if self._tree.frames != self._written_frames:
            self._add_frame()
        elif not self._notes:
            self._begin_round()
            self._add_checks(self._checks.part_count)
        self._stream.end()
        self._write()
        if self._file.spares_older:
            self._warn("the game did not finish a frame, so the older recording is kept")
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _is_outside(self) -> bool:
        return not self._tree.is_running_game_code

    def _note(self, *record: object, event: InputEvent | None = None) -> None:
        if self._is_outside():
            self._notes.append((event, record))

    def _on_event(self, event: InputEvent) -> None:
        if self._is_outside():
            self._note("event", *event_to_record(event), event=event)

    def _on_resize(self) -> None:
        self._note("size", *map(float, self._tree.root.size))

    def _on_window_changed(self) -> None:
        root = self._tree.root
        self._note("window", place_to_record(root._fw_place()), root._fw_has_touchscreen)

    def _on_map_changed(self) -> None:
        if self._is_outside():
            input_map = self._tree.input_map
            if input_map.defaults is not None and input_map.defaults is not self._defaults:
                self._defaults = input_map.defaults
                self._note_map("defaults", self._defaults)
            self._note_map("map", input_map)

    def _note_map(self, role: str, input_map: InputMap) -> None:
        for entry in map_to_entries(input_map):
            self._note("map_entry", *entry)
        self._note(role)

    def _on_prompts_changed(self) -> None:
        if self._is_outside() and (layout := self._tree.input.get_keyboard_layout()) != self._layout:
            self._layout = layout
            self._note("layout", list(map(int, layout)), list(layout.values()))

    def _on_translation_changed(self) -> None:
        server = self._tree._fw_translator
        if server is not None and server.locale != self._locale:
            self._locale = server.locale
            self._note("locale", server.locale)

    def _on_start(self, *_: object) -> None:
        self._tree.node_added.disconnect(self._on_start)
        if not self._has_started:
            self._has_started = True
            if self._tree.input.available():
                self._notes.append((None, ("available",)))
            if (locale := self._tree.service(TranslationServer).system_locale) != TranslationServer.system_locale:
                self._notes.append((None, ("system_locale", locale)))
            self._notes.append((None, ("start",)))
            self._tree.root.clipboard = _WatchedClipboard(self._tree.root.clipboard, self._on_paste)

    def _on_paste(self, text: str) -> None:
        self._notes.append((None, ("clipboard", self._secrets.filter_paste(text))))

    def _on_frame_done(self) -> None:
        self._add_frame()
        ticks = self._tree.physics_frames - self._round_tick
        if ticks >= self._checksum_ticks:
            self._add_checks(self._checks.part_count)
            self._begin_round()
            ticks = 0
        self._add_checks(ceil(self._checks.part_count * (ticks + 1) / self._checksum_ticks))
        self._file.begin()
        self._write()
        if self.is_recording and self._file.size > 0.99 * MAX_FILE_BYTES:  # a longer one could not be played
            limit, frames = MAX_FILE_BYTES >> 20, self._tree.frames
            self._warn(f"recording has stopped after {frames} frames, at the limit of {limit} MB")
            self.close()

    def _add_frame(self) -> None:
        self._on_start()
        for event, record in self._notes:
            if event is None or self._secrets.allows(event):
                self._stream.add(*record)
        self._stream.add("frame", float(self._tree.unscaled_delta))
        self._notes.clear()
        self._secrets.next_frame()
        self._written_frames = self._tree.frames

    def _begin_round(self) -> None:
        self._round_tick, self._next_part = self._tree.physics_frames, 0
        self._add_checks(1)

    def _add_checks(self, parts: int) -> None:
        """Brings the round up to this many parts."""
        if len(names := self._bookkeeping.names) > self._unchecked:
            for name in list(names)[self._unchecked :]:
                self._stream.add("unchecked", *name)
            self._unchecked = len(names)
        for part in range(self._next_part, parts):
            data = self._checks.record(part, hides_text=self._secrets.has_withheld)
            self._stream.add("values", self._tree.physics_frames, part, data)
            self._next_part = part + 1

    def _write(self) -> None:
        """A full disk ends the recording, and not the game."""
        try:
            self._file.write(self._stream.take())
        except OSError as error:
            self._warn(f"recording has stopped: {error.strerror}")
            self._stop()

    def _warn(self, message: str) -> None:
        get_logger().warning("%s: %s", self._path, message)

    def _stop(self) -> None:
        self.is_recording = self._bookkeeping.is_recorded = False
        self._file.close()
        self._user_files.close()
        for signal, listener in self._connections:
            signal.disconnect(listener)


class _WatchedClipboard(Clipboard):
    def __init__(self, real: Clipboard, on_read: Callable[[str], None]) -> None:
        self._real, self._on_read = real, on_read

    @property
    def text(self) -> str:
        self._on_read(text := self._real.text)
        return text

    @text.setter
    def text(self, text: str) -> None:
        self._real.text = text


def _relative(folder: Path, file: Path) -> str:
    """So that a recording gives away no more of its maker's disk than it must."""
    folder, start = folder.resolve(), file.resolve().parent
    return Path(os.path.relpath(folder, start)).as_posix() if folder.anchor == start.anchor else ""
