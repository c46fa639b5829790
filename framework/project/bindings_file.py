"""The file that holds a player's changes to the bindings."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from framework.core.files import FileClaim, clear_litter, replacing
from framework.core.terminal import get_logger
from framework.input import BindingSlot
from framework.input.seating import MAX_PLAYERS
from framework.project.game_folder import earlier_game_folder, game_folder

VERSION = 1
MAX_BYTES = 1_000_000
_NAME = "bindings.json"

Entries = dict[BindingSlot, list[str]]


def default_file(game: str) -> Path:
    """Where a game's bindings go in the player's config folder."""
    return game_folder(game) / _NAME


class _NewerVersionError(Exception):
    pass


class BindingsFile:
    """No fault in the file, or in the disk, stops a game: each is logged."""

    def __init__(self, path: Path, game: str) -> None:
        self._path = path
        self._earlier = earlier_game_folder(game) / _NAME if path == default_file(game) else None

    def peek(self) -> Entries:
        """Its entries, with no change to the disk."""
        try:
            return self._read()
        except (OSError, ValueError, _NewerVersionError) as error:
            self.warn(f"cannot be used: {error}")
            return {}

    def load(self) -> Entries:
        """Its entries, once it has been brought over from an earlier release, or set aside if it is damaged."""
        with suppress(OSError):  # the earlier file is then read where it is
            self._migrate()
        clear_litter(self._path)
        try:
            with suppress(ValueError):
                return self._read()
            with FileClaim(self._path):  # another copy of the game may be mending it too
                return self._read_or_set_aside()
        except (OSError, _NewerVersionError) as error:
            self._leave_alone(error)
            return {}

    def change(self, edit: Callable[[Entries], None]) -> None:
        """Edits what the file holds now, so that what another copy of the game has saved is not lost."""
        try:
            self._migrate()
            self._path.resolve().parent.mkdir(parents=True, exist_ok=True)
            with FileClaim(self._path) as claim:
                edit(entries := self._read_or_set_aside())
                rows = [slot._asdict() | {"bindings": names} for slot, names in entries.items()]
                claim.save(json.dumps({"version": VERSION, "changes": rows}, indent=2).encode() + b"\n")
        except _NewerVersionError as error:
            self._leave_alone(error)
        except OSError as error:
            self.warn(f"cannot be saved: {error}")

    def warn(self, message: str) -> None:
        get_logger().warning("%s: %s", self._path, message)

    def _leave_alone(self, error: Exception) -> None:
        self.warn(f"is left alone, so changes last until the game ends: {error}")

    def _source(self) -> Path:
        """The earlier file counts only until the game has its own folder, so deleting the new one resets the game."""
        earlier = self._earlier
        return earlier if earlier and not self._path.parent.exists() and os.path.isfile(earlier) else self._path

    def _migrate(self) -> None:
        """It copies, since other games may share the earlier file. The folder appears whole or not at all."""
        if self._source() is self._path:
            return
        folder = self._path.parent
        with FileClaim(folder.with_suffix(".migration")):
            if (source := self._source()) is not self._path:
                (unfinished := folder.with_suffix(".new")).mkdir(exist_ok=True)
                with replacing(unfinished / _NAME) as draft:
                    draft.write_bytes(source.read_bytes())
                unfinished.rename(folder)

    def _read_or_set_aside(self) -> Entries:
        try:
            return self._read()
        except ValueError as error:
            names = (self._path.with_name(f"{self._path.stem}.damaged-{n}{self._path.suffix}") for n in count(1))
            aside = self._path.rename(next(name for name in names if not name.exists()))
            self.warn(f"is damaged ({error}), and has been moved to {aside.name}")
            return {}

    def _read(self) -> Entries:
        try:
            with self._source().open("rb") as file:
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


def _entry(row: Any) -> tuple[BindingSlot, list[str]]:
    match {"context": None, "player": 0} | row if isinstance(row, dict) else None:
        case {"action": str(action), "context": str() | None as context, "player": int(player), "bindings": [*names]}:
            if 0 <= player <= MAX_PLAYERS and all(isinstance(name, str) for name in names):
                return BindingSlot(action, context, player), names
    raise ValueError("a change is not an action with a list of bindings")
