"""Effects that move or tint each letter."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import cos, sin, tau
from typing import Any, NamedTuple

from framework.core import Color, Resource, Transform2D, Vector2, Vector2i, clamp
from framework.core.vector2 import vector

_PHASE_LENGTH = 50  # the pixels over which a wave moves on by a radian


class CharFXTransform:
    """One letter, as an effect sees it. Change its `offset`, `color`, `visible` or `transform`."""

    offset: Vector2 = Vector2.ZERO
    """How far it is moved."""
    color: Color = Color.WHITE
    visible: bool = True
    transform: Transform2D = Transform2D.IDENTITY
    """Its origin is the start of the letter's baseline, in the label's coordinates."""
    elapsed_time: float = 0.0
    """The seconds for which the tag has been shown, not counting pauses."""
    relative_index: int = 0
    """How many code points lie between the tag and the letter."""
    range: Vector2i = Vector2i(0, 0)
    """Where the letter starts and ends, in code points from the start of its paragraph."""
    env: Mapping[str, Any] = {}
    """The tag's options: `[ghost freq=5 tint=#f00]` gives a number and a `Color`."""


class RichTextEffect(Resource):
    """The base of a game's own tag. Give it to `RichTextLabel.install_effect`."""

    bbcode = ""
    """The name of its tag."""

    _fw_moves = True
    _fw_is_built_in = False

    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        """Called each frame for each letter in view. Return False to skip the effects inside this one."""
        return True


def as_effects(effects: Iterable[RichTextEffect]) -> tuple[RichTextEffect, ...]:
    for effect in (effects := tuple(effects)):
        if not (isinstance(effect, RichTextEffect) and effect.bbcode):
            raise TypeError("it takes RichTextEffects, each with the name of its tag as its `bbcode`")
    return effects


class Applied(NamedTuple):
    """An effect, from one place in a document on."""

    effect: RichTextEffect
    env: Mapping[str, Any]
    serial: int
    since: float


class _BuiltIn(RichTextEffect):
    _fw_is_built_in = True


class Wave(_BuiltIn):
    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        char_fx.offset += vector(0, sin(_phase(char_fx, "freq")) * char_fx.env["amp"] / 10)
        return True


class Tornado(_BuiltIn):
    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        phase = _phase(char_fx, "freq")
        char_fx.offset += vector(sin(phase), cos(phase)) * char_fx.env["radius"]
        return True


class Shake(_BuiltIn):
    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        """It heads for a new direction at each beat. A hash picks them, so the game's random numbers are left alone."""
        beat, part = divmod(char_fx.elapsed_time * char_fx.env["rate"], 1)
        old, new = (hash((char_fx.range.x, beat + each, tau)) % 997 * tau / 997 for each in (0, 1))
        way = Vector2.from_angle(old).lerp(Vector2.from_angle(new), min(part * 2, 1))
        char_fx.offset += way * (char_fx.env["level"] / 10)
        return True


class Rainbow(_BuiltIn):
    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        env = char_fx.env
        hue = max(env["freq"], 0) * abs(_phase(char_fx, "speed"))
        char_fx.color = Color.from_hsv(hue, env["sat"], env["val"], char_fx.color.a)
        return True


class Pulse(_BuiltIn):
    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        env = char_fx.env
        there_and_back = 1 - abs(char_fx.elapsed_time * env["freq"] % 2 - 1)
        char_fx.color = char_fx.color.lerp(char_fx.color * env["color"], _ease(there_and_back, env["ease"]))
        return True


class Fade(_BuiltIn):
    _fw_moves = False

    def _process_custom_fx(self, char_fx: CharFXTransform) -> bool:
        gone = (char_fx.relative_index - char_fx.env["start"]) / max(char_fx.env["length"], 1)
        char_fx.color = char_fx.color.with_alpha(char_fx.color.a * clamp(1 - gone, 0, 1))
        return True


BUILT_IN: dict[str, tuple[RichTextEffect, dict[str, Any]]] = {
    "wave": (Wave(), {"amp": 20.0, "freq": 5.0}),
    "tornado": (Tornado(), {"radius": 10.0, "freq": 1.0}),
    "shake": (Shake(), {"rate": 20.0, "level": 5.0}),
    "rainbow": (Rainbow(), {"freq": 1.0, "sat": 0.8, "val": 0.8, "speed": 1.0}),
    "pulse": (Pulse(), {"color": Color(1, 1, 1, 0.25), "freq": 1.0, "ease": -2.0}),
    "fade": (Fade(), {"start": 0.0, "length": 10.0}),
}
"""Each with the defaults of its options."""


def _phase(char_fx: CharFXTransform, speed: str) -> float:
    return float(char_fx.env[speed] * char_fx.elapsed_time + char_fx.transform.origin.x / _PHASE_LENGTH)


def _ease(x: float, curve: float) -> float:
    """Above 1 it starts slowly, between 0 and 1 it ends slowly, and below 0 it does both."""
    if curve > 0:
        return float(x**curve if curve >= 1 else 1 - (1 - x) ** (1 / curve))
    if curve < 0:
        return float((2 * x) ** -curve / 2 if x < 0.5 else 1 - (2 - 2 * x) ** -curve / 2)
    return 0.0
