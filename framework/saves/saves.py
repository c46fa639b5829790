"""`Saves`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from framework.core import Signal, UserFolder, globalize_path
from framework.core.terminal import get_logger
from framework.core.user_folder import USER_PREFIX
from framework.saves import kinds, slots
from framework.saves.decoding import Decoder
from framework.saves.encoding import encode
from framework.saves.errors import DamagedSaveError, SaveError
from framework.saves.file import COPY_SUFFIX, SaveFile, Stored
from framework.scene import SceneTree

Slot = str | int | os.PathLike[str]


class SaveSlot(NamedTuple):
    """One of `Saves.get_slots()`."""

    name: str
    saved_at: float
    """In seconds, as `time.time()` counts them; or 0 if the file cannot be read."""
    version: int
    """The game's `version` when it was saved; or 0 if the file cannot be read."""
    can_load: bool
    """False if it is from a newer game, or is damaged and has no good copy."""


class Saves:
    """Saves and loads a game's data: `tree.service(Saves)`. Subclass it to give `version`, `types` and `_migrate`.

    A slot is a name, a number, a `user://` or `res://` path, or a `Path`.
    """

    recovered = Signal[Slot]()
    """Emitted with a slot whose file is damaged, as `load` gives its last good copy."""

    version = 1
    """Raise it by one whenever old saves need `_migrate`."""
    types: Sequence[type] = ()
    """The game's own dataclasses, named tuples and enums that its saves may hold."""

    def __init__(self, tree: SceneTree) -> None:
        self._fw_folder = tree.service(UserFolder)

    def _migrate(self, data: Any, version: int) -> Any:
        """Override this to return the data of one `version` as the next has it. It is called once for each step.

        An object that no longer fits its class is a namespace of its saved fields, and a lost enum member has `name`.
        """
        return data

    def save(self, data: Any, slot: Slot = "save") -> None:
        """Writes the data whole, or raises `SaveError` and changes nothing. It returns once the disk has it."""
        file = self._fw_file(slot, is_written=True)
        body = encode(data, kinds.by_name(self.types))
        file.save(Stored(self.version, float(self._fw_folder.clock()), body))

    def load(self, slot: Slot = "save", default: Any = None) -> Any:
        """What was saved, or `default` if nothing was. Raises `SaveError` for a save that it cannot give."""
        file, types = self._fw_file(slot), kinds.by_name(self.types)
        if (found := file.load()) is None:
            return default
        decoder = Decoder(types)
        try:
            data = decoder.decode(found.stored.body)
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            raise DamagedSaveError(f"{file.path} holds what no game has saved: {error!r:.200}") from error
        for version in range(found.stored.version, self.version):
            if (migrated := self._migrate(data, version)) is None and data is not None:
                raise TypeError(f"{type(self).__name__}._migrate must return the data, and gave None for {version=}")
            data = migrated
        if decoder.has_outdated:
            try:
                encode(data, types)
            except SaveError as error:
                raise SaveError(f"cannot load {file.path}: {error}") from None
        if found.damage:
            get_logger().warning("%s is damaged (%s), so its last good copy is loaded", file.path, found.damage)
            self.recovered.emit(slot)
        return data

    def has(self, slot: Slot = "save") -> bool:
        """Whether something is saved in a slot."""
        return self._fw_file(slot).exists()

    def delete(self, slot: Slot = "save") -> None:
        """Removes a save and its copy, if there is one, even from a newer game."""
        self._fw_file(slot, is_written=True).delete()

    def get_slots(self) -> list[SaveSlot]:
        """The slots that were saved by a name or a number, the latest first."""
        files = self._fw_folder.globalize_path(slots.FOLDER).glob(f"*{slots.SUFFIX}*")
        names = {slots.name_of(file.name.removesuffix(COPY_SUFFIX)) for file in files}
        return sorted(map(self._fw_describe, filter(None, names)), key=lambda slot: (-slot.saved_at, slot.name))

    def _fw_describe(self, name: str) -> SaveSlot:
        with suppress(SaveError):
            if (found := self._fw_file(name).find()) is not None:
                version, saved_at, _ = found.stored
                return SaveSlot(name, saved_at, version, version <= self.version)
        return SaveSlot(name, 0.0, 0, False)

    def _fw_file(self, slot: Slot, is_written: bool = False) -> SaveFile:
        if type(self.version) is not int or self.version < 1:
            raise ValueError(f"`version` is a whole number from 1 up, and cannot be {self.version!r}")
        if isinstance(slot, os.PathLike):
            return SaveFile(Path(slot), self.version)
        if not isinstance(slot, str | int):
            hint = "; the data comes first" * is_written
            raise TypeError(f"a slot is a name, a number or a path, and cannot be {slot!r:.60}{hint}")
        if (path := str(slot)).startswith("res://"):
            if is_written:
                raise SaveError(f"{path} is one of the game's own files, which players cannot write: use user://")
            return SaveFile(globalize_path(path), self.version)
        path = path if path.startswith(USER_PREFIX) else slots.path_of(path)
        self._fw_folder.globalize_path(path + COPY_SUFFIX)  # so that a recording holds the copy too
        return SaveFile(self._fw_folder.globalize_path(path), self.version)
