"""Which of a message's forms goes with a number."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from framework.scene.translation.locales import parts_of

ONE_OR_OTHER = "nplurals=2; plural=(n != 1);"

# Unicode puts Latvian's form for zero first, and gettext and Godot put it last.
_GETTEXT_ORDER = {"lv": (3, "(n % 10 == 1 && n % 100 != 11 ? 0 : n != 0 ? 1 : 2)")}
_RULE = re.compile(r"\s*nplurals\s*=\s*(\d{1,2})\s*;\s*plural\s*=([^;]+);?\s*")


class PluralRule(NamedTuple):
    forms: int
    form_for: Callable[[int], int]


@lru_cache(maxsize=256)
def parse_rule(rule: str) -> PluralRule:
    """From gettext's `Plural-Forms`. Python's gettext allows nothing in it but arithmetic on `n`."""
    from gettext import c2py

    if (match := _RULE.fullmatch(rule)) is None:
        raise ValueError(f'a plural rule is like "{ONE_OR_OTHER}", and cannot be {rule[:200]!r}')
    try:
        parsed = PluralRule(int(match[1]), c2py(match[2]))
        is_sound = all(0 <= parsed.form_for(n) < parsed.forms for n in range(200))
    except (ValueError, SyntaxError, ZeroDivisionError) as error:
        raise ValueError(f"the plural rule {rule[:200]!r} cannot be worked out: {error}") from None
    if not is_sound:
        raise ValueError(f"the plural rule {rule[:200]!r} picks more forms than its nplurals")
    return parsed


@lru_cache(maxsize=256)
def usual_rule(locale: str) -> str:
    """The rule of a language, as gettext writes it."""
    from babel.messages.plurals import PLURALS

    parts, rules = parts_of(locale), PLURALS | _GETTEXT_ORDER
    rule = rules.get(f"{parts.language}_{parts.country}") or rules.get(parts.language)
    return ONE_OR_OTHER if rule is None else "nplurals={}; plural={};".format(*rule)


def count_of(n: int) -> int:
    """What a rule is asked about. A float with nothing after its point will do."""
    if n % 1 != 0:
        raise ValueError(f"plurals go with whole numbers, and {n} is not one")
    return abs(int(n))
