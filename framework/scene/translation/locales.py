"""What a locale's code, such as `pt_BR`, says. The facts are Unicode's, from Babel, which loads only when asked."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
EXACT_MATCH = 10

_CODE = re.compile(r"([a-z]{2,3})(?:_([a-z]{4}))?(?:_([a-z]{2}|\d{3}))?(?:_([a-z\d]+))?", re.IGNORECASE | re.ASCII)
_RIGHT_TO_LEFT_SCRIPTS = ("Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa")
_SCRIPT_MODIFIERS = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}  # as in `sr_RS@latin`
_RENAMED = {"in": "id", "iw": "he", "ji": "yi", "no": "nb"}


class Parts(NamedTuple):
    language: str
    script: str = ""
    country: str = ""
    variant: str = ""

    def __str__(self) -> str:
        return "_".join(filter(None, self))


def parts_of(code: str) -> Parts:
    """It takes the spellings of the web (`pt-br`) and of Unix (`pt_BR.UTF-8`) too."""
    if not isinstance(code, str):
        raise TypeError(f'a locale is a code such as "fr" or "pt_BR", and cannot be {code!r}')
    plain, _, modifier = code.strip().partition("@")
    if (match := _CODE.fullmatch(plain.partition(".")[0].replace("-", "_"))) is None:
        raise ValueError(f'a locale is a code such as "fr" or "pt_BR", and cannot be {code[:40]!r}')
    language, script, country, variant = (each.lower() for each in match.groups(""))
    script = script.title() or _SCRIPT_MODIFIERS.get(modifier.lower(), "")
    return Parts(_RENAMED.get(language, language), script, country.upper(), variant)


def standardized(code: str) -> str:
    return str(parts_of(code))


def is_language(text: str) -> bool:
    """Whether it has the form of a code."""
    try:
        return bool(parts_of(text))
    except ValueError:
        return False


@lru_cache(maxsize=256)
def script_of(code: str) -> str:
    """The one that it names, or else the usual one: `Hant` for `zh_TW`."""
    parts = parts_of(code)
    if parts.script:
        return parts.script
    if parts.language == ENGLISH:
        return "Latn"
    from babel.core import get_global

    likely = get_global("likely_subtags")
    found = likely.get(f"{parts.language}_{parts.country}") or likely.get(parts.language)
    return parts_of(found).script if found else ""


def is_right_to_left(code: str) -> bool:
    return script_of(code) in _RIGHT_TO_LEFT_SCRIPTS


@lru_cache(maxsize=1024)
def likeness(first: str, second: str) -> int:
    """10 for one locale, and 0 for two languages. 2 for two scripts; otherwise 5, give or take 1 for a country."""
    one, other = parts_of(first), parts_of(second)
    if one == other or one.language != other.language:
        return EXACT_MATCH if one == other else 0
    if script_of(first) != script_of(second):
        return 2
    pairs = (one.country, other.country), (one.variant, other.variant)
    return 5 + sum(1 if mine == theirs else -1 for mine, theirs in pairs if mine and theirs)


def nearest(wanted: str, offered: Iterable[str]) -> str | None:
    """None unless one is of the same language."""
    best = max(offered, key=lambda each: likeness(wanted, each), default=None)
    return best if best is not None and likeness(wanted, best) else None


def name_of(code: str, in_code: str) -> str:
    """The code itself, for a language that Babel does not know."""
    facts, parts = facts_of(in_code), parts_of(code)
    if facts is None or (language := facts.languages.get(parts.language)) is None:
        return str(parts)
    details = facts.scripts.get(parts.script), facts.territories.get(parts.country), parts.variant
    name = language[:1].upper() + language[1:]
    return f"{name} ({', '.join(filter(None, details))})" if any(details) else name


@lru_cache(maxsize=256)
def facts_of(code: str) -> Locale | None:
    """Babel's nearest locale, or None for a language that it does not know."""
    from babel import Locale, localedata

    parts = parts_of(code)
    scripted = parts._replace(script=script_of(code), variant="")
    nearest = scripted, parts._replace(variant=""), scripted._replace(country=""), Parts(parts.language)
    return next((Locale.parse(str(each)) for each in nearest if localedata.exists(str(each))), None)
