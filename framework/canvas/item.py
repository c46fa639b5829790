"""`CanvasItem`, the base of everything 2D, and `CanvasLayer`."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from enum import IntEnum
from functools import cached_property
from typing import Any

from framework.canvas import drawing, text
from framework.canvas.offsets import DrawOffsets
from framework.canvas.placement import Placement, inverse_of
from framework.canvas.quads import Command
from framework.canvas.redraws import Drawing, Redraws, record
from framework.core import Color, Property, Rect2, Resource, Signal, Transform2D, Vector2
from framework.core.color import as_color
from framework.core.conversions import finite, finite_vector
from framework.core.errors import first_failure
from framework.core.vector2 import Vector2Like, as_vector
from framework.scene import Node
from framework.scene.interpolation import PhysicsInterpolationMode


class BlendMode(IntEnum):
    """How a node's colours combine with what is behind it."""

    MIX = 0
    ADD = 1
    SUB = 2
    MUL = 3


class TextureFilter(IntEnum):
    """NEAREST keeps pixel art crisp, and LINEAR smooths. With no other choice above it, PARENT_NODE is LINEAR."""

    PARENT_NODE = 0
    NEAREST = 1
    LINEAR = 2


def at_least_one(count: int) -> int:
    if count < 1:
        raise ValueError(f"a sheet has at least one column and one row, not {count}")
    return int(count)


class CanvasItemMaterial(Resource):
    """Godot's way to choose a blend mode. Nodes can share one."""

    blend_mode = Property(BlendMode.MIX, BlendMode)
    """Sets that of every node that has it."""
    particles_animation = Property(False, bool)
    """Whether the texture of an emitter that has it is a sheet, played by `anim_speed_min` and `anim_offset_min`."""
    particles_anim_h_frames = Property(1, at_least_one)
    """The columns of that sheet."""
    particles_anim_v_frames = Property(1, at_least_one)
    """The rows of that sheet."""
    particles_anim_loop = Property(False, bool)
    """Whether the sheet starts again after its last frame, or stays there."""

    def __init__(self, blend_mode: BlendMode = BlendMode.MIX) -> None:
        self.blend_mode = blend_mode


def _as_material(value: object) -> CanvasItemMaterial | None:
    if value is None or isinstance(value, CanvasItemMaterial):
        return value
    raise TypeError(f"`material` is a CanvasItemMaterial; keep {value!r} under another name")


class CanvasLayer(Node):
    """Draws what is below it on a layer of its own, which the camera does not move."""

    visibility_changed = Signal[()]()
    """Emitted when it is shown or hidden."""

    visible = Property(True, bool, "_fw_visible_was_set")
    """Whether what is on it is drawn."""
    layer = Property(1, int)
    """Higher layers are in front. The world is layer 0."""
    offset = Property(Vector2.ZERO, finite_vector)
    """Moves the whole layer."""
    rotation = Property(0.0, finite)
    """Turns the whole layer about its top left corner."""
    scale = Property(Vector2.ONE, finite_vector)
    """Scales the whole layer."""
    follow_viewport_enabled = False
    """Whether the camera moves it after all, as it does the world."""
    follow_viewport_scale = Property(1.0, finite)
    """While it follows, scales it about the middle of the view: less than 1 looks further away."""

    _fw_visible: bool

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def get_final_transform(self) -> Transform2D:
        """From the layer's coordinates to the viewport's."""
        is_plain = not self.rotation and self.offset is Vector2.ZERO and self.scale is Vector2.ONE
        own = Transform2D.IDENTITY if is_plain else Transform2D.compose(self.offset, self.rotation, self.scale)
        if not self.follow_viewport_enabled:
            return own
        viewport, depth = self.get_viewport(), self.follow_viewport_scale
        followed = viewport.canvas_transform * own
        return followed.scaled(Vector2(depth, depth)).translated(viewport.size * (1 - depth) / 2)

    def _fw_visibility_changed(self) -> None:
        """Called when it is shown or hidden."""

    def _fw_visible_was_set(self) -> None:
        try:
            self._fw_visibility_changed()
            self._fw.emit("visibility_changed")
        finally:
            _spread_visibility(self, True)


class CanvasItem(Node):
    """A node that has a 2D transform and can draw. It inherits its place and look from a parent that is one too.

    The `draw_*` methods work in its own coordinates. Lines and curves are smooth whatever `antialiased` says.
    """

    _fw: Placement
    _fw_state_class = Placement

    visibility_changed = Signal[()]()
    """Emitted when it, or something that it inherits from, is shown or hidden."""

    visible = Property(True, bool, "_fw_visible_was_set")
    """Whether it, and all below it, are drawn."""
    modulate = Property(Color.WHITE, as_color, "_fw_retint")
    """Multiplies its colours, and those of all below it."""
    self_modulate = Property(Color.WHITE, as_color, "_fw_retint")
    """Multiplies its own colours only."""
    z_index = Property(0, int, "_fw_restyle")
    """Higher numbers are in front, within a layer. Equals are drawn in tree order."""
    z_as_relative = Property(True, bool, "_fw_restyle")
    """Whether `z_index` adds to its parent's."""
    y_sort_enabled = Property(False, bool, "_fw_restyle")
    """Draws it and its children from the top of the screen down. Children that also sort are sorted with them."""
    show_behind_parent = Property(False, bool, "_fw_restyle")
    """Draws it before its parent."""
    clip_contents = Property(False, bool, "_fw_restyle")
    """Whether it and all below it are clipped to its rectangle, if it has one."""
    blend_mode = Property(BlendMode.MIX, BlendMode, "_fw_restyle")
    """How its own colours combine with what is behind it."""
    material = Property[CanvasItemMaterial | None](None, _as_material, "_fw_material_was_set")
    """Another way to set `blend_mode`."""
    use_parent_material = Property(False, bool, "_fw_restyle")
    """Whether it takes its parent's blend mode."""
    texture_filter = Property(TextureFilter.PARENT_NODE, TextureFilter, "_fw_restyle")
    """How textures are sampled, here and below."""
    physics_interpolation_mode = Property(PhysicsInterpolationMode.INHERIT, PhysicsInterpolationMode, "_fw_restyle")
    """Whether its movement in ticks is smoothed, here and below. Only a Node2D's ever is."""

    _fw_visible: bool
    _fw_has_own_drawing = _fw_has_built_in_drawing = _fw_missed_draw = False
    _fw_own_drawing = Drawing()
    _fw_open_drawing: Drawing | None = None
    _fw_followed_textures: Set[Resource] = Drawing.textures  # by `_fw_draw`
    _fw_draw_signal: Signal[()] | None = None
    _fw_clips_itself = True
    _fw_follows_view = False  # whether a renderer calls `_fw_view_changed`, and then draws `_fw_stand_ins` as children
    _fw_stand_ins: list[Placement] | None = None
    _fw_sort_origin = 0.0  # added to its height where it is sorted by y
    _fw_copied: tuple[str, ...] = ("_fw_sort_origin",)  # the private values that a duplicate shares
    _fw_is_repeater = False  # whether it and all below it are drawn at each of `_fw_repeat_offsets`

    draw_set_transform = drawing.draw_set_transform
    draw_set_transform_matrix = drawing.draw_set_transform_matrix
    draw_rect = drawing.draw_rect
    draw_rounded_rect = drawing.draw_rounded_rect
    draw_circle = drawing.draw_circle
    draw_ellipse = drawing.draw_ellipse
    draw_arc = drawing.draw_arc
    draw_line = drawing.draw_line
    draw_dashed_line = drawing.draw_dashed_line
    draw_multiline = drawing.draw_multiline
    draw_multiline_colors = drawing.draw_multiline_colors
    draw_polyline = drawing.draw_polyline
    draw_polyline_colors = drawing.draw_polyline_colors
    draw_colored_polygon = drawing.draw_colored_polygon
    draw_polygon = drawing.draw_polygon
    draw_texture = drawing.draw_texture
    draw_texture_rect = drawing.draw_texture_rect
    draw_texture_rect_region = drawing.draw_texture_rect_region
    draw_style_box = drawing.draw_style_box
    draw_string = text.draw_string
    draw_string_outline = text.draw_string_outline
    draw_multiline_string = text.draw_multiline_string
    draw_multiline_string_outline = text.draw_multiline_string_outline
    draw_char = text.draw_char
    draw_char_outline = text.draw_char_outline

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._fw_has_own_drawing = cls._draw is not CanvasItem._draw
        cls._fw_has_built_in_drawing = cls._fw_draw is not CanvasItem._fw_draw

    @property
    def draw(self) -> Signal[()]:
        """Emitted just before `_draw`. Listeners may call the `draw_*` methods of this node."""
        if self._fw_draw_signal is None:
            self._fw_draw_signal, self._fw_has_own_drawing = Signal[()](), True
            self._fw.on_free(self._fw_draw_signal, self._fw_draw_signal.disconnect_all)
            self.queue_redraw()
        return self._fw_draw_signal

    @cached_property
    def hidden(self) -> Signal[()]:
        """Emitted after `visibility_changed`, if it is now hidden. A game may also use this name for itself."""
        return self._fw_late_signal("hidden", self._fw.ending())

    @property
    def top_level(self) -> bool:
        """If true, it inherits only visibility from its parent, and is drawn above others of its `z_index`."""
        return self._fw.is_top_level

    @top_level.setter
    def top_level(self, top_level: bool) -> None:
        if bool(top_level) != self._fw.is_top_level:
            self._fw.is_top_level = bool(top_level)
            self._fw_top_level_changed()

    def _draw(self) -> Any:
        """Override this and call the `draw_*` methods. The result is kept until `queue_redraw`."""

    def queue_redraw(self) -> None:
        """Has `_draw` called before the next picture."""
        place = self._fw
        if place.is_inside_tree and self._fw_open_drawing is None:
            if place.render_item is not None:
                place.render_item.redrawn()
            if self._fw_has_own_drawing:
                self.get_tree().service(Redraws).pending[self] = None

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def get_transform(self) -> Transform2D:
        """From its own coordinates to its parent's."""
        return Transform2D.IDENTITY

    def get_global_transform(self) -> Transform2D:
        """From its own coordinates to the world's, or to its CanvasLayer's."""
        return self._fw.global_transform()

    def get_global_transform_interpolated(self) -> Transform2D:
        """The global transform that the next picture shows, between two ticks. Use it to draw, not for rules."""
        item, tree = self._fw.render_item, self._fw.tree
        shown: Transform2D = self.get_global_transform() if item is None else item.shown_transform()
        if tree is None or not (drawn := tree.service(DrawOffsets)).offsets:
            return shown
        return shown.translated(drawn.global_offset(self._fw))

    def watch_transform(self, callback: Callable[[], object]) -> None:
        """Calls back once, when it next moves. Read its global transform first to hear of its ancestors' moves too."""
        self._fw.watch(callback)

    def get_canvas_layer_node(self) -> CanvasLayer | None:
        """The CanvasLayer that it is drawn on, if any."""
        for node in self.ancestors():
            if isinstance(node, CanvasItem):
                continue
            if isinstance(node, CanvasLayer) or node._fw_as_viewport() is not None:
                return node if isinstance(node, CanvasLayer) else None
        return None

    def get_canvas_transform(self) -> Transform2D:
        """From global coordinates to the viewport's."""
        layer = self.get_canvas_layer_node()
        return self.get_viewport().canvas_transform if layer is None else layer.get_final_transform()

    def get_viewport_transform(self) -> Transform2D:
        """The same as `get_canvas_transform`: a viewport's coordinates do not follow the window's stretch."""
        return self.get_canvas_transform()

    def get_global_transform_with_canvas(self) -> Transform2D:
        """From its own coordinates to the viewport's."""
        return self.get_canvas_transform() * self.get_global_transform()

    def get_global_mouse_position(self) -> Vector2:
        """The pointer in global coordinates, which follow the camera."""
        return inverse_of(self.get_canvas_transform()) * self.get_viewport().get_mouse_position()

    def get_local_mouse_position(self) -> Vector2:
        """The pointer in its own coordinates."""
        return self.make_canvas_position_local(self.get_viewport().get_mouse_position())

    def make_canvas_position_local(self, point: Vector2Like) -> Vector2:
        """A point of the viewport, such as a mouse event's `position`, in its own coordinates."""
        return inverse_of(self.get_global_transform_with_canvas()) * as_vector(point)

    def get_viewport_rect(self) -> Rect2:
        """The area of its viewport."""
        return self.get_viewport().get_visible_rect()

    def is_visible_in_tree(self) -> bool:
        """Whether it is in a tree, and neither it nor anything that it inherits from is hidden."""
        top, parent = self, self.get_parent()
        while top._fw_visible and isinstance(parent, CanvasItem):
            top, parent = parent, parent.get_parent()
        if not (top._fw_visible and self._fw.is_inside_tree):
            return False
        layer = top.get_canvas_layer_node()
        return layer is None or layer._fw_visible

    def move_to_front(self) -> None:
        """Makes it its parent's last child, which is drawn last."""
        self._fw_require_parent().move_child(self, -1)

    def reset_physics_interpolation(self) -> None:
        """Call on teleporting it in a tick: it and all below it then jump on screen, and do not glide."""
        for node in Node.walk(self):
            if isinstance(node, CanvasItem):
                node._fw_interpolation_reset()

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        for name in self._fw_copied:
            if (value := getattr(original, name)) is not getattr(self, name):
                setattr(self, name, value)

    def _fw_interpolation_reset(self) -> None:
        if self._fw.render_item is not None:
            self._fw.render_item.teleported()

    def _fw_transform_parent(self) -> CanvasItem | None:
        above = self._fw.above()
        return None if above is None else above.node  # type: ignore[return-value]

    def _fw_top_level_changed(self) -> None:
        self._fw.parent_changed(self._fw.parent)
        self._fw_restyle()

    def _fw_clip_rect(self) -> Rect2:
        return Rect2()

    def _fw_view_changed(self, view: Rect2) -> None:
        """Called before each picture with what can be seen, in its own coordinates."""

    def _fw_repeat_offsets(self) -> list[Vector2]:
        return [Vector2.ZERO]

    def _fw_material_was_set(self) -> None:
        self.blend_mode = BlendMode.MIX if self.material is None else self.material.blend_mode

    def _fw_retint(self) -> None:
        if (item := self._fw.render_item) is not None:
            item.retinted()

    def _fw_restyle(self) -> None:
        if (item := self._fw.render_item) is not None:
            item.restyled()

    def _fw_changed(self) -> None:
        self.queue_redraw()

    def _fw_visibility_changed(self) -> None:
        """Called when it is shown or hidden, by itself or through what it inherits from."""

    def _fw_visible_was_set(self) -> None:
        place = self._fw
        if place.render_item is not None:
            place.render_item.restyled()
        try:
            self._fw_announce_visibility()
        finally:
            if place.children is not None:
                _spread_visibility(self, False)

    def _fw_announce_visibility(self) -> None:
        if self._fw_missed_draw:
            self.queue_redraw()
        self._fw_visibility_changed()
        if (signals := self._fw.signals) is not None:
            self._fw.emit("visibility_changed")
            if "hidden" in signals and self._fw.is_inside_tree and not self.is_visible_in_tree():
                self._fw.emit("hidden")

    def _fw_draw(self) -> None:
        """The framework's own nodes draw here, below whatever `_draw` adds. Only a renderer has it called."""

    def _fw_get_drawing(self) -> Sequence[Command]:
        """All that a renderer shows of it. A node that makes its own rows overrides this, and not `_fw_draw`."""
        if not self._fw_has_built_in_drawing:
            return self._fw_own_drawing
        drawn = record(self, self._fw_draw, self._fw_followed_textures)
        if drawn.textures is not self._fw_followed_textures:
            self._fw_followed_textures = drawn.textures
        return drawn + self._fw_own_drawing

    def _fw_run_draw(self) -> None:
        self._fw_missed_draw = not self.is_visible_in_tree()
        if not self._fw_missed_draw:
            self._fw_own_drawing = record(self, self._fw_emit_and_draw, self._fw_own_drawing.textures)
            if self._fw.render_item is not None:
                self._fw.render_item.redrawn()

    def _fw_emit_and_draw(self) -> None:
        if self._fw_draw_signal is not None:
            self._fw_draw_signal.emit()
        self._draw()


def _spread_visibility(source: Node, is_layer: bool) -> None:
    """Tells the items below a node that it was shown or hidden. A layer's also reaches through plain nodes."""

    def inherits(node: Node) -> bool:
        if isinstance(node, CanvasItem):
            return node._fw_visible
        return is_layer and not isinstance(node, CanvasLayer) and node._fw_as_viewport() is None

    stack, failure = [source._fw], None
    while stack:
        state = stack.pop()
        if not state.is_freed and state is not source._fw and isinstance(state.node, CanvasItem):
            try:
                state.node._fw_announce_visibility()
            except Exception as error:  # the rest may hold a focus, or a popup
                failure = first_failure(failure, error)
        stack += [each for each in reversed(state.child_states()) if inherits(each.node)]
    if failure is not None:
        raise failure
