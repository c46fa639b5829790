"""`ScrollContainer`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from framework.core import Property, Rect2, Vector2, clamp
from framework.core.conversions import checked, not_nan
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouseButton, InputEventMouseMotion
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.containers.container import Container
from framework.ui.control.control import Control
from framework.ui.enums import MouseFilter, ScrollMode
from framework.ui.events import is_left_button, is_press_of
from framework.ui.layout.layout import EXPAND, EXPAND_FILL, slack_before
from framework.ui.theme.stylebox import draw_part
from framework.ui.theme.theme import Items

_NOTCH = 48.0
_SHORTEST_GRABBER = 24.0
_KEY_STEPS = {"ui_left": Vector2.LEFT, "ui_right": Vector2.RIGHT, "ui_up": Vector2.UP, "ui_down": Vector2.DOWN}
_PAGE_STEPS = {"ui_page_up": -1.0, "ui_page_down": 1.0}


class ScrollContainer(Container):
    """A window onto a larger child, moved by the wheel, its bars and the focus. Scrolling lays nothing out again.

    Give it a `focus_mode`, and while it has focus the directions and page keys scroll it too.
    """

    horizontal_scroll_mode = Property(ScrollMode.AUTO, ScrollMode, "update_minimum_size")
    """DISABLED makes the child as wide as this is, which is what wrapped text needs."""
    vertical_scroll_mode = Property(ScrollMode.AUTO, ScrollMode, "update_minimum_size")
    """DISABLED makes the child as tall as this is."""
    follow_focus = True
    """Whether it scrolls to show the Control that keys or a gamepad move the focus to."""

    _fw_chosen_mouse_filter = MouseFilter.STOP
    clip_contents = True
    _fw_clips_itself = False
    _fw_scrolled = _fw_content_size = _fw_view_size = _fw_view_corner = Vector2.ZERO
    _fw_shows_bar: Sequence[bool] = False, False
    _fw_bar_drag: tuple[int, int, float] | None = None  # the device, the axis, and where on the grabber

    @property
    def scroll_horizontal(self) -> float:
        """How far it has scrolled to the right, in pixels."""
        return self._fw_scroll_now().x

    @scroll_horizontal.setter
    def scroll_horizontal(self, distance: float) -> None:
        self._fw_scroll_to(self._fw_scrolled.with_x(checked("scroll_horizontal", distance, not_nan)))

    @property
    def scroll_vertical(self) -> float:
        """How far it has scrolled down, in pixels."""
        return self._fw_scroll_now().y

    @scroll_vertical.setter
    def scroll_vertical(self, distance: float) -> None:
        self._fw_scroll_to(self._fw_scrolled.with_y(checked("scroll_vertical", distance, not_nan)))

    def get_scroll_limit(self) -> Vector2:
        """The farthest that it can scroll."""
        self._fw_layout.require()
        return (self._fw_content_size - self._fw_view_size).max(Vector2.ZERO)

    def ensure_control_visible(self, control: Control) -> None:
        """Scrolls as little as shows a Control below it."""
        if not self.is_ancestor_of(control):
            raise ValueError(f"{control!r} is not below {self!r}")
        control._fw_layout.require()  # a `resized` listener may free it
        if not control._fw.is_freed and (transform := self.get_global_transform()).determinant():
            rect = transform.affine_inverse().translated(-self._fw_view_corner) * control._fw_global_bounds()
            self._fw_scroll_to(self._fw_scrolled + (rect.end - self._fw_view_size).max(Vector2.ZERO).min(rect.position))

    def _fw_bring_into_view(self, descendant: Control) -> None:
        between = takewhile(lambda each: each is not self, (descendant, *descendant.ancestors()))
        is_afloat = any(getattr(each, "top_level", False) for each in between)
        if self.follow_focus and not is_afloat and self.is_ancestor_of(descendant):
            self.ensure_control_visible(descendant)

    def _fw_scroll_now(self) -> Vector2:
        self._fw_layout.require()
        return self._fw_scrolled

    def _fw_scroll_to(self, wanted: Vector2) -> None:
        self._fw_scrolled = wanted
        if self._fw_gui is not None:
            self._fw_scrolled = wanted.clamp(Vector2.ZERO, self.get_scroll_limit()).round()
            corner, view = self._fw_view_corner - self._fw_scrolled, self._fw_view_size
            for child in self._fw_layout.get_arranged():
                inset_x = slack_before(child.across, view.x - child.width) if child.across & EXPAND else 0
                inset_y = slack_before(child.down, view.y - child.height) if child.down & EXPAND else 0
                child.move_to(corner.x + inset_x, corner.y + inset_y)
            self.queue_redraw()

    def _fw_modes(self) -> tuple[ScrollMode, ScrollMode]:
        return self.horizontal_scroll_mode, self.vertical_scroll_mode

    def _fw_bar_look(self, axis: int) -> Items:
        """In Godot the bars are nodes, with theme types of their own."""
        if not self._fw_look.is_godot:
            return self._fw_look
        return self._fw_theming.find_stack().items(("ScrollBar", "VScrollBar" if axis else "HScrollBar", ""))

    def _fw_bar_width(self, axis: int) -> float:
        look = self._fw_bar_look(axis)
        return look["scroll"].get_minimum_size()[1 - axis] if look.is_godot else look["bar_width"]  # type: ignore[no-any-return]

    def _fw_gutters(self, is_wanted: Sequence[bool]) -> Vector2:
        """The room that the horizontal and the vertical bar take, if they are wanted."""
        gap = self._fw_look["bar_separation"]
        return vector(*((self._fw_bar_width(axis) + gap) * is_wanted[axis] for axis in (1, 0)))

    def _fw_bars_for(self, content: Vector2, view: Vector2) -> list[bool]:
        return [
            mode is ScrollMode.SHOW_ALWAYS or (mode in (ScrollMode.AUTO, ScrollMode.RESERVE) and needed > room)
            for mode, needed, room in zip(self._fw_modes(), content, view, strict=True)
        ]

    def _fw_room_for_bars(self, content: Vector2, view: Vector2) -> Vector2:
        shown, modes = self._fw_bars_for(content, view), self._fw_modes()
        return self._fw_gutters([shown[axis] or modes[axis] is ScrollMode.RESERVE for axis in (0, 1)])

    def _get_minimum_size(self) -> Vector2:
        """Ours keeps room for a bar that may come, and Godot's only for one that is there."""
        modes, content, layout = self._fw_modes(), self._fw_largest_child(), self._fw_layout
        view = vector(layout.width, layout.height) if self._fw_look.is_godot else -Vector2.ONE
        needed = (content + self._fw_room_for_bars(content, view)) * vector(not modes[0], not modes[1])
        return needed + self.get_theme_stylebox("panel").get_minimum_size()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if not all(self._fw_modes()) and self._fw_look.is_godot:
            self.update_minimum_size()

    def _sort_children(self) -> None:
        modes, content, is_godot = self._fw_modes(), self._fw_largest_child(), self._fw_look.is_godot
        corner, whole = self.get_theme_stylebox("panel").get_content_rect(self.size)
        # One bar can take the room that makes the other necessary, which Godot overlooks.
        left_over = whole if is_godot else whole - self._fw_room_for_bars(content, whole)
        view = (whole - self._fw_room_for_bars(content, left_over)).max(Vector2.ZERO)
        self._fw_shows_bar, self._fw_content_size = self._fw_bars_for(content, left_over), content
        self._fw_view_corner, self._fw_view_size = corner, view
        for child in self.get_arranged_children():
            needed, flags = child.get_combined_minimum_size(), (child._fw_layout.across, child._fw_layout.down)
            if is_godot:
                fills = [each & EXPAND_FILL == EXPAND_FILL for each in flags]
            else:
                fills = [bool(flags[axis] & EXPAND) or modes[axis] is ScrollMode.DISABLED for axis in (0, 1)]
            width, height = (max(needed[axis], view[axis] if fills[axis] else 0) for axis in (0, 1))
            child._fw_layout.resize(width, height)
        self._fw_scroll_to(self._fw_scrolled)

    def _fw_clip_rect(self) -> Rect2:
        self._fw_layout.require()
        return Rect2(self._fw_view_corner, self._fw_view_size)

    def _fw_used_directions(self) -> tuple[str, ...]:
        return tuple(action for action, step in _KEY_STEPS.items() if self._fw_can_scroll(step))

    def _fw_can_scroll(self, by: Vector2) -> bool:
        return (self._fw_scrolled + by.sign()).clamp(Vector2.ZERO, self.get_scroll_limit()).round() != self._fw_scrolled

    def _fw_gui_input(self, event: InputEvent) -> None:
        if is_left_button(event):
            self._fw_abandon_press()
            if event.pressed:
                self._fw_grab_bar(event)
        elif isinstance(event, InputEventMouseMotion):
            if self._fw_bar_drag is not None and self._fw_bar_drag[0] == event.device:
                self._fw_drag_bar(event.position)
        elif self._fw_can_scroll(by := self._fw_step_for(event)):
            self.accept_event()
            self._fw_scroll_to(self._fw_scrolled + by)

    def _fw_step_for(self, event: InputEvent) -> Vector2:
        if isinstance(event, InputEventMouseButton):
            x, y = WHEEL_DIRECTIONS.get(event.button_index, (0, 0)) if event.pressed else (0, 0)
            is_sideways = event.shift_pressed or not self.get_scroll_limit().y
            return (vector(x - y, 0) if is_sideways else vector(x, -y)) * (_NOTCH * event.factor)
        steps = {action: step * _NOTCH for action, step in _KEY_STEPS.items()}
        steps |= {action: vector(0, pages * self._fw_view_size.y) for action, pages in _PAGE_STEPS.items()}
        return next((step for action, step in steps.items() if is_press_of(event, action)), Vector2.ZERO)

    def _fw_grabber(self, axis: int) -> tuple[float, float]:
        """Where along its bar it starts, and how long it is."""
        view, limit = self._fw_view_size[axis], self.get_scroll_limit()[axis]
        if not limit:
            return 0.0, view
        length = clamp(view * view / (view + limit), min(_SHORTEST_GRABBER, view), view)
        return (view - length) * self._fw_scrolled[axis] / limit, length

    def _fw_grab_bar(self, event: InputEventMouseButton) -> None:
        point = event.position - self._fw_view_corner
        for axis in (0, 1):
            if self._fw_shows_bar[axis] and point[1 - axis] >= self._fw_view_size[1 - axis]:
                start, length = self._fw_grabber(axis)
                held_at = point[axis] - start
                self._fw_bar_drag = event.device, axis, held_at if 0 <= held_at <= length else length / 2
                self._fw_drag_bar(event.position)

    def _fw_drag_bar(self, point: Vector2) -> None:
        assert self._fw_bar_drag is not None
        _, axis, held_at = self._fw_bar_drag
        if (travel := self._fw_view_size[axis] - self._fw_grabber(axis)[1]) > 0:
            distance = (point[axis] - self._fw_view_corner[axis] - held_at) / travel * self.get_scroll_limit()[axis]
            self._fw_scroll_to(self._fw_scrolled.with_y(distance) if axis else self._fw_scrolled.with_x(distance))

    def _fw_abandon_press(self) -> None:
        if self._fw_bar_drag is not None:
            self._fw_bar_drag = None
            self.queue_redraw()

    def _fw_bar_piece(self, axis: int, start: float, length: float) -> Rect2:
        room = self.get_theme_stylebox("panel").get_content_rect(self.size)
        width, start = min(self._fw_bar_width(axis), room.size[1 - axis]), start + room.position[axis]
        return (
            Rect2(room.end.x - width, start, width, length) if axis else Rect2(start, room.end.y - width, length, width)
        )

    def _fw_draw(self) -> None:
        self._fw_look["panel"].draw(self, self._fw_own_rect())
        self._fw_draw_focus(self._fw_own_rect().grow(3))
        for axis in (0, 1):
            if self._fw_shows_bar[axis]:
                look, is_held = self._fw_bar_look(axis), self._fw_bar_drag is not None and self._fw_bar_drag[1] == axis
                look["scroll"].draw(self, self._fw_bar_piece(axis, 0, self._fw_view_size[axis]))
                held = look.get("grabber_pressed", look["grabber_highlight"])
                draw_part(self, held if is_held else look["grabber"], self._fw_bar_piece(axis, *self._fw_grabber(axis)))
