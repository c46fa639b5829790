"""The immutable colour."""

# kernel
from __future__ import annotations

from colorsys import hsv_to_rgb
from typing import TYPE_CHECKING, Any, NamedTuple, Never

from framework.core.color_names import NAMED_COLORS
from framework.core.errors import UnknownNameError, unknown
from framework.core.native import new_tuple
from framework.core.scalars import clamp, lerp

_BY_LETTERS = {name.replace("_", ""): digits for name, digits in NAMED_COLORS.items()}


class _Channels(NamedTuple):
    r: float
    g: float
    b: float
    a: float


if TYPE_CHECKING:

    class _HasNames(type):
        def __getattr__(cls, name: str) -> Color: ...

else:
    _HasNames = type


class Color(_Channels, metaclass=_HasNames):
    """sRGB channels from 0 to 1: `Color(1, 0.5, 0)`, `Color("#ff8000")`, `Color("orange")` or `Color("red", 0.5)`.

    Each of Godot's named colours is a constant too, such as `Color.WHITE`, `Color.SKY_BLUE` and `Color.TRANSPARENT`.
    """

    __slots__ = ()

    def __new__(
        cls, r: float | str | Color = 0.0, g: float | None = None, b: float = 0.0, a: float | None = None
    ) -> Color:
        if isinstance(r, (str, tuple)):
            whole, alpha = cls.html(r) if isinstance(r, str) else Color(*r), a if g is None else g
            return whole if alpha is None else whole.with_alpha(alpha)
        return new_tuple(cls, (r, 0.0 if g is None else g, b, 1.0 if a is None else a))

    def __setattr__(self, name: str, value: Never) -> None:
        raise AttributeError("Color is immutable. Write `self.modulate = self.modulate.with_alpha(0)`, or a new Color.")

    @classmethod
    def html(cls, text: str) -> Color:
        """From a name, or from 3, 4, 6 or 8 hex digits with or without a `#`."""
        digits = _BY_LETTERS.get("".join(filter(str.isalnum, text)).lower(), text.removeprefix("#"))
        if len(digits) in (3, 4):
            digits = "".join(digit * 2 for digit in digits)
        if len(digits) not in (6, 8) or digits.strip("0123456789abcdefABCDEF"):
            raise UnknownNameError(unknown("color", text, NAMED_COLORS))
        return cls.from_rgba8(*bytes.fromhex(digits))

    @classmethod
    def from_rgba8(cls, r: int, g: int, b: int, a: int = 255) -> Color:
        """From channels that run from 0 to 255."""
        return cls(r / 255, g / 255, b / 255, a / 255)

    @classmethod
    def from_hsv(cls, hue: float, saturation: float, value: float, alpha: float = 1.0) -> Color:
        """From hue, saturation and value, each from 0 to 1."""
        return cls(*hsv_to_rgb(hue % 1, saturation, value), alpha)

    def to_rgba8(self) -> tuple[int, int, int, int]:
        """The channels from 0 to 255."""
        r, g, b, a = (int(clamp(channel, 0, 1) * 255 + 0.5) for channel in self)
        return r, g, b, a

    def to_html(self, with_alpha: bool = True) -> str:
        """Hex digits, with no `#`."""
        return bytes(self.to_rgba8()[: 4 if with_alpha else 3]).hex()

    def __mul__(self, other: Color | float) -> Color:  # type: ignore[override]
        r, g, b, a = other if isinstance(other, Color) else (other,) * 4
        return Color(self.r * r, self.g * g, self.b * b, self.a * a)

    __rmul__ = __mul__  # type: ignore[assignment]

    def __add__(self, other: Color) -> Color:  # type: ignore[override]
        return Color(self.r + other.r, self.g + other.g, self.b + other.b, self.a + other.a)

    def __sub__(self, other: Color) -> Color:
        return self + other * -1

    def with_alpha(self, alpha: float) -> Color:
        """A copy with another opacity."""
        return new_tuple(Color, (self.r, self.g, self.b, alpha))

    def lerp(self, to: Color, weight: float) -> Color:
        """The colour `weight` of the way to `to`."""
        return new_tuple(Color, [lerp(self[channel], to[channel], weight) for channel in range(4)])

    def lightened(self, amount: float) -> Color:
        """`amount` of the way to white."""
        return self.lerp(Color(1, 1, 1, self.a), amount)

    def darkened(self, amount: float) -> Color:
        """`amount` of the way to black."""
        return self.lerp(Color(0, 0, 0, self.a), amount)

    def inverted(self) -> Color:
        """The negative, at the same opacity."""
        return Color(1 - self.r, 1 - self.g, 1 - self.b, self.a)


def as_color(value: Color | str | tuple[Any, ...]) -> Color:
    """Lets a property take a name, hex digits or plain channels as well."""
    if isinstance(value, Color):
        return value
    return Color(value) if isinstance(value, str) else Color(*value)


def color_or_none(value: Color | str | tuple[Any, ...] | None) -> Color | None:
    return None if value is None else as_color(value)


for _name, _digits in NAMED_COLORS.items():
    setattr(Color, _name.upper(), Color.from_rgba8(*bytes.fromhex(_digits)))
