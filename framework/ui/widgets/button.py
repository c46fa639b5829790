"""Buttons with text."""

from __future__ import annotations

from math import ceil
from operator import attrgetter

from framework.canvas import Texture2D
from framework.core import Color, Property, Rect2, Vector2
from framework.core.vector2 import vector
from framework.graphics.texture import as_texture
from framework.text.block import Block, Row
from framework.text.enums import LineBreakFlag
from framework.text.strings import trims_by
from framework.ui.enums import AutowrapMode, HorizontalAlignment, OverrunBehavior, TextDirection, VerticalAlignment
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.text import as_text, draw_centred, mirrored, share_before
from framework.ui.theme.typesetting import strips_of
from framework.ui.widgets.base_button import BaseButton

_STATES = "normal", "hover", "pressed", "hover_pressed", "disabled"
_insets_of = attrgetter(*(f"content_margin_{side}" for side in ("left", "top", "right", "bottom")))


def _as_icon_alignment(alignment: int | None) -> HorizontalAlignment | None:
    return None if alignment is None else HorizontalAlignment(alignment)


class Button(BaseButton):
    """A button with text, an icon, or both."""

    text = Property("", as_text, "_fw_look_changed")
    """What it says."""
    icon = Property[Texture2D | None](None, as_texture, "_fw_look_changed")
    """A picture before the text."""
    expand_icon = Property(False, bool, "_fw_look_changed")
    """Whether the icon asks for no room, and is scaled to the room that the text leaves."""
    alignment = Property(HorizontalAlignment.CENTER, HorizontalAlignment)
    """Where the text sits."""
    icon_alignment = Property[HorizontalAlignment | None](None, _as_icon_alignment, "_fw_look_changed")
    """Where the icon sits. None keeps it just before the text."""
    vertical_icon_alignment = Property(VerticalAlignment.CENTER, VerticalAlignment, "_fw_look_changed")
    """TOP puts the icon above the text, and BOTTOM below it."""
    flat = Property(False, bool)
    """Whether it has no background until it is hovered or pressed; with Godot's theme, none at all."""
    clip_text = Property(False, bool, "_fw_look_changed")
    """Whether text that is too long ends in an ellipsis, rather than making it wider."""
    text_overrun_behavior = Property(OverrunBehavior.NO_TRIMMING, OverrunBehavior, "_fw_look_changed")
    """How text that is too long is cut. Unless NO_TRIMMING, it asks for no room."""
    autowrap_mode = Property(AutowrapMode.OFF, AutowrapMode, "_fw_look_changed")
    """Unless OFF, it takes the width that it is given and grows downwards."""
    autowrap_trim_flags = Property(LineBreakFlag.TRIM_END_EDGE_SPACES, LineBreakFlag, "_fw_look_changed")
    """With none of its TRIM flags, the spaces at a break stay on their lines."""
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way its text runs, where that is mixed."""
    language = Property("", as_text, "_fw_look_changed")
    """A code such as "ja", which chooses the forms of letters and the breaks of lines. Empty is the game's locale."""

    _fw_is_mark_leading = False

    def _fw_mark_size(self) -> Vector2:
        """The room for a subclass's tick, switch or arrow."""
        return Vector2.ZERO

    def _fw_draw_mark(self, rect: Rect2, ink: Color) -> None: ...

    def _fw_disabled_changed(self) -> None:
        super()._fw_disabled_changed()
        if (look := self._fw_theming.items) is not None and look.is_godot:
            self.update_minimum_size()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.autowrap_mode:
            self.update_minimum_size()

    def _fw_box_for(self, state: str) -> StyleBox:
        return self._fw_look[state] or self._fw_look["pressed"]  # type: ignore[no-any-return]

    def _fw_resting_margins(self) -> Vector2:
        """With Godot's theme, those of the state that it is in while nobody touches it."""
        look = self._fw_look
        if look.is_godot and (self.disabled or self._fw_looks_pressed()):
            return self._fw_box_for("disabled" if self.disabled else "pressed").get_minimum_size()
        return look.margins

    def _fw_gap(self) -> float:
        return max(self._fw_look["h_separation"], 0) if self._fw_look.is_godot else self._fw_look["h_separation"]

    def _fw_width_beside(self, width: float, text: str) -> float:
        """What the icon and the gap take from the text, or the other way round."""
        is_beside = width and self.icon_alignment is not HorizontalAlignment.CENTER
        return width + self._fw_gap() * bool(text) if is_beside else 0.0

    def _fw_limited(self, size: Vector2) -> Vector2:
        widest = self._fw_look["icon_max_width"]
        return size * (widest / size.x) if 0 < widest < size.x else size

    def _fw_rows(self, text: str, width: float, overrun: OverrunBehavior = OverrunBehavior.NO_TRIMMING) -> list[Row]:
        strips, mode = strips_of(self, self._fw_look), self.autowrap_mode if width > 1 else AutowrapMode.OFF
        if not (mode or overrun) and text.isprintable():
            return [Row(text, 0, strips[text])]
        block = Block(text.removesuffix("\n") if self._fw_look.is_godot else text, strips)
        rows = block.rows(ceil(width), mode, trims_by(self.autowrap_trim_flags))
        return [block.trimmed(row, width, overrun) for row in rows] if overrun else rows

    def _fw_text_size(self, text: str, room: float) -> Vector2:
        look, is_cut = self._fw_look, self.clip_text or self.text_overrun_behavior or self.autowrap_mode
        if text and not is_cut and text.isprintable():
            return vector(ceil(strips_of(self, look)[text].width), look.line_height)
        rows = self._fw_rows(text, room)
        height = (look.line_height + look["line_spacing"]) * len(rows) - look["line_spacing"]
        width = 0 if is_cut else ceil(max([row.shape.width for row in rows]))
        return vector(width, height if text or not look.is_godot else 0)

    def _fw_content_size(self, text: str, icon: Texture2D | None) -> Vector2:
        look = self._fw_look
        icon = icon or look["icon"]
        if icon is None and not self.autowrap_mode and self.vertical_icon_alignment is VerticalAlignment.CENTER:
            return self._fw_text_size(text, 0)
        mark = self._fw_mark_size().x
        picture = self._fw_limited(icon.get_size()) if icon and not self.expand_icon else Vector2.ZERO
        beside = self._fw_width_beside(picture.x, text if look.is_godot or not self.clip_text else "")
        room = self._fw_layout.width - look.margins.x - beside - (mark and mark + self._fw_gap())
        words = self._fw_text_size(text, room)
        width = max(words.x + beside, picture.x)
        if self.vertical_icon_alignment is VerticalAlignment.CENTER:
            return vector(width, max(words.y, picture.y))
        spare_line = look.line_height if text and look.is_godot else 0
        return vector(width, words.y * bool(text) + picture.y + spare_line)

    def _get_minimum_size(self) -> Vector2:
        return self._fw_size_around(self._fw_content_size(self.atr(self.text), self.icon))

    def _fw_size_around(self, content: Vector2, always_has_gap: bool = False) -> Vector2:
        margins = widest = self._fw_resting_margins()
        if not (mark := self._fw_mark_size()):
            return content + margins
        if self._fw_look.is_godot:  # where the mark must fit in every state
            insets = [_insets_of(self._fw_box_for(state)) for state in _STATES]
            left, top, right, bottom = map(max, *insets)
            widest = vector(left + right, top + bottom)
        content += margins - widest
        gap = self._fw_gap() * (content.x > 0 or always_has_gap)
        return vector(content.x + mark.x + gap, max(content.y, mark.y)) + widest

    def _fw_draw(self) -> None:
        look, rect, state = self._fw_look, self._fw_own_rect(), self._fw_draw_state()
        box = self._fw_box_for(state)
        if not self.flat or not (look.is_godot or state in ("normal", "disabled")):
            box.draw(self, rect)
        self._fw_draw_focus(rect)
        state = "focus" if state == "normal" and self._fw_shows_focus() else state
        pressed_ink = look["font_pressed_color"] if state == "hover_pressed" else None
        ink = look.get(f"font_{state}_color") or pressed_ink or look["font_color"]
        room = (box if look.is_godot else look["normal"]).get_content_rect(rect.size)
        if mark := self._fw_mark_size():
            still = look["normal"].get_content_rect(rect.size)
            is_left = self._fw_is_mark_leading != self.is_layout_rtl()
            x = still.position.x if is_left else still.end.x - mark.x
            y = (rect.size.y - mark.y) // 2 if look.is_godot else still.position.y + (still.size.y - mark.y) // 2
            self._fw_draw_mark(Rect2(vector(x, y), mark), ink)
            taken = -mark.x - self._fw_gap()
            room = room.grow_individual(taken * is_left, 0, taken * (not is_left), 0)
        self._fw_draw_content(room, ink, look[f"icon_{state}_color"])

    def _fw_icon_size(self, icon: Texture2D, room: Vector2) -> Vector2:
        size = icon.get_size()
        if self.expand_icon:
            text, is_stacked = self._fw_text_size(self.atr(self.text), room.x), self.vertical_icon_alignment != 1
            beside = self._fw_width_beside(text.x, self.text)
            size *= max(min((room - vector(beside, text.y * is_stacked * bool(self.text))) / size), 0)
        return self._fw_limited(size)

    def _fw_overrun(self) -> OverrunBehavior:
        if self.text_overrun_behavior or (self._fw_look.is_godot and not self.clip_text):
            return self.text_overrun_behavior
        return OverrunBehavior.TRIM_CHAR if self._fw_look.is_godot else OverrunBehavior.TRIM_ELLIPSIS_FORCE

    def _fw_draw_content(self, room: Rect2, ink: Color, tint: Color) -> None:
        look, icon, is_rtl = self._fw_look, self.icon or self._fw_look["icon"], self.is_layout_rtl()
        if icon is None and not self.text:
            return
        picture = Vector2.ZERO if icon is None else self._fw_icon_size(icon, room.size)
        beside, level = self._fw_width_beside(picture.x, self.text), self.vertical_icon_alignment
        width, step = room.size.x - beside, look.line_height + look["line_spacing"]
        rows = self._fw_rows(self.atr(self.text), width, self._fw_overrun())
        alignment, side = (
            mirrored(each, is_rtl) for each in (self.alignment, self.icon_alignment or HorizontalAlignment.LEFT)
        )
        if picture:
            spare = room.size - picture
            if self.icon_alignment is None:
                words = min(max(row.shape.width for row in rows), width)
                x = round((width - words) * share_before(alignment) + (words + beside - picture.x) * is_rtl)
            else:
                x = int(spare.x * share_before(side))
            corner = room.position + vector(x, spare.y * share_before(level) // 1)
            self.draw_texture_rect(icon, Rect2(corner, picture), False, tint)
        left = room.position.x + (0 if side is HorizontalAlignment.RIGHT else beside)
        shift = picture.y * (0.5 - share_before(level))
        top = room.position.y + shift + (room.size.y - step * len(rows) + look["line_spacing"]) / 2
        for index, row in enumerate(rows):
            draw_centred(
                self, row.strip, Rect2(left, top + index * step, width, look.line_height), alignment, look, ink
            )
