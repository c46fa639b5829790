"""`Control`, the base of every widget."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, TypeVarTuple

from framework.core import Property, Rect2, Signal, Vector2
from framework.input import Input, InputEvent
from framework.ui.control.anchors import Anchored
from framework.ui.enums import FocusMode, MouseFilter, Side
from framework.ui.theme.stylebox import StyleBoxFlat
from framework.ui.theme.text import as_text

if TYPE_CHECKING:
    from framework.ui.routing.gui import Gui
    from framework.ui.routing.picking import PickIndex

Args = TypeVarTuple("Args")


class _MouseSignal(Signal[*Args]):
    """Whoever reaches for one of these wants the Control to notice the mouse."""

    def __get__(self, instance: object, owner: type | None) -> Self:
        if isinstance(instance, Control) and not (instance._fw_is_listened_to or instance._fw.is_freed):
            instance._fw_is_listened_to = True
            instance._fw_mouse_role_changed()
        return super().__get__(instance, owner)


class Control(Anchored):
    """A rectangle of user interface. It sees input before the game does, and what it takes the game never sees."""

    gui_input = _MouseSignal[InputEvent]()
    """Emitted just before `_gui_input`."""
    mouse_entered = _MouseSignal[()]()
    mouse_exited = _MouseSignal[()]()
    focus_entered = Signal[()]()
    focus_exited = Signal[()]()

    focus_mode = Property(FocusMode.NONE, FocusMode, "_fw_availability_changed")
    """How it can get the focus, and with it keys and gamepad input."""
    tooltip_text = Property("", as_text, "_fw_mouse_role_changed")
    """Shown when the pointer rests on it."""
    focus_next: Control | str | None = None
    """Where Tab goes from here, as a Control or a node path. None is the next in the tree."""
    focus_previous: Control | str | None = None
    """Where Shift+Tab goes."""
    focus_neighbor_left: Control | str | None = None
    """Where `ui_left` goes. None is the nearest Control that way; the other three are alike."""
    focus_neighbor_top: Control | str | None = None
    focus_neighbor_right: Control | str | None = None
    focus_neighbor_bottom: Control | str | None = None

    _fw_is_ui = True
    _fw_derived = ("position", "size", "anchors_preset")
    _fw_gui: Gui | None = None  # while in a tree
    _fw_chosen_mouse_filter: MouseFilter | None = None
    _fw_is_listened_to = False
    _fw_known_input: Input | None = None
    _fw_is_text_field = False
    _fw_is_greyed_out = False
    _fw_hover_count = 0
    _fw_filed_in: PickIndex | None = None
    _fw_pick_index: PickIndex | None = None  # of its children

    def _gui_input(self, event: InputEvent) -> Any:
        """Sees the mouse over it, with positions in its own coordinates, and other devices while it has focus."""

    def _has_point(self, point: Vector2) -> bool:
        """Override this to make only a part of its rectangle answer to the mouse."""
        return True

    def _get_tooltip(self, at_position: Vector2) -> str:
        """Override this for a tooltip that depends on where the pointer is."""
        return self.tooltip_text

    def accept_event(self) -> None:
        """Takes the current event, so that the game sees neither it nor its release, by any means."""
        self.get_tree().root.set_input_as_handled()

    @property
    def mouse_filter(self) -> MouseFilter:
        """Whether it takes mouse events. Widgets and panels STOP them, and decoration IGNOREs them.

        Left unset, decoration that overrides `_gui_input` is STOP, and decoration that has a tooltip, a focus
        mode or a listener to its mouse signals is PASS.
        """
        if self._fw_chosen_mouse_filter is not None:
            return self._fw_chosen_mouse_filter
        if type(self)._gui_input is not Control._gui_input:
            return MouseFilter.STOP
        is_curious = self._fw_is_listened_to or self.focus_mode or self.tooltip_text
        return MouseFilter.PASS if is_curious else MouseFilter.IGNORE

    @mouse_filter.setter
    def mouse_filter(self, mouse_filter: MouseFilter) -> None:
        self._fw_chosen_mouse_filter = MouseFilter(mouse_filter)
        self._fw_mouse_role_changed()

    def get_parent_control(self) -> Control | None:
        """Its parent, if that is a Control."""
        return parent if isinstance(parent := self.get_parent(), Control) else None

    def get_tooltip(self, at_position: Vector2 = Vector2.ZERO) -> str:
        """The tooltip that it would show at a point."""
        return self._get_tooltip(at_position)

    def is_hovered(self) -> bool:
        """Whether a pointer is over it."""
        return self._fw_hover_count > 0

    def grab_focus(self, player: int | None = None) -> None:
        """Takes the focus of a local player, or with 0 the shared one. The default is the `player` it is below.

        Nothing happens if it is hidden or disabled, or outside an open popup.
        """
        if self._fw_gui is None:
            raise RuntimeError(f"{self!r} is not in a tree yet: call grab_focus in _ready or later")
        if self.focus_mode is FocusMode.NONE:
            raise ValueError(f"{self!r} cannot take focus: set its focus_mode to FocusMode.ALL")
        self._fw_gui.focus.give(self, self.input.player if player is None else player)

    def release_focus(self, player: int | None = None) -> None:
        """Gives up one player's focus, or everyone's."""
        if self._fw_gui is not None:
            self._fw_gui.focus.take_from(self, player)

    def has_focus(self, player: int | None = None) -> bool:
        """Whether it has that player's focus, or anyone's."""
        players = self.get_focus_players()
        return bool(players) if player is None else player in players

    def get_focus_players(self) -> list[int]:
        """The players whose focus it has, with 0 for the shared focus."""
        return [] if self._fw_gui is None else self._fw_gui.focus.players_of(self)

    def find_next_valid_focus(self) -> Control | None:
        """Where Tab would go."""
        return None if self._fw_gui is None else self._fw_gui.navigator.in_tab_order(self, 1)

    def find_prev_valid_focus(self) -> Control | None:
        """Where Shift+Tab would go."""
        return None if self._fw_gui is None else self._fw_gui.navigator.in_tab_order(self, -1)

    def find_valid_focus_neighbor(self, side: Side) -> Control | None:
        """Where an arrow key, the D-pad or the stick would go."""
        return None if self._fw_gui is None else self._fw_gui.navigator.towards(self, side)

    def _fw_gui_input(self, event: InputEvent) -> None:
        """The framework's own widgets act here, after `_gui_input`. They always get the release of a press."""

    def _fw_used_directions(self) -> tuple[str, ...]:
        """The `ui_*` directions that it uses itself, so that a stick is kept from the game before it gets there."""
        return ()

    def _fw_abandon_press(self) -> None:
        """Ends whatever press or drag is under way, with no effect."""

    def _fw_hover_changed(self) -> None:
        """Called when the first pointer enters, and when the last leaves."""

    def _fw_focus_changed(self) -> None:
        self.queue_redraw()

    def _fw_tick_focused(self, now: float) -> None:
        """Called each frame while it has focus."""

    def _fw_bring_into_view(self, descendant: Control) -> None:
        """Called when a Control below it gets the focus."""

    def _fw_can_take_focus(self) -> bool:
        is_unable = self._fw_is_greyed_out or self._fw.is_disabled() or self._fw.is_leaving
        return bool(self.focus_mode) and not is_unable and self.is_visible_in_tree()

    def _fw_draw_focus(self, rect: Rect2) -> None:
        """A ring for each player, one inside the other. A click gives focus without one."""
        if self._fw_gui is None:
            return
        ring, colors = self._fw_theme_look["focus"], self._fw_theme_look["player_colors"]
        for index, player in enumerate(self._fw_gui.focus.players_of(self, shown_only=True)):
            if player and isinstance(ring, StyleBoxFlat):
                ring = ring.duplicate(border_color=colors[(player - 1) % len(colors)])
            ring.draw(self, rect.grow(-3 * index))

    def _fw_availability_changed(self) -> None:
        self._fw_mouse_role_changed()
        if self._fw_gui is not None:
            self._fw_gui.review(self)

    def _fw_mouse_role_changed(self) -> None:
        if self._fw_filed_in is not None:
            self._fw_filed_in.mark(self)

    def _fw_placement_changed(self) -> None:
        super()._fw_placement_changed()
        self._fw_mouse_role_changed()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        self._fw_mouse_role_changed()

    def _fw_visibility_changed(self) -> None:
        super()._fw_visibility_changed()
        self._fw_availability_changed()

    def _fw_inherited(self, has_new_mode: bool) -> None:
        source, self._fw_known_input = self._fw_known_input, self.input
        if has_new_mode:
            self._fw_availability_changed()
        if self._fw_gui and source is not None and self.input is not source and self.has_focus(source.player):
            self._fw_gui.focus.give(self, self.input.player)  # it has been handed to another player
            self.release_focus(source.player)

    def _fw_top_level_changed(self) -> None:
        super()._fw_top_level_changed()
        if self._fw_gui is not None:
            self._fw_gui.picker.remove(self)
            self._fw_gui.picker.add(self)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        if isinstance(parent := self.get_parent(), Control):
            self._fw_gui = parent._fw_gui
        else:
            from framework.ui.routing.gui import Gui  # which is written in terms of Control

            self._fw_gui = self.get_tree().service(Gui)
        assert self._fw_gui is not None
        self._fw_gui.picker.add(self)

    def _fw_exit_tree(self) -> None:
        assert self._fw_gui is not None
        self._fw_gui.forget(self)
        self._fw_gui = self._fw_pick_index = None
        super()._fw_exit_tree()
