"""`Translation`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from framework.core import Property, Resource
from framework.scene.translation.locales import ENGLISH, standardized
from framework.scene.translation.plurals import count_of, parse_rule, usual_rule

Key = str | tuple[str, str]
"""A message, or its context and it."""
Messages = dict[Key, tuple[str, ...]]


def key_of(message: str, context: str) -> Key:
    return (context, message) if context else message


def translatable(message: str, context: str = "") -> str:
    """Gives a message back as it is. It shows `framework extract` one that is translated later, as from a table."""
    return message


def _as_rule(rule: str) -> str:
    if rule:
        parse_rule(rule)
    return rule


@lru_cache(maxsize=1024)
def _form_for(rule: str, locale: str, n: int) -> int:
    return parse_rule(rule or usual_rule(locale)).form_for(count_of(n))


class Translation(Resource):
    """A game's messages in one language."""

    locale = Property(ENGLISH, standardized)
    """The language's code, such as `fr` or `pt_BR`."""
    plural_rules_override = Property("", _as_rule)
    """A rule as gettext's `Plural-Forms` gives it, in place of the language's usual one."""

    _fw_locale: str
    _fw_plural_rules_override: str

    def __init__(self, **properties: object) -> None:
        self._fw_messages: Messages = {}
        super().__init__(**properties)

    def add_message(self, src_message: str, xlated_message: str, context: str = "") -> None:
        """Adds a message's translation, or replaces it."""
        self.add_plural_message(src_message, [xlated_message], context)

    def add_plural_message(self, src_message: str, xlated_messages: Sequence[str], context: str = "") -> None:
        """Adds a translation for each of the language's plural forms, in the order of its rule."""
        if isinstance(xlated_messages, str) or not xlated_messages:
            raise TypeError(f"the forms of {src_message!r} are a list of texts, and cannot be {xlated_messages!r}")
        for text in src_message, context, *xlated_messages:
            if not isinstance(text, str):
                raise TypeError(f"a message is text, and cannot be {text!r}")
        self._fw_messages[key_of(src_message, context)] = tuple(xlated_messages)
        self.emit_changed()

    def erase_message(self, src_message: str, context: str = "") -> None:
        """Removes a message, if it is there."""
        self._fw_messages.pop(key_of(src_message, context), None)
        self.emit_changed()

    def get_message(self, src_message: str, context: str = "") -> str:
        """A message's translation, or empty text if it has none."""
        return self._fw_messages.get(key_of(src_message, context), ("",))[0]

    def get_plural_message(self, src_message: str, src_plural_message: str, n: int, context: str = "") -> str:
        """The form of a message's translation that goes with a number, or empty text."""
        if (forms := self._fw_messages.get(key_of(src_message, context))) is None:
            return ""
        index = _form_for(self._fw_plural_rules_override, self._fw_locale, n)
        return forms[index if index < len(forms) else -1]  # few give French its form for millions, before the last

    def get_message_count(self) -> int:
        """How many messages it has."""
        return len(self._fw_messages)

    def get_message_list(self) -> list[str]:
        """The messages that it translates, without their contexts."""
        return [key if isinstance(key, str) else key[1] for key in self._fw_messages]

    def get_translated_message_list(self) -> list[str]:
        """Their translations, with every plural form."""
        return [form for forms in self._fw_messages.values() for form in forms]

    def _fw_load(self) -> None:
        """Called before a server uses it."""
