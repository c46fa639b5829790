"""The messages that a game shows, with where each was found."""

from __future__ import annotations

from dataclasses import dataclass, field

from framework.scene.translation.translation import Key, key_of


@dataclass
class Message:
    text: str
    context: str = ""
    plural: str = ""
    places: list[tuple[str, int]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For its translators."""


class Messages(dict[Key, Message]):
    def add(
        self, text: object, place: tuple[str, int] | None, context: str = "", plural: str = "", note: str = ""
    ) -> None:
        """What has no letters, such as "100%", needs no translator."""
        if isinstance(text, str) and any(map(str.isalpha, text)):
            message = self.setdefault(key_of(text, context), Message(text, context))
            message.plural = message.plural or plural
            message.places += [place] if place and place not in message.places else []
            message.notes += [note] if note and note not in message.notes else []
