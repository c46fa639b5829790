"""`Control`, the base of every widget."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import cos, degrees, radians, sin
from typing import Any, ClassVar, Self, TypeVarTuple

from framework.canvas import CanvasItem
from framework.canvas.quads import Command
from framework.core import Property, Rect2, Signal, Transform2D, Vector2
from framework.core.conversions import checked, finite, finite_vector, none_or, not_negative
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.input import CursorShape, Input, InputEvent
from framework.scene import AutoTranslateMode, Node, Viewport
from framework.ui.control import anchoring, direction, dragging, focusing, switches, theme_items
from framework.ui.control.theming import Theming, override_paths
from framework.ui.enums import (
    BuiltInTheme,
    FocusMode,
    GrowDirection,
    LayoutDirection,
    LayoutPreset,
    MouseFilter,
    RecursiveBehavior,
    Side,
    SizeFlags,
)
from framework.ui.layout import anchors, joining
from framework.ui.layout.areas import area_of
from framework.ui.layout.layout import Layout
from framework.ui.routing.gui import Gui
from framework.ui.routing.picking import PickIndex
from framework.ui.theme.checks import ThemeItem
from framework.ui.theme.text import as_text
from framework.ui.theme.theme import Items, Theme

Args = TypeVarTuple("Args")

_ZERO = Vector2.ZERO


class _MouseSignal(Signal[*Args]):
    """Whoever reaches for one of these wants the Control to notice the mouse."""

    def __get__(self, instance: object, owner: type | None) -> Self:
        if isinstance(instance, Control) and not (instance._fw_is_listened_to or instance._fw.is_freed):
            instance._fw_is_listened_to = True
            instance._fw_mouse_role_changed()
        return super().__get__(instance, owner)


class _ThemeSignal(Signal[*Args]):
    """Whoever reaches for this wants the Control to notice changes of theme, even if it reads no item."""

    def __get__(self, instance: object, owner: type | None) -> Self:
        if isinstance(instance, Control):
            instance._fw_theming.watch()
        return super().__get__(instance, owner)


class Control(CanvasItem):
    """A rectangle of user interface. It sees input before the game does, and what it takes the game never sees."""

    __slots__ = ("_fw_layout", "_fw_theming")

    resized = Signal[()]()
    minimum_size_changed = Signal[()]()
    """Emitted once the layout is done, if it is visible and `get_combined_minimum_size()` has a new answer."""
    layout_direction_changed = Signal[()]()
    """Emitted when `is_layout_rtl()` has a new answer."""
    theme_changed = _ThemeSignal[()]()
    gui_input = _MouseSignal[InputEvent]()
    """Emitted just before `_gui_input`."""
    mouse_entered = _MouseSignal[()]()
    mouse_exited = _MouseSignal[()]()
    focus_entered = Signal[()]()
    focus_exited = Signal[()]()

    custom_minimum_size = Property(Vector2.ZERO, finite_vector, "update_minimum_size")
    """A size that it never goes below, whatever its contents need."""
    size_flags_horizontal = Property(SizeFlags.FILL, SizeFlags, "_fw_rejoin_layout")
    """How it uses the width that a container offers."""
    size_flags_vertical = Property(SizeFlags.FILL, SizeFlags, "_fw_rejoin_layout")
    """How it uses the height that a container offers."""
    size_flags_stretch_ratio = Property(1.0, not_negative, "_fw_rejoin_layout")
    """Its share of a box container, among the children that expand."""
    grow_horizontal = Property(GrowDirection.END, GrowDirection, "_fw_invalidate_layout")
    """Which way it grows when its minimum width needs more than its offsets give."""
    grow_vertical = Property(GrowDirection.END, GrowDirection, "_fw_invalidate_layout")
    """Which way it grows when its minimum height needs more than its offsets give."""
    layout_direction = Property(LayoutDirection.INHERITED, LayoutDirection, "_fw_find_direction")
    """Whether it and the Controls below it are mirrored, as right-to-left languages need."""
    rotation = Property(0.0, finite, "_fw_rotated_or_scaled")
    """In radians, about `pivot_offset`. Layout ignores it."""
    scale = Property(Vector2.ONE, finite_vector, "_fw_rotated_or_scaled")
    """About `pivot_offset`. Layout ignores it."""
    pivot_offset = Property(Vector2.ZERO, finite_vector, "_fw_placement_changed")
    """The point, in its own coordinates, that stays still when it turns or scales."""
    pivot_offset_ratio = Property(Vector2.ZERO, finite_vector, "_fw_placement_changed")
    """A fraction of its size that is added to `pivot_offset`: (0.5, 0.5) is its middle."""
    anchor_left: float = anchors.anchor_property(Side.LEFT)
    anchor_top: float = anchors.anchor_property(Side.TOP)
    anchor_right: float = anchors.anchor_property(Side.RIGHT)
    anchor_bottom: float = anchors.anchor_property(Side.BOTTOM)
    offset_left: float = anchors.offset_property(Side.LEFT)
    offset_top: float = anchors.offset_property(Side.TOP)
    offset_right: float = anchors.offset_property(Side.RIGHT)
    offset_bottom: float = anchors.offset_property(Side.BOTTOM)
    theme = Property[Theme | None](None, none_or(Theme), "_fw_retheme_subtree")
    """The theme of this Control and the Controls below it."""
    built_in_theme = Property(BuiltInTheme.INHERIT, BuiltInTheme, "_fw_retheme_subtree")
    """The look behind all its themes. A Control from a Godot scene has Godot's, with its font and its measurements."""
    theme_type_variation = Property("", as_text, "_fw_retheme")
    """One more type to look items up under, before its class: `"HeaderLarge"`, say, or a name of your own."""
    focus_mode = Property(FocusMode.NONE, FocusMode, "_fw_availability_changed")
    """How it can get the focus, and with it keys and gamepad input."""
    focus_behavior_recursive = Property(RecursiveBehavior.INHERITED, RecursiveBehavior, "_fw_switched")
    """DISABLED keeps the focus from it and the Controls below it, but for those that say ENABLED."""
    mouse_behavior_recursive = Property(RecursiveBehavior.INHERITED, RecursiveBehavior, "_fw_switched")
    """The same for the mouse, which passes them by whatever their `mouse_filter`."""
    tooltip_text = Property("", as_text, "_fw_mouse_role_changed")
    """Shown when the pointer rests on it."""
    tooltip_auto_translate_mode = Property(AutoTranslateMode.INHERIT, AutoTranslateMode)
    """Whether its tooltip is translated. INHERIT follows `auto_translate_mode`."""
    mouse_default_cursor_shape = Property(CursorShape.ARROW, CursorShape, "_fw_mouse_role_changed")
    """What the pointer looks like over it."""
    focus_next = Property["Control | str | None"](None, None, "_fw_focus_linked")
    """Where Tab goes from here, as a Control or a node path. None is the next in the tree."""
    focus_previous = Property["Control | str | None"](None, None, "_fw_focus_linked")
    """Where Shift+Tab goes."""
    focus_neighbor_left = Property["Control | str | None"](None, None, "_fw_focus_linked")
    """Where `ui_left` goes. None is the nearest Control that way; the other three are alike."""
    focus_neighbor_top = Property["Control | str | None"](None, None, "_fw_focus_linked")
    focus_neighbor_right = Property["Control | str | None"](None, None, "_fw_focus_linked")
    focus_neighbor_bottom = Property["Control | str | None"](None, None, "_fw_focus_linked")
    shortcut_context = Property[Node | None](None, none_or(Node), "_fw_focus_linked")
    """If it is set, the shortcuts of this button or menu work only while the focus is in that node or below it."""

    _fw_layout: Layout
    _fw_theming: Theming
    _fw_is_ui = True
    _fw_derived: ClassVar[tuple[str, ...]] = ("position", "size", "anchors_preset", "mouse_filter")
    _fw_theme_types: ClassVar[tuple[str, ...]] = ("Control",)
    _fw_arranges_children = False
    _fw_sized_by: Viewport | None = None
    _fw_gui: Gui | None = None  # while in a tree
    _fw_chosen_mouse_filter: MouseFilter | None = None
    _fw_is_listened_to = False
    _fw_known_input: Input | None = None
    _fw_is_text_field = _fw_is_window = False
    _fw_is_greyed_out = _fw_is_mouse_off = _fw_is_focus_off = False
    _fw_is_switched = False  # whether those two may ever have been set
    _fw_gives_drags = _fw_is_slot = _fw_makes_tooltips = False
    _fw_drag_forwarding: Mapping[str, Callable[..., Any]] = {}
    _fw_hover_count = 0
    _fw_filed_in: PickIndex | None = None
    _fw_pick_index: PickIndex | None = None  # of its children

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._fw_theme_types = tuple(base.__name__ for base in reversed(cls.__mro__))
        cls._fw_makes_tooltips = cls._make_custom_tooltip is not Control._make_custom_tooltip
        dragging.note_hooks(cls, Control)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """Here and not in `__init__`, so that a subclass need not call `super().__init__()`."""
        control = super().__new__(cls)
        control._fw.has_own_transform = True
        control._fw_layout, control._fw_theming = Layout(control), Theming(control._fw)
        control._fw_layout.is_upright = cls.get_transform is Control.get_transform
        return control

    def _get_minimum_size(self) -> Vector2:
        """Override this to say how much room its contents need, and call `update_minimum_size` when that changes."""
        return Vector2.ZERO

    def _gui_input(self, event: InputEvent) -> Any:
        """Sees the mouse over it, with positions in its own coordinates, and other devices while it has focus."""

    def _has_point(self, point: Vector2) -> bool:
        """Override this to make only a part of its rectangle answer to the mouse."""
        return True

    def _get_tooltip(self, at_position: Vector2) -> str:
        """Override this for a tooltip that depends on where the pointer is."""
        return self.tooltip_text

    def _make_custom_tooltip(self, for_text: str) -> Control | None:
        """Override this to return a new Control, which is shown on the tooltip's panel and freed with it."""

    def get_cursor_shape(self, position: Vector2Like = _ZERO) -> CursorShape:
        """What the pointer looks like at this point of it. Override it for a shape that depends on the point."""
        return self.mouse_default_cursor_shape

    def _get_drag_data(self, at_position: Vector2) -> Any:
        """Override this to let something be dragged from it: return anything but None."""

    def _can_drop_data(self, at_position: Vector2, data: Any) -> bool:
        """Override this to say whether it takes what is being dragged over it."""
        return False

    def _drop_data(self, at_position: Vector2, data: Any) -> Any:
        """Override this to take what is dropped on it, if `_can_drop_data` agreed."""

    # Its rectangle, which is up to date whenever it is read

    @property
    def position(self) -> Vector2:
        """Its top left corner, relative to its parent. A container sets it again when it next arranges."""
        return self._fw_layout.get_position()

    @position.setter
    def position(self, position: Vector2Like) -> None:
        anchors.set_position(self._fw_layout, checked("position", position, finite_vector))

    @property
    def size(self) -> Vector2:
        """Never less than its minimum size. In a container, set `custom_minimum_size` instead."""
        return self._fw_layout.get_size()

    @size.setter
    def size(self, size: Vector2Like) -> None:
        anchors.set_size(self._fw_layout, checked("size", size, finite_vector))

    @property
    def global_position(self) -> Vector2:
        """`position` relative to the viewport, or in the 2D world to the world."""
        return self.get_global_transform().origin

    @global_position.setter
    def global_position(self, position: Vector2Like) -> None:
        shift, parent = as_vector(position) - self.global_position, self.get_parent()
        if isinstance(parent, CanvasItem) and not self._fw.is_top_level:
            shift = parent.get_global_transform().affine_inverse().basis_xform(shift)
        self.position += shift

    @property
    def rotation_degrees(self) -> float:
        """`rotation` in degrees."""
        return degrees(self.rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, angle: float) -> None:
        self.rotation = radians(angle)

    def get_rect(self) -> Rect2:
        """`position` and `size`."""
        return Rect2(self.position, self.size)

    def get_global_rect(self) -> Rect2:
        """The smallest upright rectangle round it, in global coordinates.

        With Godot's theme it is Godot's, which leaves out any rotation: its corner, and its scaled size.
        """
        if self._fw_theming.find_stack().is_godot:
            transform = self.get_global_transform()
            return Rect2(transform.origin, self.size * transform.get_scale())
        return self._fw_global_bounds()

    def get_screen_position(self) -> Vector2:
        """Its top left corner in the viewport, after any camera: where to open a popup beside it."""
        return self.get_global_transform_with_canvas().origin

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        position = self.global_position if keep_global_transform and self._fw.is_inside_tree else None
        super().reparent(new_parent, keep_global_transform)
        if position is not None and self._fw.is_inside_tree and self._fw_layout.container is None:
            self.global_position = position

    def reset_size(self) -> None:
        """Shrinks it to its minimum size."""
        self.size = Vector2.ZERO

    def get_minimum_size(self) -> Vector2:
        """The room that its contents need."""
        return self._get_minimum_size()

    def get_combined_minimum_size(self) -> Vector2:
        """The larger of `get_minimum_size()` and `custom_minimum_size`."""
        needed = self._fw_layout.needed
        if needed is None:
            queue = self._fw_layout.queue
            try:
                needed = as_vector(self._get_minimum_size())
                if not needed.is_finite():
                    raise ValueError(f"the minimum size of {self!r} cannot be {needed}")
            except Exception as error:
                if queue is None:
                    raise
                queue.put_off(error)
                needed = _ZERO
            custom = self.custom_minimum_size
            needed = self._fw_layout.needed = needed if custom is _ZERO else needed.max(custom)
        return needed

    def update_minimum_size(self) -> None:
        """Says that the room it needs has changed."""
        self._fw_layout.needed = None
        self._fw_layout.invalidate()

    def get_parent_area_size(self) -> Vector2:
        """The size that its anchors are fractions of: its parent's, or the viewport's. Outside a tree it is zero."""
        return area_of(self._fw_layout)

    def is_layout_rtl(self) -> bool:
        """Whether its layout runs from right to left, by its `layout_direction` or the language."""
        return self._fw_layout.is_rtl if self._fw_gui is not None else direction.find_is_rtl(self)

    def get_combined_pivot_offset(self) -> Vector2:
        """The point that it turns and scales about, from `pivot_offset` and `pivot_offset_ratio`."""
        ratio = self.pivot_offset_ratio
        return self.pivot_offset + ratio * self.size if ratio else self.pivot_offset

    def get_transform(self) -> Transform2D:
        position = self._fw_layout.get_position()
        if self._fw_layout.is_upright:
            return tuple.__new__(Transform2D, (Vector2.RIGHT, Vector2.DOWN, position))
        rotation, scale, pivot = self.rotation, self.scale, self.get_combined_pivot_offset()
        x, y = vector(cos(rotation), sin(rotation)) * scale.x, vector(-sin(rotation), cos(rotation)) * scale.y
        return Transform2D(x, y, position + pivot - x * pivot.x - y * pivot.y)

    def get_global_transform(self) -> Transform2D:
        self._fw_layout.require()
        return super().get_global_transform()

    def watch_transform(self, callback: Callable[[], object]) -> None:
        self._fw_layout.locate()  # a box or a grid tells only the children that know where they are
        super().watch_transform(callback)

    @property
    def anchors_preset(self) -> LayoutPreset | None:
        """The preset that its anchors match. Setting it is `set_anchors_and_offsets_preset`."""
        return next((preset for preset, edges in anchors.PRESETS.items() if edges == self._fw_layout.anchors), None)

    @anchors_preset.setter
    def anchors_preset(self, preset: LayoutPreset) -> None:
        self.set_anchors_and_offsets_preset(preset)

    get_anchor = anchoring.get_anchor
    set_anchor = anchoring.set_anchor
    get_offset = anchoring.get_offset
    set_offset = anchoring.set_offset
    set_anchor_and_offset = anchoring.set_anchor_and_offset
    get_begin = anchoring.get_begin
    set_begin = anchoring.set_begin
    get_end = anchoring.get_end
    set_end = anchoring.set_end
    set_anchors_preset = anchoring.set_anchors_preset
    set_anchors_and_offsets_preset = anchoring.set_anchors_and_offsets_preset

    # Its theme

    @property
    def theme_overrides(self) -> dict[str, Any]:
        """A copy of its overrides. Setting it adds several at once: `theme_overrides={"font_size": 24}`."""
        return dict(self._fw_theming.overrides)

    @theme_overrides.setter
    def theme_overrides(self, overrides: Mapping[str, ThemeItem]) -> None:
        self._fw_theming.add_overrides(overrides)

    add_theme_override = theme_items.add_theme_override
    remove_theme_override = theme_items.remove_theme_override
    has_theme_override = theme_items.has_theme_override
    has_theme_item = theme_items.has_theme_item
    get_theme_item = theme_items.get_theme_item
    get_theme_color = theme_items.get_theme_color
    get_theme_constant = theme_items.get_theme_constant
    get_theme_font = theme_items.get_theme_font
    get_theme_font_size = theme_items.get_theme_font_size
    get_theme_icon = theme_items.get_theme_icon
    get_theme_stylebox = theme_items.get_theme_stylebox
    get_theme_default_font = theme_items.get_theme_default_font
    get_theme_default_font_size = theme_items.get_theme_default_font_size

    # Godot has a method for each kind of item. Here the name says the kind.
    add_theme_color_override = add_theme_constant_override = add_theme_stylebox_override = add_theme_override
    add_theme_font_override = add_theme_font_size_override = add_theme_icon_override = add_theme_override
    remove_theme_color_override = remove_theme_constant_override = remove_theme_override
    remove_theme_font_override = remove_theme_font_size_override = remove_theme_override
    remove_theme_stylebox_override = remove_theme_icon_override = remove_theme_override
    has_theme_color = has_theme_constant = has_theme_stylebox = has_theme_item
    has_theme_font = has_theme_font_size = has_theme_icon = has_theme_item
    has_theme_color_override = has_theme_constant_override = has_theme_stylebox_override = has_theme_override
    has_theme_font_override = has_theme_font_size_override = has_theme_icon_override = has_theme_override

    # The mouse and the focus

    def accept_event(self) -> None:
        """Takes the current event, so that the game sees neither it nor its release, by any means."""
        self.get_tree().root.set_input_as_handled()

    @property
    def mouse_filter(self) -> MouseFilter:
        """Whether it takes mouse events. Widgets and panels STOP them, and decoration IGNOREs them.

        Left unset, decoration that overrides `_gui_input` or can be dragged from is STOP, and decoration that has
        a tooltip, a cursor, a focus mode or a listener to its mouse signals, or takes drops, is PASS.
        """
        if self._fw_chosen_mouse_filter is not None:
            return self._fw_chosen_mouse_filter
        if type(self)._gui_input is not Control._gui_input or self._fw_gives_drags:
            return MouseFilter.STOP
        has_tooltip = self.tooltip_text or self._fw_makes_tooltips
        is_curious = self._fw_is_listened_to or self._fw_is_slot or self.focus_mode or has_tooltip
        return MouseFilter.PASS if is_curious or self.mouse_default_cursor_shape else MouseFilter.IGNORE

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

    grab_focus = focusing.grab_focus
    release_focus = focusing.release_focus
    has_focus = focusing.has_focus
    get_focus_players = focusing.get_focus_players
    get_focus_neighbor = focusing.get_focus_neighbor
    set_focus_neighbor = focusing.set_focus_neighbor
    find_next_valid_focus = focusing.find_next_valid_focus
    find_prev_valid_focus = focusing.find_prev_valid_focus
    find_valid_focus_neighbor = focusing.find_valid_focus_neighbor
    _fw_can_take_focus = focusing.can_take_focus
    _fw_shows_focus = focusing.shows_focus
    _fw_is_in_shortcut_context = focusing.is_in_shortcut_context
    _fw_draw_focus = focusing.draw_focus
    _fw_focus_linked = focusing.focus_linked
    _fw_unlink_focus = focusing.unlink_focus

    force_drag = dragging.force_drag
    set_drag_preview = dragging.set_drag_preview
    set_drag_forwarding = dragging.set_drag_forwarding
    is_drag_successful = dragging.is_drag_successful
    _fw_ask_drag_hook = dragging.ask_hook

    # For the framework's own widgets

    @property
    def _fw_look(self) -> Items:
        return self._fw_theming.items or self._fw_theming.find_items()

    @property
    def _fw_snaps_to_pixels(self) -> bool:
        """Whether it is drawn at the nearest whole position, as Godot's are."""
        return self.built_in_theme is BuiltInTheme.GODOT

    def _fw_own_rect(self) -> Rect2:
        return Rect2(_ZERO, self._fw_layout.get_size())

    def _fw_as_laid_out(self, rect: Rect2) -> Rect2:
        """A part of it, mirrored if its layout runs from right to left."""
        layout = self._fw_layout
        return Rect2(rect.position.with_x(layout.width - rect.end.x), rect.size) if layout.is_rtl else rect

    def _fw_global_bounds(self) -> Rect2:
        return self.get_global_transform() * self._fw_own_rect()

    def _fw_clip_rect(self) -> Rect2:
        return self._fw_own_rect()

    def _fw_look_changed(self) -> None:
        """Called when anything changes that may alter both its picture and its minimum size."""
        self.update_minimum_size()
        self.queue_redraw()

    def _structured_text_parser(self, args: list[Any], text: str) -> Iterable[Iterable[int]]:
        """For CUSTOM structured text: the start, end and `TextDirection` of each of its fields, from the left."""
        return ()

    def _fw_translation_changed(self) -> None:
        """Also called on entering a tree that has a locale or a translation. Show text through `atr`."""
        self._fw_look_changed()
        self._fw_find_direction()

    @property
    def _fw_locale(self) -> str:
        """The player's language, or nothing in a tree that has never been given one."""
        server = None if self._fw_gui is None else self._fw_gui.tree._fw_translator
        return "" if server is None else server.locale

    @property
    def _fw_is_locale_rtl(self) -> bool:
        server = None if self._fw_gui is None else self._fw_gui.tree._fw_translator
        return server is not None and server.is_locale_right_to_left()

    def _fw_direction_changed(self) -> None:
        """Called when `is_layout_rtl()` has a new answer."""
        self._fw_look_changed()

    def _fw_gui_input(self, event: InputEvent) -> None:
        """The framework's own widgets act here, after `_gui_input`. They always get the release of a press."""

    def _fw_used_directions(self) -> tuple[str, ...]:
        """The `ui_*` directions that it uses itself, so that a stick is kept from the game before it gets there."""
        return ()

    def _fw_abandon_press(self) -> None:
        """Ends whatever press or drag is under way, with no effect."""

    def _fw_drag_point(self) -> Vector2:
        """Where keys and gamepads pick up and drop. A list gives the middle of its current item."""
        return self.size / 2

    def _fw_drag_left(self) -> None:
        """Called when a drag that `_can_drop_data` was asked about moves off it, or ends."""

    def _fw_hover_changed(self) -> None:
        """Called when the first pointer enters, and when the last leaves."""

    def _fw_focus_changed(self) -> None:
        self.queue_redraw()

    def _fw_tick_focused(self, now: float) -> None:
        """Called each frame while it has focus."""

    def _fw_bring_into_view(self, descendant: Control) -> None:
        """Called when a Control below it gets the focus."""

    def _fw_grey_out(self, is_greyed_out: bool) -> None:
        self._fw_is_greyed_out = is_greyed_out
        self.queue_redraw()
        self._fw_availability_changed()

    def _fw_get_drawing(self) -> Sequence[Command]:
        drawing = CanvasItem._fw_get_drawing(self)
        return [*drawing, *dragging.focus_ring(self)] if self._fw_is_slot else drawing

    # What a Godot scene sets

    _fw_saved_overrides = property(None, lambda self, changes: self._fw_theming.merge_overrides(changes))
    _fw_saved_layout_mode = property(None, lambda self, mode: anchors.set_saved_mode(self._fw_layout, mode))
    _fw_saved_preset = property(None, lambda self, preset: anchors.set_saved_preset(self._fw_layout, preset))

    # What it tells its layout, its theming and the GUI

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_layout.anchors, self._fw_layout.offsets = original._fw_layout.anchors, original._fw_layout.offsets
        self._fw_chosen_mouse_filter = original._fw_chosen_mouse_filter

    def _fw_invalidate_layout(self) -> None:
        self._fw_layout.invalidate()

    def _fw_rejoin_layout(self) -> None:
        joining.rejoin(self._fw_layout)

    def _fw_find_direction(self) -> None:
        if self._fw_gui is not None and self._fw_layout.is_rtl != direction.find_is_rtl(self):
            direction.update_below(self)

    _fw_switched = switches.update_below

    def _fw_rotated_or_scaled(self) -> None:
        is_plain = type(self).get_transform is Control.get_transform
        self._fw_layout.is_upright = is_plain and not self.rotation and self.scale == Vector2.ONE
        self._fw_placement_changed()

    def _fw_retheme(self) -> None:
        self._fw_theming.items = None
        self._fw_look_changed()
        if self._fw_theming.is_watched:
            self.theme_changed.emit()  # reaching for it has it watch for the next change

    def _fw_retheme_subtree(self) -> None:
        self._fw_theming.forget_themes()

    def _fw_availability_changed(self) -> None:
        self._fw_mouse_role_changed()
        if self._fw_gui is not None:
            self._fw_gui.review(self)

    def _fw_mouse_role_changed(self) -> None:
        if self._fw_filed_in is not None:
            self._fw_filed_in.mark(self)

    def _fw_placement_changed(self) -> None:
        self._fw_mouse_role_changed()
        self._fw.changed()

    def _fw_size_changed(self) -> None:
        self.queue_redraw()
        self._fw_mouse_role_changed()
        if not self._fw_layout.is_upright and self.pivot_offset_ratio:
            self._fw.changed()

    def _fw_visibility_changed(self) -> None:
        if self.visible != self._fw_layout.is_shown:
            joining.set_shown(self._fw_layout, self.visible)
        if self._fw_gui is not None:
            self._fw_gui.layout.settled[self._fw_layout] = None  # `minimum_size_changed` may have waited for this
        self._fw_availability_changed()

    def _fw_inherited(self, has_new_mode: bool) -> None:
        source, self._fw_known_input = self._fw_known_input, self.input
        if has_new_mode:
            self._fw_availability_changed()
        if self._fw_gui and source is not None and self.input is not source and self.has_focus(source.player):
            self._fw_gui.focus.give(self, self.input.player)  # it has been handed to another player
            self.release_focus(source.player)

    def _fw_parent_changed(self) -> None:
        joining.rejoin(self._fw_layout)
        if self._fw_theming.stack is not None:
            self._fw_theming.forget_themes()

    def _fw_top_level_changed(self) -> None:
        super()._fw_top_level_changed()
        if self._fw_gui is not None:
            self._fw_follow_viewport(self.get_viewport())
            self._fw_layout.invalidate()
            self._fw_gui.picker.remove(self)
            self._fw_gui.picker.add(self)

    def _fw_follow_viewport(self, viewport: Viewport | None) -> None:
        if self._fw_sized_by is not None:
            self._fw_sized_by.size_changed.disconnect(self._fw_viewport_resized)
        self._fw_sized_by = viewport
        if viewport is not None:
            viewport.size_changed.connect(self._fw_viewport_resized)

    def _fw_viewport_resized(self) -> None:
        self._fw_invalidate_layout()

    def _fw_enter_tree(self) -> None:
        layout, parent = self._fw_layout, self.get_parent()
        gui = parent._fw_gui if isinstance(parent, Control) else None
        self._fw_gui = gui = gui or self.get_tree().service(Gui)
        if layout.parent is None or self._fw.is_top_level:
            self._fw_follow_viewport(self.get_viewport())
        layout.queue = gui.layout
        layout.invalidate()
        if self._fw_is_switched or (layout.parent is not None and layout.parent.state.node._fw_is_switched):
            switches.update(self, parent)
        gui.picker.add(self)
        if not isinstance(parent, Control):
            self._fw_theming.check_topmost()
        if direction.update(self):
            direction.announce(self)
        if gui.tree._fw_translator is not None:
            self._fw_translation_changed()

    def _fw_exit_tree(self) -> None:
        assert self._fw_gui is not None
        try:
            self._fw_gui.forget(self)
        finally:
            self._fw_gui = self._fw_pick_index = None
            joining.leave_queue(self._fw_layout)
            if self._fw_sized_by is not None:
                self._fw_follow_viewport(None)


for _path, _accessor in override_paths().items():
    setattr(Control, _path, _accessor)
