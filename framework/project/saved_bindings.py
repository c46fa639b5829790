"""Keeps a player's changes to the bindings in a file."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from framework.input import Binding, BindingSlot, InputMap
from framework.project.bindings_file import BindingsFile, Entries
from framework.project.rebinding import differences, has_place_for

Bindings = tuple[Binding, ...]
Differences = dict[BindingSlot, Bindings]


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


class SavedBindings:
    """A file of differences from a project's bindings."""

    def __init__(self, path: Path, game: str) -> None:
        self._file = BindingsFile(path, game)
        self._defaults: InputMap | None = None
        self._differences: Differences = {}

    def get_overrides(self, defaults: InputMap) -> list[Override]:
        """What the file changes. This only reads it, and logs a warning if it cannot be used."""
        found = []
        for slot, names in self._file.peek().items():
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
            usable = self._usable(self._file.load(), defaults, input_map)
            self._differences |= {slot: each for slot, each in usable.items() if each != defaults.get_bindings(slot)}
            input_map.set_bindings(dict(usable))
        elif before != self._differences:
            # An action that game code has erased is not one that the player has reset.
            before = {slot: each for slot, each in before.items() if has_place_for(input_map, slot)}
            self._file.change(lambda entries: self._edit(entries, before, defaults))

    def _usable(self, entries: Entries, defaults: InputMap, input_map: InputMap) -> Differences:
        usable = {}
        for slot, names in entries.items():
            if not (has_place_for(defaults, slot) and has_place_for(input_map, slot)):
                self._file.warn(f"unknown action {_describe(slot)}; its entry is kept")
                continue
            try:
                usable[slot] = _parse(names)
            except ValueError as error:
                self._file.warn(f"{_describe(slot)} keeps its default bindings: {error}")
        return usable

    def _edit(self, entries: Entries, before: Differences, defaults: InputMap) -> None:
        for slot in before | self._differences:
            default = defaults.get_bindings(slot)
            old, new = before.get(slot, default), self._differences.get(slot, default)
            if old == new:
                continue
            with suppress(ValueError):  # an entry that cannot be used is replaced
                new = _merge(old, new, _parse(entries[slot]) if slot in entries else default)
            if new == default:
                entries.pop(slot, None)
            else:
                entries[slot] = list(map(str, new))


def _parse(names: list[str]) -> Bindings:
    return tuple(dict.fromkeys(map(Binding.of, names)))


def _merge(old: Bindings, new: Bindings, saved: Bindings) -> Bindings:
    """Our edit from `old` to `new`, made to what another copy has saved. If both replace one binding, ours wins."""
    if any(each not in new and each not in saved for each in old):
        return new
    ours = [each for each in new if each in saved or each not in old]
    return (*ours, *(each for each in saved if each not in old and each not in new))


def _describe(slot: BindingSlot) -> str:
    context = f" in {slot.context}" if slot.context else ""
    return f'"{slot.action}"{context}{f" for player {slot.player}" if slot.player else ""}'
