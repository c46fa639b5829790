"""`Pseudolocalization`."""

from __future__ import annotations

import re
from string import ascii_letters

from framework.core import Property, Resource
from framework.core.conversions import not_negative

_ACCENTED = "á ḅ ć d́ é f́ ǵ h̀ í ǰ ḱ ł m̀ ή ô ṕ q́ ŕ š ŧ ü ṽ ŵ x́ ý ź Å ß Ç Ð É F́ Ĝ Ĥ Ĩ Ĵ ĸ Ł Ḿ й Ö Ṕ Q́ Ř Ŝ Ŧ Ũ Ṽ Ŵ X́ Ÿ Ž"
_ACCENTS = str.maketrans(dict(zip(ascii_letters, _ACCENTED.split(), strict=True)))
_DOUBLED_VOWELS = str.maketrans({vowel: vowel * 2 for vowel in "aeiouAEIOU"})
_PLACEHOLDER = re.compile(
    r"(%(?:\(\w+\))?[-+0#]*\d*(?:\.\d+)?[sdifeEgGxXocr%]|\{[^{}]*\}|\[/?[a-z_]+(?:[= ][^][]*)?\])"
)
_RIGHT_TO_LEFT, _END_OF_DIRECTION = "\u202e", "\u202c"


class Pseudolocalization(Resource):
    """How text is disguised as a foreign language, to show what is not translated and what has too little room."""

    replace_with_accents = Property(True, bool)
    """Whether letters get accents."""
    double_vowels = Property(False, bool)
    """Whether each vowel is written twice."""
    fake_bidi = Property(False, bool)
    """Whether text runs from right to left."""
    override = Property(False, bool)
    """Whether every character becomes a star."""
    expansion_ratio = Property(0.0, not_negative)
    """How much longer text gets, by underscores: 0.3 adds 30%."""
    prefix = Property[str]("[", str)
    """What goes before each message."""
    suffix = Property[str]("]", str)
    """What goes after it."""
    skip_placeholders = Property(True, bool)
    """Whether `%s`, `{name}` and BBCode tags are left working."""

    def _fw_disguised(self, message: str) -> str:
        if not message:
            return message
        parts = _PLACEHOLDER.split(message) if self.skip_placeholders else [message]
        parts[::2] = map(self._fw_disguised_words, parts[::2])
        padding = "_" * int(len(message) * self.expansion_ratio / 2)
        return "".join((self.prefix, padding, *parts, padding, self.suffix))

    def _fw_disguised_words(self, text: str) -> str:
        if self.override:
            text = "*" * len(text)
        if self.double_vowels:
            text = text.translate(_DOUBLED_VOWELS)
        if self.replace_with_accents:
            text = text.translate(_ACCENTS)
        if self.fake_bidi:
            text = "\n".join(_RIGHT_TO_LEFT + line + _END_OF_DIRECTION for line in text.split("\n"))
        return text
