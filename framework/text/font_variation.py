"""Fonts that are made from others: `FontVariation` and `SystemFont`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from framework.core import Property, Resource, Transform2D, clamp
from framework.core.conversions import finite
from framework.core.resource import follow_instead
from framework.text.font import Font, tag_table
from framework.text.stack import Face, Spacing, Stack, open_sans_at
from framework.text.typeface import UPRIGHT, Variation

MAX_SPACING = 10_000


def _as_spacing(pixels: float) -> float:
    if not abs(pixels) <= MAX_SPACING:
        raise ValueError(f"the limit is {MAX_SPACING:,}")
    return pixels


def _as_transform(transform: Transform2D) -> Transform2D:
    if not all(abs(each) <= 16 for each in (*transform.x, *transform.y)):
        raise ValueError("it may enlarge letters 16 times at most")
    return transform


def _as_names(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))


class FontVariation(Font):
    """Another font, altered: bolder, slanted, spaced out, or with other axes, features or fallbacks."""

    variation_opentype: dict[Any, float] = tag_table("_fw_axes", finite)
    """The axes of a variable font, as in `{"wght": 700}`. Those that the font lacks do nothing."""
    variation_face_index = Property[int](0, int)
    """Which font of a collection it is."""
    variation_embolden = Property(0.0, finite)
    """Thickens the strokes of any font, from -2 to 2. About 0.6 looks bold."""
    variation_transform = Property(Transform2D.IDENTITY, _as_transform)
    """Reshapes each letter. `Transform2D((1, 0.2), (0, 1), (0, 0))` looks italic."""
    opentype_features: dict[Any, int] = tag_table("_fw_features")
    """Features to turn on or off, as in `{"smcp": 1}` for small capitals."""
    spacing_glyph = Property(0.0, _as_spacing)
    """Pixels to add after each letter."""
    spacing_space = Property(0.0, _as_spacing)
    """Pixels to add to each space."""
    spacing_top = Property(0.0, _as_spacing)
    """Pixels to add above each line."""
    spacing_bottom = Property(0.0, _as_spacing)
    """Pixels to add below each line."""
    baseline_offset = Property(0.0, finite)
    """Moves the letters down, by this share of the font's height."""

    _fw_base_font: Font | None = None

    def __init__(self, base_font: Font | str | os.PathLike[str] | None = None, **properties: Any) -> None:
        Resource.__init__(self, base_font=base_font, **properties)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        follow_instead(self, "_fw_changed", None, self._fw_base_font)

    @property
    def base_font(self) -> Font | None:
        """The font that it alters, or a path to one. None is the default font."""
        return self._fw_base_font

    @base_font.setter
    def base_font(self, font: Font | str | os.PathLike[str] | None) -> None:
        font = None if font is None else self._fw_as_part(font)
        follow_instead(self, "_fw_changed", self._fw_base_font, font)
        self._fw_base_font = font
        self._fw_changed()

    def _fw_parts(self) -> tuple[Font, ...]:
        return (*self._fw_fallbacks, *filter(None, [self._fw_base_font]))

    def _fw_own_stack(self) -> Stack:
        base = (self._fw_base_font or Font.default())._fw_stack
        face, (x, y, _) = base.faces[0], self.variation_transform
        before, matrix = face.typeface.variation, (x.x, x.y, y.x, y.y)
        variation = Variation(
            self.variation_face_index or before.face_index,
            tuple((dict(before.axes) | self.variation_opentype).items()),
            clamp(self.variation_embolden, -2, 2) or before.embolden,
            before.matrix if matrix == UPRIGHT else matrix,
            before.is_smooth,
        )
        own = self.spacing_glyph, self.spacing_space, self.spacing_top, self.spacing_bottom
        face = face._replace(
            typeface=face.typeface.varied(variation),
            spacing=Spacing(*own) if any(own) else face.spacing,
            baseline_offset=self.baseline_offset or face.baseline_offset,
        )
        features = dict(base.features) | self.opentype_feature_overrides | self.opentype_features
        allows = base.allows_system_fallback and self.allow_system_fallback
        return Stack((face, *base.faces[1:]), tuple(features.items()), allows)


class SystemFont(Font):
    """A font that is installed on the player's machine. It is as wide as Open Sans, which stands in without it."""

    font_names = Property[tuple[str, ...]]((), _as_names)
    """The families to look for, in order. "sans-serif", "serif", "monospace", "cursive" and "fantasy" work too."""
    font_weight = Property[int](400, int)
    """From 100 to 999; 700 is bold."""
    font_italic = Property(False, bool)
    """Whether it is italic."""
    font_stretch = Property[int](100, int)
    """How wide it is, in percent."""

    def __init__(self, font_names: str | Iterable[str] = (), **properties: Any) -> None:
        self._fw_own_face = Face(open_sans_at(400))
        Resource.__init__(self, font_names=font_names, **properties)

    def _fw_own_stack(self) -> Stack:
        axes = ("wght", self.font_weight), ("wdth", self.font_stretch)
        stand_in = open_sans_at(self.font_weight, self.font_italic).varied(Variation(axes=axes))
        self._fw_own_face = self._fw_own_face._replace(typeface=stand_in, system_names=self.font_names)
        return super()._fw_own_stack()
