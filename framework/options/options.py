"""`Options`."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any

from framework.audio import AudioServer
from framework.core import Signal
from framework.core.errors import call_all
from framework.core.terminal import get_logger
from framework.options import FILE
from framework.saves import SaveError, Saves
from framework.saves.encoding import encode
from framework.scene import SceneTree, TranslationServer

VOLUME = "volume/"
LOUDEST = 16.0

_OF_THE_WINDOW = ("window_size", "current_screen", "fullscreen", "vsync")


class Options:
    """What the player has chosen, kept in `user://` and applied at the next start: `tree.service(Options)`.

    `fullscreen`, `window_size`, `current_screen` and `vsync` are the root's, `language` is the locale, and
    `volume/Music` is a bus's `volume_linear`. Any other name is the game's own, and may hold what a save can.
    """

    changed = Signal[str]()
    """Emitted with an option's name, when it is set or reset."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._defaults: dict[str, Any] = {}  # for one of the framework's, what the player's choice replaced
        self._chosen: dict[str, Any] = {}
        try:
            if isinstance(saved := tree.service(Saves).load(FILE), dict):
                self._chosen = {name: value for name, value in saved.items() if isinstance(name, str)}
        except SaveError as error:
            get_logger().warning("The options are at their defaults: %s", error)
        self._apply_saved()

    def get_value(self, name: str, default: Any = None) -> Any:
        """What an option is now. One of the game's that was never set gives `default`, or else its menu's."""
        if (place := self._place_of(name)) is not None:
            return getattr(*place)
        return self._chosen.get(name, self._defaults.get(name) if default is None else default)

    def set_value(self, name: str, value: Any) -> None:
        """Applies an option and saves it. If the disk refuses, that is logged, and the game goes on."""
        self._choose(name, value)
        self._save()

    def reset(self) -> None:
        """Forgets every choice. The player's bindings stay."""
        names, self._chosen = list(self._chosen), {}
        self._save()
        call_all(partial(self._restore, name) for name in names)

    def _choose(self, name: str, value: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"an option's name is text, and cannot be {name!r}")
        if (place := self._place_of(name)) is None:
            encode(value, {})  # which raises for what could not be saved
        else:
            self._apply(name, value)
            value = getattr(*place)
        self._chosen[name] = value
        self._announce(name)

    def _restore(self, name: str) -> None:
        if name in self._defaults and (place := self._place_of(name)) is not None:
            setattr(*place, self._defaults.pop(name))
        self._announce(name)

    def _announce(self, name: str) -> None:
        if name == "window_size":
            self._tree.root.move_to_center()  # or a larger window would hang off the screen
        self.changed.emit(name)

    def _save(self) -> None:
        try:
            self._tree.service(Saves).save(self._chosen, FILE)
        except SaveError as error:
            get_logger().warning("The options are not kept: %s", error)

    def _apply_saved(self) -> None:
        """Each once. A game may add a bus or a language as it starts, so this is called again after that."""
        for name, value in self._chosen.items():
            with suppress(LookupError, TypeError, ValueError):  # the game has lost that bus or language, say
                if name not in self._defaults and self._is_offered(name, value):
                    self._apply(name, value)

    def _is_offered(self, name: str, value: Any) -> bool:
        return name != "language" or value in self._tree.service(TranslationServer).get_languages()

    def _apply(self, name: str, value: Any) -> None:
        if (place := self._place_of(name)) is not None:
            if name.startswith(VOLUME) and not 0 <= value <= LOUDEST:
                raise ValueError(f"a volume is a factor from 0 to {LOUDEST:g}, and cannot be {value!r}")
            before = getattr(*place)
            setattr(*place, value)
            self._defaults.setdefault(name, before)

    def _place_of(self, name: str) -> tuple[object, str] | None:
        """The object and the attribute that one of the framework's options stands for."""
        if name in _OF_THE_WINDOW:
            return self._tree.root, name
        if name == "language":
            return self._tree.service(TranslationServer), "locale"
        if name.startswith(VOLUME):
            return self._tree.service(AudioServer).get_bus(name.removeprefix(VOLUME)), "volume_linear"
        return None
