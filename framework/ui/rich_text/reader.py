"""What a player does with a `RichTextLabel`: follows links, selects and scrolls, by mouse, keys or gamepad."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from framework.core import Rect2, Vector2
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventKey, InputEventMouse, InputEventMouseButton, InputEventMouseMotion
from framework.ui.containers.scrolling import NOTCH
from framework.ui.events import is_left_button, is_press_of, is_right_click
from framework.ui.rich_text.content import Link, Run
from framework.ui.rich_text.page import serial_at
from framework.ui.widgets.line_keys import meaning_of
from framework.ui.widgets.text_buffer import word_around

if TYPE_CHECKING:
    from framework.ui.rich_text.label import RichTextLabel

_ALONG = {"ui_focus_prev": -1, "ui_focus_next": 1, "ui_left": -1, "ui_right": 1}
_DOWN = {"ui_up": -1, "ui_down": 1}
_PAGES = {"ui_page_up": -1, "ui_page_down": 1, "ui_home": -1e9, "ui_end": 1e9}


class Reader:
    def __init__(self, label: RichTextLabel) -> None:
        self._state: Any = label._fw  # which lets go of the label when that is freed, so there is no cycle
        self.anchor = self.caret = 0  # the ends of the selection, as serial numbers
        self.lit: Link | None = None  # under the pointer, or else chosen
        self.chosen: tuple[Link, int] | None = None  # by keys or a gamepad, with where it starts
        self.pointer: Vector2 | None = None
        self.is_selecting = False
        self._pressed: Link | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Reader, (self.label,)

    @property
    def label(self) -> RichTextLabel:
        return self._state.node  # type: ignore[no-any-return]

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def select(self, anchor: int, caret: int) -> None:
        if (anchor, caret) != (self.anchor, self.caret):
            self.anchor, self.caret = anchor, caret
            self.label.queue_redraw()

    def run_at(self, point: Vector2) -> Run | None:
        label = self.label
        runs = [run for sheet, corner in label._fw_view.shown() for run in sheet.runs_at(point - corner)]
        return runs[-1] if runs and runs[-1].serial < label._fw_view.limit else None

    def link_at(self, point: Vector2) -> Link | None:
        run = self.run_at(point) if self.label._fw_document.has_links else None
        return None if run is None else run.style.link

    def let_go(self) -> None:
        self.is_selecting, self._pressed = False, None

    def relight(self) -> None:
        """After the pointer has moved, or the text under it."""
        link = None if self.pointer is None else self.link_at(self.pointer)
        before, self.lit = self.lit, link or (self.chosen[0] if self.chosen else None)
        if self.lit is not before:
            label, now = self.label, self.lit
            label.queue_redraw()
            if before is not None:
                label.meta_hover_ended.emit(before.meta)
            if now is not None and not self._state.is_freed:
                label.meta_hover_started.emit(now.meta)

    def take(self, event: InputEvent) -> None:
        label = self.label
        if isinstance(event, InputEventMouse):
            if not (label.scroll_active and label._fw_bars.take(event)):
                self._point(event)
        elif not (isinstance(event, InputEventKey) and event.pressed and self._obey(meaning_of(event))):
            self._navigate(event)

    # The mouse

    def drag(self) -> None:
        """Beyond the top or the bottom, it scrolls."""
        if self.pointer is not None and self.is_selecting:
            bars, y = self.label._fw_bars, self.pointer.y
            if self.label.scroll_active:
                bars.offset += vector(0, (min(y - bars.view.position.y, 0) + max(y - bars.view.end.y, 0)) / 2)
            if (serial := serial_at(self.label._fw_view.shown(), self.pointer)) is not None:
                self.select(self.anchor, int(min(serial, self.label._fw_view.limit)))

    def _point(self, event: InputEventMouse) -> None:
        label, self.pointer = self.label, event.position
        if isinstance(event, InputEventMouseMotion):
            self.drag()
            self.relight()
        elif is_right_click(event) and label.context_menu_enabled:
            label.accept_event()
            label._fw_open_menu(event.position)
        elif is_left_button(event) and event.pressed:
            self._press(event)
        elif is_left_button(event):
            link = self._pressed
            self.let_go()
            is_click = self.anchor == self.caret and not event.canceled
            if is_click and link is not None and link is self.link_at(event.position):
                label.meta_clicked.emit(link.meta)

    def _press(self, event: InputEventMouseButton) -> None:
        label, self._pressed = self.label, self.link_at(event.position)
        serial = serial_at(label._fw_view.shown(), event.position) if label.selection_enabled else None
        if self._pressed is not None or serial is not None:
            label.accept_event()
        if serial is not None and event.double_click and self._pressed is None:
            passage = label._fw_document.passages[label._fw_page.index_of_serial(serial)]
            start, end = word_around("".join(passage.parts), serial - passage.serial)
            self.select(passage.serial + start, passage.serial + end)
        elif serial is not None:
            self.is_selecting = True
            self.select(self.anchor if event.shift_pressed else serial, serial)

    # Keys and gamepads

    def choose_first_link(self) -> None:
        self.chosen = next(self._links(1, in_view=True), None)
        self.relight()

    def used_directions(self) -> tuple[str, ...]:
        along = [action for action, step in _ALONG.items() if any(self._links(step, in_view=False))]
        down = [action for action, step in _DOWN.items() if self._can_scroll(step) or any(self._links(step, True))]
        return *along, *down

    def rects_of(self, link: Link) -> Iterator[Rect2]:
        for sheet, corner in self.label._fw_view.shown():
            pieces = ((row, piece) for row in sheet.rows for piece in row.pieces if piece.run.style.link is link)
            yield from (Rect2(at + corner, size) for row, piece in pieces for at, size in row.rects_of(piece))

    def _obey(self, meaning: str | None) -> bool:
        label = self.label
        if meaning == "menu" and label.context_menu_enabled:
            label._fw_open_menu(Vector2.ZERO)
        elif meaning in ("copy", "select_all") and label.selection_enabled and label.shortcut_keys_enabled:
            label.menu_option(meaning == "select_all")
        else:
            return False
        label.accept_event()
        return True

    def _navigate(self, event: InputEvent) -> None:
        """After a mere click on it, the keys are still the game's."""
        label, action = self.label, next((each for each in (*_ALONG, *_DOWN, *_PAGES) if is_press_of(event, each)), "")
        step, bars = (_ALONG | _DOWN | _PAGES).get(action, 0), label._fw_bars
        if not label._fw_shows_focus():
            return
        if action and action not in _PAGES and (link := next(self._links(int(step), action in _DOWN), None)):
            label.accept_event()
            self.chosen = link
            label._fw_view.reveal(link[1])
            self.relight()
        elif action and action not in _ALONG and self._can_scroll(step):
            label.accept_event()
            bars.offset += vector(0, step * (NOTCH if action in _DOWN else bars.view.size.y))
            if self.chosen is not None and not self._is_in_view(self.chosen[0]):
                self.chosen = None
                self.relight()
        elif self.chosen is not None and is_press_of(event, "ui_accept"):
            label.accept_event()
            if not event.is_echo():
                label.meta_clicked.emit(self.chosen[0].meta)

    def _is_in_view(self, link: Link) -> bool:
        return any(map(self.label._fw_bars.view.intersects, self.rects_of(link)))

    def _can_scroll(self, step: float) -> bool:
        return self.label.scroll_active and self.label._fw_bars.can_scroll(vector(0, step))

    def _links(self, step: int, in_view: bool) -> Iterator[tuple[Link, int]]:
        """Those after the chosen one, or before it. With none chosen, it starts from that edge of the view."""
        label = self.label
        page, top, limit = label._fw_view.settled(), label._fw_bars.offset.y, label._fw_view.limit
        passages, shown = page.document.passages, page.between(top, top + label._fw_bars.view.size.y - 1)
        if not page.document.has_links:
            return
        if in_view:
            ahead: Iterator[Any] = (passage for passage, _ in shown[::step])
        else:
            first = page.index_of_serial(self.chosen[1] if self.chosen else shown[-(step < 0)][0].serial)
            ahead = (passages[index] for index in range(first, len(passages) if step > 0 else -1, step))
        for link, serial in chain.from_iterable(list(each.links.items())[::step] for each in ahead):
            is_next = self.chosen is None or (link is not self.chosen[0] and (serial - self.chosen[1]) * step > 0)
            if is_next and serial < limit and (not in_view or self._is_in_view(link)):
                yield link, serial
