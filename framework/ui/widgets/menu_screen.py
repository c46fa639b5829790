"""`MenuScreen`."""

from __future__ import annotations

from framework.canvas import CanvasLayer
from framework.core import Property, Signal, Vector2
from framework.core.conversions import none_or
from framework.scene import ProcessMode
from framework.ui.containers.box import HBoxContainer, VBoxContainer
from framework.ui.containers.scroll import ScrollContainer
from framework.ui.control.control import Control
from framework.ui.enums import ScrollMode
from framework.ui.parts import Part
from framework.ui.theme.text import as_text
from framework.ui.theme.theme import Theme
from framework.ui.widgets.button import Button
from framework.ui.widgets.label import Label
from framework.ui.widgets.popup import Popup

_LEAST_HEIGHT = 450  # in a viewport that is shorter, or narrower than the rows, the whole menu is scaled down
_ROUND_THE_ROWS = Vector2(60, 170)
_BAR_ROOM = Vector2(16, 0)


class MenuScreen(CanvasLayer):
    """A modal screen with a heading, rows that scroll, and a footer. It works while the tree is paused."""

    closed = Signal[()]()

    title = Property("", as_text, "_fw_remake")
    """The heading."""
    theme = Property[Theme | None](None, none_or(Theme), "_fw_theme_changed")
    """Its look."""

    layer = 100
    process_mode = ProcessMode.ALWAYS

    def _fw_make_rows(self) -> Control:
        raise NotImplementedError

    def _fw_fill_footer(self, footer: HBoxContainer) -> None:
        """With what goes before the Done button."""

    def _fw_opening(self) -> None:
        """Called each time, once the rows exist."""

    @Part
    def _fw_menu_popup(self) -> Popup:
        popup = Popup(name="Popup", exclusive=True, theme=self.theme)
        column = popup.add_child(VBoxContainer(separation=12))
        column.add_child(Label(text=self.title, theme_type_variation="HeaderMedium"))
        self._fw_menu_scroll = column.add_child(ScrollContainer(horizontal_scroll_mode=ScrollMode.DISABLED))
        self._fw_menu_rows = self._fw_menu_scroll.add_child(self._fw_make_rows())
        self._fw_fill_footer(footer := column.add_child(HBoxContainer(separation=8)))
        done = footer.add_child(Button(name="Done", text="Done", theme_type_variation="PrimaryButton"))
        done.pressed.connect(self.hide)
        popup.popup_hide.connect(self._fw_popup_closed)
        self._fw_menu_rows.resized.connect(self._fw_fit_viewport)
        return popup

    def _fw_ready(self) -> None:
        self._fw_theme_changed()
        self.get_viewport().size_changed.connect(self._fw_fit_viewport)
        self._fw_visibility_changed()

    def _fw_remake(self) -> None:
        if self._fw_has_popup() and self._fw.is_inside_tree:
            self._fw_menu_popup.free()
            self._fw_theme_changed()
            self._fw_visibility_changed()

    def _fw_has_popup(self) -> bool:
        return MenuScreen._fw_menu_popup.existing(self) is not None

    def _fw_visibility_changed(self) -> None:
        if self.visible and self._fw.is_inside_tree and self._fw.is_ready:
            popup = self._fw_menu_popup
            self._fw_opening()
            self._fw_fit_viewport()
            popup.popup_centered()

    def _fw_theme_changed(self) -> None:
        if self._fw.is_ready:
            self._fw_menu_popup.theme = self.theme

    def _fw_popup_closed(self) -> None:
        if not self._fw_has_popup() or self._fw_menu_popup._fw.is_leaving:
            self.call_deferred(self._fw_replace_popup)
        else:
            self._fw_menu_popup.hide()
            self.hide()
            self.closed.emit()

    def _fw_replace_popup(self) -> None:
        if not self._fw_has_popup():  # a game has freed it, and not the menu
            self._fw_visibility_changed()

    def _fw_fit_viewport(self) -> None:
        if not self._fw_has_popup():
            return
        size = self.get_viewport().size
        needed = self._fw_menu_rows.get_combined_minimum_size() + _BAR_ROOM
        scale = max(min(1.0, size.x / (needed.x + _ROUND_THE_ROWS.x), size.y / _LEAST_HEIGHT), 0.01)
        self.scale, self.offset = Vector2.ONE * scale, size * (1 - scale) / 2
        self._fw_menu_scroll.custom_minimum_size = needed.min(size / scale - _ROUND_THE_ROWS).round()
