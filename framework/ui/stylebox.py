"""Style boxes: the backgrounds of Controls, and the margins inside them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, product
from typing import Any, Self

from framework.canvas import CanvasItem, Texture2D
from framework.canvas.tracked import as_color
from framework.core import Color, Object, Rect2, Signal, Vector2
from framework.core.vector2 import vector


class StyleBox(Object):
    """The base of backgrounds. Controls that use one follow its changes."""

    changed = Signal[()]()

    content_margin_left = 0.0
    content_margin_top = 0.0
    content_margin_right = 0.0
    content_margin_bottom = 0.0
    _is_shared = False  # it belongs to the built-in theme, which every tree uses

    def __setattr__(self, name: str, value: Any) -> None:
        is_property = not name.startswith("_") and name != "changed"
        if is_property and self._is_shared:
            raise AttributeError("this StyleBox belongs to the built-in theme: change a duplicate() of it")
        super().__setattr__(name, as_color(value) if name.endswith("_color") else value)
        if is_property and "changed" in vars(self):
            self.changed.emit()

    @property
    def content_margin(self) -> float:
        """Sets all four margins, and reads the left."""
        return self.content_margin_left

    @content_margin.setter
    def content_margin(self, margin: float) -> None:
        self.set_content_margin_all(margin)

    def set_content_margin_all(self, margin: float) -> None:
        """Sets all four margins."""
        self.content_margin_left = self.content_margin_right = margin
        self.content_margin_top = self.content_margin_bottom = margin

    def get_minimum_size(self) -> Vector2:
        """The room that its margins take."""
        return vector(
            self.content_margin_left + self.content_margin_right, self.content_margin_top + self.content_margin_bottom
        )

    def get_content_rect(self, size: Vector2) -> Rect2:
        """What is left of a rectangle of this size inside the margins."""
        return Rect2(vector(self.content_margin_left, self.content_margin_top), size - self.get_minimum_size())

    def duplicate(self, **changes: Any) -> Self:
        """A copy, with some properties changed."""
        own = {name: value for name, value in vars(self).items() if not name.startswith("_") and name != "changed"}
        return type(self)(**own | changes)

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        """Draws it, from inside the item's `_draw`."""


def changeable_boxes(items: Iterable[object]) -> list[StyleBox]:
    return [each for each in items if isinstance(each, StyleBox) and not each._is_shared]


class StyleBoxEmpty(StyleBox):
    """Margins, and nothing to see."""


class StyleBoxFlat(StyleBox):
    """A rounded rectangle with a border. It is drawn as a shape, so it is sharp at any scale."""

    bg_color = Color(0.6, 0.6, 0.6)
    border_color = Color(0.8, 0.8, 0.8)
    border_width = 0.0
    corner_radius = 0.0
    expand_margin = 0.0
    """How far it is drawn outside its rectangle."""

    def set_border_width_all(self, width: float) -> None:
        """Sets `border_width`."""
        self.border_width = width

    def set_corner_radius_all(self, radius: float) -> None:
        """Sets `corner_radius`."""
        self.corner_radius = radius

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        if self.expand_margin:
            rect = rect.grow(self.expand_margin)
        if rect.has_area():
            radius = min(self.corner_radius, rect.size.x / 2, rect.size.y / 2)
            item.draw_rounded_rect(rect, self.bg_color, radius, self.border_width, self.border_color)


class StyleBoxTexture(StyleBox):
    """A nine-patch: the texture's corners keep their size, and its edges and middle stretch."""

    texture: Texture2D | None = None
    texture_margin = 0.0
    """The size of a corner, in the texture's pixels."""
    modulate_color = Color.WHITE

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        if self.texture is None:
            return
        for target, source in zip(self._patches(rect), self._patches(Rect2(size=self.texture.get_size())), strict=True):
            if target.has_area():
                item.draw_texture_rect_region(self.texture, target, source, self.modulate_color)

    def _patches(self, rect: Rect2) -> list[Rect2]:
        edge = self.texture_margin
        spans = (
            pairwise((low, low + edge, high - edge, high)) for low, high in zip(rect.position, rect.end, strict=True)
        )
        return [Rect2(left, top, right - left, bottom - top) for (left, right), (top, bottom) in product(*spans)]
