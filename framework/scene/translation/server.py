"""`TranslationServer`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from framework.core import Object, Property, Signal
from framework.core.errors import call_all
from framework.core.resource import follow, unfollow
from framework.input.prompts import CONTEXT as CONTROL_CONTEXT
from framework.scene.translation import locales
from framework.scene.translation.plurals import count_of, usual_rule
from framework.scene.translation.pseudolocalization import Pseudolocalization
from framework.scene.translation.translation import Translation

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
    system_locale = locales.ENGLISH
    """The language of the player's computer. With no window it is `en`, and in a replay it is the recorded one."""
    pseudolocalization_enabled = Property(False, bool)
    """Whether every message is disguised as `pseudolocalization` says."""
    pseudolocalization = Property[Pseudolocalization](None)  # type: ignore[arg-type]  # `__init__` makes it
    """Its settings."""

    _fw_pseudolocalization_enabled: bool

    def __init__(self, tree: SceneTree) -> None:
        self._fw_tree = tree
        self._fw_translations: list[Translation] = []
        self._fw_best_first: list[Translation] = []
        self._fw_is_stale = False
        self._fw_remap: Callable[[str], object] = str  # gives a locale its own images, sounds and scenes
        self._fw_pseudolocalization = Pseudolocalization()
        follow(self._fw_pseudolocalization, self, "_fw_changed")

    def get_locale(self) -> str:
        """Godot's way to read `locale`."""
        return self.locale

    def set_locale(self, locale: str) -> None:
        """Godot's way to set `locale`."""
        self.locale = locale

    def is_locale_right_to_left(self) -> bool:
        """Whether the player's language is written from right to left."""
        return locales.is_right_to_left(self.locale)

    def translate(self, message: str, context: str = "") -> str:
        """What `tr` gives: a message in the player's language, else in the fallback one, else as it is."""
        key = (context, message) if context else message
        for translation in self._fw_best_first:
            if (forms := translation._fw_messages.get(key)) is not None and forms[0]:
                message = forms[0]
                break
        return self.pseudolocalize(message) if self._fw_pseudolocalization_enabled else message

    def translate_plural(self, message: str, plural_message: str, n: int, context: str = "") -> str:
        """What `tr_n` gives."""
        for translation in self._fw_best_first:
            if found := translation.get_plural_message(message, plural_message, n, context):
                break
        else:
            found = message if count_of(n) == 1 else plural_message
        return self.pseudolocalize(found) if self._fw_pseudolocalization_enabled else found

    def pseudolocalize(self, message: str) -> str:
        """A message in disguise, whether or not that is enabled."""
        return self.pseudolocalization._fw_disguised(message)

    # Its translations

    def add_translation(self, translation: Translation) -> None:
        """Adds a language's messages. Where two translations of one locale have a message, the later wins."""
        if not isinstance(translation, Translation):
            raise TypeError(f"add_translation takes a Translation, and got {translation!r}")
        if not self.has_translation(translation):
            self._fw_replace_translations([*self._fw_translations, translation])

    def remove_translation(self, translation: Translation) -> None:
        """Takes one out, if it is there."""
        self._fw_replace_translations([each for each in self._fw_translations if each is not translation])

    def clear(self) -> None:
        """Takes them all out."""
        self._fw_replace_translations([])

    def has_translation(self, translation: Translation) -> bool:
        """Whether this one has been added."""
        return translation in self._fw_translations

    def get_translations(self) -> list[Translation]:
        """All that have been added, in order."""
        return list(self._fw_translations)

    def get_loaded_locales(self) -> list[str]:
        """Their locales, each once."""
        return list(dict.fromkeys(each.locale for each in self._fw_translations))

    def find_translations(self, locale: str, exact: bool = False) -> list[Translation]:
        """Those of a locale's language, the best match first; or, if `exact`, only those of the very locale."""
        least = locales.EXACT_MATCH if exact else 1
        scored = [(locales.likeness(locale, each.locale), each) for each in reversed(self._fw_translations)]
        return [each for score, each in sorted(scored, key=lambda pair: -pair[0]) if score >= least]

    def has_translation_for_locale(self, locale: str, exact: bool = False) -> bool:
        """Whether `find_translations` finds any."""
        return bool(self.find_translations(locale, exact))

    def get_translation_object(self, locale: str) -> Translation | None:
        """The first of `find_translations`, or None."""
        return next(iter(self.find_translations(locale)), None)

    def get_languages(self) -> list[str]:
        """The locales that a player can choose from: the fallback one, and those that are loaded."""
        loaded = self.get_loaded_locales()
        return (
            loaded if self.has_translation_for_locale(self.fallback_locale, True) else [self.fallback_locale, *loaded]
        )

    def choose_language(self, wanted: Iterable[str]) -> str:
        """Which of `get_languages` suits someone who reads these locales, the first of them best."""
        chosen = (locales.nearest(each, self.get_languages()) for each in wanted)
        return next(filter(None, chosen), self.fallback_locale)

    # Facts about locales

    @staticmethod
    def standardize_locale(locale: str) -> str:
        """A code as `locale` keeps it: `pt_BR` for `pt-br`."""
        return locales.standardized(locale)

    @staticmethod
    def compare_locales(locale_a: str, locale_b: str) -> int:
        """How well two locales match, from 0 for different languages to 10 for the same locale."""
        return locales.likeness(locale_a, locale_b)

    @staticmethod
    def get_locale_name(locale: str, in_locale: str = locales.ENGLISH) -> str:
        """What a locale is called in another: "French (Canada)", or in itself "Français (Canada)"."""
        return locales.name_of(locale, in_locale)

    @staticmethod
    def get_language_name(language: str) -> str:
        """What a locale's language is called in English."""
        return locales.name_of(locales.parts_of(language).language, locales.ENGLISH)

    @staticmethod
    def get_plural_rules(locale: str) -> str:
        """A language's usual plural rule, as gettext's `Plural-Forms` gives it."""
        return usual_rule(locale)

    def _fw_replace_translations(self, translations: list[Translation]) -> None:
        for each in translations:
            follow(each, self, "_fw_translation_edited")
        for each in self._fw_translations:
            unfollow(each, self, "_fw_translation_edited")
        self._fw_translations = translations
        self._fw_changed()

    def _fw_rank(self) -> None:
        found = (each for locale in (self.locale, self.fallback_locale) for each in self.find_translations(locale))
        self._fw_best_first = list(dict.fromkeys(found))

    def _fw_translation_edited(self) -> None:
        """`tr` follows at once. The nodes are told later, and once, since messages come by the thousand."""
        self._fw_rank()
        if not self._fw_is_stale:
            self._fw_is_stale = True
            self._fw_tree.root.call_deferred(self._fw_changed)

    def _fw_changed(self) -> None:
        tree, self._fw_is_stale = self._fw_tree, False
        tree._fw_translator = self
        self._fw_rank()
        call_all(
            [
                *(each._fw_load for each in self._fw_best_first),
                partial(self._fw_remap, self.locale),
                partial(tree.input._fw_translate_labels, partial(self.translate, context=CONTROL_CONTEXT)),
                partial(self._fw_retranslate, tree.root),
                self.translation_changed.emit,
            ]
        )

    def _fw_retranslate(self, top: Node) -> None:
        """Tells each node of a branch, even if one's listener raises or frees another."""
        call_all(state.node._fw_translation_changed for state in top._fw.walk() if state.is_inside_tree)
