"""Keeps a player's changes to the bindings in a file."""

from __future__ import annotations

import json
import os
import re
import tempfile
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.terminal import get_logger
from framework.input import Binding, BindingSlot, InputMap
from framework.input.seating import MAX_PLAYERS
from framework.project.rebinding import differences, has_place_for

VERSION = 1
MAX_BYTES = 1_000_000

Entries = dict[BindingSlot, list[str]]


def default_file(game: str) -> Path:
    """Where a game's bindings go in the player's config folder."""
    from platformdirs import user_config_path

    folder = re.sub(r"[^\w -]", "_", game)[:60].strip() or "game"
    return user_config_path("framework", appauthor=False) / folder / "bindings.json"


class Override(NamedTuple):
    """A saved change, beside what it hides."""

    slot: BindingSlot
    saved: tuple[str, ...]
    default: tuple[str, ...] | None
    """None if the project has no such action, so that the change does nothing."""

    def __str__(self) -> str:
        saved = f"{_describe(self.slot)}: saved [{', '.join(self.saved)}]"
        if self.default is None:
            return f"{saved}, for an action that the project lacks"
        return f"{saved} hides [{', '.join(self.default)}]"


class _NewerVersionError(Exception):
    pass


class SavedBindings:
    """A file of differences from a project's bindings. No fault in it, or in the disk, stops a game."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._defaults: InputMap | None = None
        self._differences: dict[BindingSlot, tuple[Binding, ...]] = {}

    def get_overrides(self, defaults: InputMap) -> list[Override]:
        """What the file changes. This only reads it, and logs a warning if it cannot be used."""
        try:
            entries = self._read()
        except (OSError, ValueError, _NewerVersionError) as error:
            self._warn(f"cannot be used: {error}")
            return []
        found = []
        for slot, names in entries.items():
            default = tuple(map(str, defaults.get_bindings(slot))) if has_place_for(defaults, slot) else None
            if default != tuple(names):
                found.append(Override(slot, tuple(names), default))
        return found

    def attach(self, input_map: InputMap) -> None:
        """Applies the file to a map, and from now on saves each change to an action that is in its `defaults`."""
        if input_map.defaults is None:
            input_map.defaults = input_map.duplicate()
        input_map.changed.connect(lambda: self._sync(input_map))
        self._sync(input_map)

    def _sync(self, input_map: InputMap) -> None:
        defaults = input_map.defaults
        assert defaults is not None
        before, self._differences = self._differences, differences(input_map, defaults)
        if defaults is not self._defaults:
            self._defaults = defaults
            usable = self._usable(self._load() or {}, defaults, input_map)
            self._differences |= {slot: each for slot, each in usable.items() if each != defaults.get_bindings(slot)}
            input_map.set_bindings(dict(usable))
        elif before != self._differences:
            # An action that game code has erased is not one that the player has reset.
            self._save({slot: each for slot, each in before.items() if has_place_for(input_map, slot)})

    def _usable(
        self, entries: Entries, defaults: InputMap, input_map: InputMap
    ) -> dict[BindingSlot, tuple[Binding, ...]]:
        usable = {}
        for slot, names in entries.items():
            if not (has_place_for(defaults, slot) and has_place_for(input_map, slot)):
                self._warn(f"unknown action {_describe(slot)}; its entry is kept")
                continue
            try:
                usable[slot] = tuple(dict.fromkeys(map(Binding.of, names)))
            except ValueError as error:
                self._warn(f"{_describe(slot)} keeps its default bindings: {error}")
        return usable

    def _save(self, before: dict[BindingSlot, tuple[Binding, ...]]) -> None:
        # Read again, so that what another copy of the game has saved meanwhile is not lost.
        entries = self._load()
        if entries is None:
            return
        for slot in before.keys() - self._differences.keys():
            entries.pop(slot, None)
        for slot, bindings in self._differences.items():
            if before.get(slot) != bindings:
                entries[slot] = list(map(str, bindings))
        rows = [slot._asdict() | {"bindings": names} for slot, names in entries.items()]
        try:
            _write_atomically(self.file, json.dumps({"version": VERSION, "changes": rows}, indent=2) + "\n")
        except OSError as error:
            self._warn(f"cannot be saved: {error}")

    def _load(self) -> Entries | None:
        """The file's entries, or None if it must be left alone."""
        try:
            try:
                return self._read()
            except ValueError as error:
                names = (self.file.with_name(f"{self.file.stem}.damaged-{n}{self.file.suffix}") for n in count(1))
                aside = self.file.rename(next(name for name in names if not name.exists()))
                self._warn(f"is damaged ({error}), and has been moved to {aside.name}")
                return {}
        except (OSError, _NewerVersionError) as error:
            self._warn(f"is left alone, so changes last until the game ends: {error}")
            return None

    def _read(self) -> Entries:
        try:
            with self.file.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            return {}
        if len(data) > MAX_BYTES:
            raise ValueError("it is over 1 MB")
        try:
            document = json.loads(data)
        except RecursionError:
            raise ValueError("it is nested too deep") from None
        match document:
            case {"version": int(version)} if version > VERSION:
                raise _NewerVersionError(f"a newer version of the game saved it, in format {version}")
            case {"version": 1, "changes": list(rows)}:
                return dict(map(_entry, rows))
        raise ValueError("it has no version and list of changes")

    def _warn(self, message: str) -> None:
        get_logger().warning("%s: %s", self.file, message)


def _entry(row: Any) -> tuple[BindingSlot, list[str]]:
    match {"context": None, "player": 0} | row if isinstance(row, dict) else None:
        case {"action": str(action), "context": str() | None as context, "player": int(player), "bindings": [*names]}:
            if 0 <= player <= MAX_PLAYERS and all(isinstance(name, str) for name in names):
                return BindingSlot(action, context, player), names
    raise ValueError("a change is not an action with a list of bindings")


def _describe(slot: BindingSlot) -> str:
    context = f" in {slot.context}" if slot.context else ""
    return f'"{slot.action}"{context}{f" for player {slot.player}" if slot.player else ""}'


def _write_atomically(file: Path, text: str) -> None:
    file = file.resolve()  # so that a link to it stays a link
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(".tmp", f".{file.stem}-", file.parent)
    try:
        with open(descriptor, "w", encoding="utf-8") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(descriptor)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)
