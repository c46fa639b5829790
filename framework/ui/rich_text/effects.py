"""Effects that move or tint each letter."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import tau
from typing import Any, NamedTuple

from framework.core import Color, Resource, Transform2D, Vector2, Vector2i
from framework.core.color import as_color
from framework.core.vector2 import vector
from framework.ui.rich_text.letters import Letters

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
        """Called each frame for each letter in view. Return False to skip the game's effects inside this one."""
        return True

    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        """`first` is the serial number at which the tag starts."""
        import numpy as np

        starts, ends = letters.clusters.starts.tolist(), letters.clusters.ends.tolist()
        frames, offsets, colors = letters.frames.tolist(), letters.offsets.tolist(), letters.colors.tolist()
        for n in np.flatnonzero(~letters.are_done).tolist():
            fx, (x, y, a, b, c, d) = CharFXTransform(), frames[n]
            fx.env, fx.elapsed_time, fx.relative_index = env, time, starts[n] + letters.shift - first
            fx.range, fx.offset, fx.color = Vector2i(starts[n], ends[n]), vector(*offsets[n]), Color(*colors[n])
            fx.transform = given = Transform2D(vector(a, b), vector(c, d), vector(x, y))
            if self._process_custom_fx(fx) is False:
                letters.are_done[n] = True
            if not fx.visible:
                letters.are_shown[n] = False
            if fx.transform is not given:
                letters.frames[n] = *fx.transform.origin, *fx.transform.x, *fx.transform.y
            offsets[n], colors[n] = [*fx.offset], [*as_color(fx.color)]
        if starts:
            letters.offsets[:], letters.colors[:] = offsets, colors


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
    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        import numpy as np

        letters.offsets[:, 1] += np.sin(_phases(letters, env["freq"] * time)) * (env["amp"] / 10)


class Tornado(_BuiltIn):
    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        letters.offsets += _ways(_phases(letters, env["freq"] * time))[:, ::-1] * env["radius"]


class Shake(_BuiltIn):
    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        """Each heads a new way at each beat. A formula scrambles those, so the game's random numbers are left alone."""
        import numpy as np

        beat, part = divmod(time * env["rate"], 1)
        old, new = (_ways(np.sin(letters.clusters.starts + (beat + n) * 0.618) * 1000 * tau) for n in (0, 1))
        letters.offsets += (old + (new - old) * min(part * 2, 1)) * (env["level"] / 10)


class Rainbow(_BuiltIn):
    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        hues = max(env["freq"], 0) * abs(_phases(letters, env["speed"] * time))
        pure = (abs((hues[:, None] * 6 + (0, 4, 2)) % 6 - 3) - 1).clip(0, 1)
        letters.colors[:, :3] = env["val"] * (1 + (pure - 1) * env["sat"])


class Pulse(_BuiltIn):
    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        there_and_back = 1 - abs(time * env["freq"] % 2 - 1)
        letters.colors *= Color.WHITE.lerp(env["color"], _ease(there_and_back, env["ease"]))


class Fade(_BuiltIn):
    _fw_moves = False

    def _fw_apply(self, letters: Letters, env: Mapping[str, Any], first: int, time: float) -> None:
        gone = (letters.clusters.starts + (letters.shift - first - env["start"])) / max(env["length"], 1)
        letters.colors[:, 3] *= (1 - gone).clip(0, 1)


BUILT_IN: dict[str, tuple[RichTextEffect, dict[str, Any]]] = {
    "wave": (Wave(), {"amp": 20.0, "freq": 5.0}),
    "tornado": (Tornado(), {"radius": 10.0, "freq": 1.0}),
    "shake": (Shake(), {"rate": 20.0, "level": 5.0}),
    "rainbow": (Rainbow(), {"freq": 1.0, "sat": 0.8, "val": 0.8, "speed": 1.0}),
    "pulse": (Pulse(), {"color": Color(1, 1, 1, 0.25), "freq": 1.0, "ease": -2.0}),
    "fade": (Fade(), {"start": 0.0, "length": 10.0}),
}
"""Each with the defaults of its options."""


def _phases(letters: Letters, at_the_left: float) -> Any:
    return letters.frames[:, 0] / _PHASE_LENGTH + at_the_left


def _ways(angles: Any) -> Any:
    import numpy as np

    return np.column_stack((np.cos(angles), np.sin(angles)))


def _ease(x: float, curve: float) -> float:
    """Above 1 it starts slowly, between 0 and 1 it ends slowly, and below 0 it does both."""
    if curve > 0:
        return float(x**curve if curve >= 1 else 1 - (1 - x) ** (1 / curve))
    if curve < 0:
        return float((2 * x) ** -curve / 2 if x < 0.5 else 1 - (2 - 2 * x) ** -curve / 2)
    return 0.0
