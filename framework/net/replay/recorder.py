"""Writes down all that reaches a tree from outside."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

from framework.core import Signal
from framework.input import InputEvent
from framework.net.replay.checksums import encode_changes, take_checksums
from framework.net.replay.records import WINDOW_SIGNALS, event_to_record, map_to_entries
from framework.net.replay.secrets import SecretFilter
from framework.net.replay.stream import MAX_FILE_BYTES, StreamWriter
from framework.scene import SceneTree
from framework.scene.viewport import Clipboard


class Recorder:
    """Records a tree from before its first frame until `close()`, or the end of a `with` block.

    Each frame is written as it ends, so a crash or a kill leaves a file that plays up to there.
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
        self._tree, self._checksum_ticks = tree, checksum_ticks
        self._file = Path(path).open("wb")  # noqa: SIM115
        self._stream = StreamWriter("recording")
        self._secrets = SecretFilter(tree)
        self._notes: list[tuple[InputEvent | None, tuple[Any, ...]]] = []
        self._sums: dict[str, int] = {}
        self._checked_tick = 0
        self._written_frames = 0
        self._has_started = False
        self._layout: dict[int, str] = {}
        self._connections: list[tuple[Signal[*tuple[Any, ...]], Callable[..., object]]] = [
            (tree.input.event_queued, self._on_event),
            (tree.input_traced, self._secrets.note),
            (tree.input_map.changed, self._on_map_changed),
            (tree.input.prompts_changed, self._on_prompts_changed),
            (tree.root.size_changed, self._on_resize),
            (tree.node_added, self._on_start),
            (tree.frame_finished, self._on_frame_done),
            *((getattr(tree.root, name), partial(self._note, "signal", name)) for name in WINDOW_SIGNALS),
        ]
        for signal, listener in self._connections:
            signal.connect(listener)
        folder = "" if project_folder is None else _relative(Path(project_folder), Path(path))
        self._stream.add("game", tree.root.title, folder, str(tree.seed), tree.ticks_per_second)
        if tree.root.get_child_count():
            self._on_start()
        self._on_resize()
        self._on_map_changed()
        self._write()

    def close(self) -> None:
        """Finishes the file. A frame that ended in an exception is included, so that a replay meets it too."""
        if self._file.closed:
            return
        for signal, listener in self._connections:
            signal.disconnect(listener)
        if self._tree.frames != self._written_frames:
            self._add_frame()
        elif not self._notes and self._tree.physics_frames != self._checked_tick:
            self._add_checksums()
        self._stream.end()
        with self._file:
            self._write()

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

    def _on_map_changed(self) -> None:
        if self._is_outside():
            for entry in map_to_entries(self._tree.input_map):
                self._note("map_entry", *entry)
            self._note("map")

    def _on_prompts_changed(self) -> None:
        if self._is_outside() and (layout := self._tree.input.get_keyboard_layout()) != self._layout:
            self._layout = layout
            self._note("layout", list(map(int, layout)), list(layout.values()))

    def _on_start(self, *_: object) -> None:
        self._tree.node_added.disconnect(self._on_start)
        if not self._has_started:
            self._has_started = True
            self._notes.append((None, ("start",)))
            self._tree.root.clipboard = _WatchedClipboard(self._tree.root.clipboard, self._on_paste)

    def _on_paste(self, text: str) -> None:
        self._notes.append((None, ("clipboard", "" if self._tree.input.is_text_input_secret() else text)))

    def _on_frame_done(self) -> None:
        self._add_frame()
        if self._tree.physics_frames - self._checked_tick >= self._checksum_ticks:
            self._add_checksums()
        self._write()
        if self._file.tell() > 0.99 * MAX_FILE_BYTES:  # a longer one could not be played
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

    def _add_checksums(self) -> None:
        before, self._sums = self._sums, take_checksums(self._tree)
        self._checked_tick = self._tree.physics_frames
        self._stream.add("checksums", self._checked_tick, *encode_changes(before, self._sums))

    def _write(self) -> None:
        self._file.write(self._stream.take())
        self._file.flush()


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
