"""Modal popups."""

from __future__ import annotations

from functools import partial

from framework.canvas.redraws import Redraws
from framework.core import Rect2, Signal, Transform2D, Vector2
from framework.core.errors import call_all
from framework.core.vector2 import Vector2Like, as_vector
from framework.input import InputEvent, InputEventMouse, InputEventMouseButton
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.containers.container import PanelContainer
from framework.ui.enums import BuiltInTheme, LayoutPreset
from framework.ui.events import is_press_of
from framework.ui.layout.anchors import set_rect
from framework.ui.routing.picking import is_within
from framework.ui.widgets.base_button import BaseButton

_Z_INDEX = 4000
_GAP_BELOW_A_BUTTON = 2


class Popup(PanelContainer):
    """A panel in front of its layer that, while visible, takes all input and keeps the focus inside itself.

    It starts hidden. `ui_cancel` or a click outside closes it, and the focus goes back to where it was.
    """

    about_to_popup = Signal[()]()
    popup_hide = Signal[()]()

    exclusive = False
    """Whether a click outside leaves it open."""
    close_on_escape = True
    """Whether `ui_cancel` closes it."""

    top_level = True
    visible = False
    _fw_is_open = False
    _fw_undone_camera = Transform2D.IDENTITY  # keeps it still on the screen when it is not on a CanvasLayer

    def popup(self, rect: Rect2 | None = None) -> None:
        """Opens it where it is, or in a rectangle of the viewport, which it is moved to stay inside."""
        if not self._fw_announce_popup():
            return
        if rect is not None:
            self._fw_place_in(rect)
        self.show()

    def popup_centered(self, size: Vector2Like | None = None) -> None:
        """Opens it in the middle of the viewport, at least as large as its contents need."""
        if not self._fw_announce_popup():
            return
        if size is not None:
            self.size = as_vector(size)
        self.anchors_preset = LayoutPreset.CENTER
        self.show()

    def get_transform(self) -> Transform2D:
        return self._fw_undone_camera * super().get_transform()

    @property
    def _fw_is_window(self) -> bool:  # type: ignore[override]
        """As one from a Godot scene is there. A window's place is not mirrored."""
        return self.built_in_theme is BuiltInTheme.GODOT

    def _fw_place_in(self, rect: Rect2) -> None:
        self.anchors_preset = LayoutPreset.TOP_LEFT
        from_screen = (self.get_canvas_transform() * self._fw_undone_camera).affine_inverse()
        rect, screen = from_screen * rect, from_screen * self.get_viewport_rect()
        set_rect(self._fw_layout, *rect.position, *rect.size)
        self.position = rect.position.min(screen.end - self.size).max(screen.position).round()

    def _fw_screen_scale(self) -> Vector2:
        """That of its CanvasLayer."""
        return (self.get_canvas_transform() * self._fw_undone_camera).get_scale().abs()

    def _fw_screen_size(self) -> Vector2:
        return self.get_combined_minimum_size() * self._fw_screen_scale()

    def _fw_open_below(self, rect: Rect2) -> None:
        """Or above, if only there it fits. It is at least as wide as the rectangle."""
        if not self._fw_announce_popup():
            return
        size, gap = self._fw_screen_size(), _GAP_BELOW_A_BUTTON * (not self._fw_look.is_godot)
        below, above, width = rect.end.y + gap, rect.position.y - gap - size.y, max(size.x, rect.size.x)
        y = above if below + size.y > self.get_viewport().size.y and above >= 0 else below
        self._fw_place_in(Rect2(rect.end.x - width if self.is_layout_rtl() else rect.position.x, y, width, 0))
        self.show()

    def _fw_undo_camera(self) -> None:
        is_in_world = self.get_canvas_layer_node() is None
        undone = self.get_canvas_transform().affine_inverse() if is_in_world else Transform2D.IDENTITY
        if undone != self._fw_undone_camera:
            self._fw_undone_camera = undone
            self._fw_placement_changed()

    def _fw_announce_popup(self) -> bool:
        """Returns whether it can still open, after its listeners have had their turn."""
        if self._fw_gui is None:
            raise RuntimeError(f"{self!r} is not in a tree: add_child it before opening it")
        self._fw_undo_camera()
        self.about_to_popup.emit()
        if is_there := self._fw.is_inside_tree:
            self._fw_fill_popup()
        return is_there

    def _fw_fill_popup(self) -> None:
        """A subclass fills itself here."""

    def _fw_dismiss_popup(self) -> None:
        self.hide()

    def _fw_pointed_outside(self, event: InputEventMouse) -> None:
        is_click = isinstance(event, InputEventMouseButton) and event.button_index not in WHEEL_DIRECTIONS
        if is_click and not self.exclusive:
            self._fw_dismiss_popup()

    def _fw_take_leftover(self, event: InputEvent) -> None:
        """Gets what its focused Control had no use for. Nothing goes further."""
        buttons = [each for each in self.walk() if isinstance(each, BaseButton)] if event.is_pressed() else []
        is_shortcut = any(each._fw_try_shortcut(event) for each in reversed(buttons))
        if not is_shortcut and self.close_on_escape and is_press_of(event, "ui_cancel"):
            self._fw_dismiss_popup()

    def _fw_focus_first(self) -> None:
        gui, player = self._fw_gui, self.input.player
        if gui is None or (player in gui.focus.owners and is_within(gui.focus.owners[player], self)):
            return
        if (first := gui.navigator.first_in(self, player)) is not None:
            gui.focus.give(first, player)

    def _fw_set_open(self, is_open: bool) -> None:
        if is_open == self._fw_is_open or self._fw_gui is None or (is_open and self._fw.is_leaving):
            return
        self._fw_is_open, popups = is_open, self._fw_gui.popups
        before_drawing = self.get_tree().service(Redraws).flushing
        (before_drawing.connect if is_open else before_drawing.disconnect)(self._fw_undo_camera)
        if is_open:
            self.z_index = max((each.z_index + 1 for each in popups.open), default=_Z_INDEX)
            call_all([self._fw_fill_popup, partial(popups.push, self), self._fw_focus_first])
        else:
            call_all([partial(popups.pop, self), self.popup_hide.emit])

    def _fw_visibility_changed(self) -> None:
        try:
            super()._fw_visibility_changed()
        finally:
            self._fw_set_open(self.is_visible_in_tree())

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        if self._fw.is_ready:
            self.call_deferred(self._fw_visibility_changed)

    def _fw_ready(self) -> None:
        self._fw_set_open(self.is_visible_in_tree())

    def _fw_exit_tree(self) -> None:
        call_all([partial(self._fw_set_open, False), super()._fw_exit_tree])

    def _fw_viewport_resized(self) -> None:
        super()._fw_viewport_resized()
        self.queue_redraw()

    def _fw_placement_changed(self) -> None:
        self.queue_redraw()
        super()._fw_placement_changed()

    def _fw_draw(self) -> None:
        transform, backdrop = self.get_global_transform_with_canvas(), self.get_theme_color("backdrop_color")
        if backdrop.a and not self.input.player and transform.determinant():
            self.draw_rect(transform.affine_inverse() * self.get_viewport_rect(), backdrop)
        super()._fw_draw()


class PopupPanel(Popup):
    """A `Popup` under the name that Godot has for one with a panel."""
