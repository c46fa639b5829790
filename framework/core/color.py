"""The immutable colour."""

from __future__ import annotations

from colorsys import hsv_to_rgb
from typing import ClassVar, NamedTuple

from framework.core.errors import UnknownNameError, unknown
from framework.core.scalars import clamp, lerp

_NAMED = {
    "black": "000000",
    "blue": "0000ff",
    "brown": "a52a2a",
    "cyan": "00ffff",
    "gold": "ffd700",
    "gray": "bebebe",
    "green": "00ff00",
    "magenta": "ff00ff",
    "orange": "ffa500",
    "pink": "ffc0cb",
    "purple": "a020f0",
    "red": "ff0000",
    "sky_blue": "87ceeb",
    "transparent": "ffffff00",
    "white": "ffffff",
    "yellow": "ffff00",
}


class _Channels(NamedTuple):
    r: float
    g: float
    b: float
    a: float


class Color(_Channels):
    """sRGB channels from 0 to 1: `Color(1, 0.5, 0)`, `Color("#ff8000")` or `Color("orange")`."""

    __slots__ = ()

    BLACK: ClassVar[Color]
    BLUE: ClassVar[Color]
    BROWN: ClassVar[Color]
    CYAN: ClassVar[Color]
    GOLD: ClassVar[Color]
    GRAY: ClassVar[Color]
    GREEN: ClassVar[Color]
    MAGENTA: ClassVar[Color]
    ORANGE: ClassVar[Color]
    PINK: ClassVar[Color]
    PURPLE: ClassVar[Color]
    RED: ClassVar[Color]
    SKY_BLUE: ClassVar[Color]
    TRANSPARENT: ClassVar[Color]
    WHITE: ClassVar[Color]
    YELLOW: ClassVar[Color]

    def __new__(cls, r: float | str = 0.0, g: float = 0.0, b: float = 0.0, a: float = 1.0) -> Color:
        return cls.html(r) if isinstance(r, str) else tuple.__new__(cls, (r, g, b, a))

    @classmethod
    def html(cls, text: str) -> Color:
        """From a name, or from 3, 4, 6 or 8 hex digits with or without a `#`."""
        digits = _NAMED.get(text.lower(), text.removeprefix("#"))
        if len(digits) in (3, 4):
            digits = "".join(digit * 2 for digit in digits)
        if len(digits) not in (6, 8) or digits.strip("0123456789abcdefABCDEF"):
            raise UnknownNameError(unknown("color", text, _NAMED))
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
        r, g, b, a = (round(clamp(channel, 0, 1) * 255) for channel in self)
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
        return Color(self.r, self.g, self.b, alpha)

    def lerp(self, to: Color, weight: float) -> Color:
        """The colour `weight` of the way to `to`."""
        return Color(*(lerp(a, b, weight) for a, b in zip(self, to, strict=True)))

    def lightened(self, amount: float) -> Color:
        """`amount` of the way to white."""
        return self.lerp(Color(1, 1, 1, self.a), amount)

    def darkened(self, amount: float) -> Color:
        """`amount` of the way to black."""
        return self.lerp(Color(0, 0, 0, self.a), amount)

    def inverted(self) -> Color:
        """The negative, at the same opacity."""
        return Color(1 - self.r, 1 - self.g, 1 - self.b, self.a)


for _name in _NAMED:
    setattr(Color, _name.upper(), Color(_name))
