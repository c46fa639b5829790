"""`TranslationServer`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from framework.core import Object, Property, Signal
from framework.core.errors import call_all
from framework.core.resource import follow, unfollow
from framework.scene.translation import locales
from framework.scene.translation.translation import Key, Translation

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree


class TranslationServer(Object):
    """A tree's language and its translations: `tree.service(TranslationServer)`."""

    translation_changed = Signal[()]()
    """Emitted when `tr` may give something new. Connect to it whatever puts a text together."""

    locale = Property(locales.ENGLISH, locales.standardized)
    """The player's language, as a code such as `fr` or `pt_BR`. Controls follow it at once."""
    fallback_locale = Property(locales.ENGLISH, locales.standardized)
    """The language of a message that the player's lacks."""

    def __init__(self, tree: SceneTree) -> None:
        self._fw_tree = tree
        self._fw_translations: list[Translation] = []
        self._fw_order: list[Translation] | None = None
        self._fw_table: dict[Key, str] | None = None

    def get_locale(self) -> str:
        """Godot's way to read `locale`."""
        return self.locale

    def set_locale(self, locale: str) -> None:
        """Godot's way to set `locale`."""
        self.locale = locale

    def is_locale_right_to_left(self) -> bool:
        """Whether the player's language is written from right to left."""
        return locales.is_right_to_left(self.locale)

    def add_translation(self, translation: Translation) -> None:
        """Adds a language's messages. Where two translations of one locale have a message, the later wins."""
        if not isinstance(translation, Translation):
            raise TypeError(f"add_translation takes a Translation, and got {translation!r}")
        if translation not in self._fw_translations:
            self._fw_translations.append(translation)
            follow(translation, self, "_fw_changed")
            self._fw_changed()

    def remove_translation(self, translation: Translation) -> None:
        """Takes one out, if it is there."""
        if translation in self._fw_translations:
            self._fw_translations.remove(translation)
            unfollow(translation, self, "_fw_changed")
            self._fw_changed()

    def translate(self, message: str, context: str = "") -> str:
        """What `tr` gives: a message in the player's language, else in the fallback one, else as it is."""
        table = self._fw_make_table() if self._fw_table is None else self._fw_table
        return table.get((context, message) if context else message, message)

    def translate_plural(self, message: str, plural_message: str, n: int, context: str = "") -> str:
        """What `tr_n` gives."""
        for translation in self._fw_best_first():
            if found := translation.get_plural_message(message, plural_message, n, context):
                return found
        return message if abs(n) == 1 else plural_message

    def _fw_best_first(self) -> list[Translation]:
        if self._fw_order is None:
            self._fw_order = []
            for wanted in dict.fromkeys((self.locale, self.fallback_locale)):
                scored = [(locales.likeness(wanted, each.locale), each) for each in reversed(self._fw_translations)]
                self._fw_order += [each for score, each in sorted(scored, key=lambda pair: -pair[0]) if score]
        return self._fw_order

    def _fw_make_table(self) -> dict[Key, str]:
        worst_first = (each._fw_messages for each in reversed(self._fw_best_first()))
        self._fw_table = {key: forms[0] for messages in worst_first for key, forms in messages.items() if forms[0]}
        return self._fw_table

    def _fw_changed(self) -> None:
        self._fw_order = self._fw_table = None
        self._fw_tree._fw_translator = self
        call_all([partial(self._fw_retranslate, self._fw_tree.root), self.translation_changed.emit])

    def _fw_retranslate(self, top: Node) -> None:
        """Tells each node of a branch, even if one's listener raises or frees another."""
        call_all(state.node._fw_translation_changed for state in top._fw.walk() if state.is_inside_tree)
