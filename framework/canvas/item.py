"""`CanvasItem`, the base of everything 2D, and `CanvasLayer`."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum

from framework.canvas.brushes import Brushes
from framework.canvas.mirror import Mirrored
from framework.canvas.placement import Placement, inverse_of
from framework.canvas.redraws import Painter
from framework.core import Color, Property, Rect2, Resource, Signal, Transform2D, Vector2
from framework.core.color import as_color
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


class CanvasItemMaterial(Resource):
    """Godot's way to choose a blend mode. Nodes can share one."""

    blend_mode = Property(BlendMode.MIX, BlendMode)
    """Sets that of every node that has it."""

    def __init__(self, blend_mode: BlendMode = BlendMode.MIX) -> None:
        self.blend_mode = blend_mode


def _as_material(value: object) -> CanvasItemMaterial | None:
    if value is None or isinstance(value, CanvasItemMaterial):
        return value
    raise TypeError(f"`material` is a CanvasItemMaterial; keep {value!r} under another name")


class Showable(Mirrored):
    """What can be hidden, along with the canvas items below it."""

    visibility_changed = Signal[()]()
    """Emitted when it, or something that it inherits from, is shown or hidden."""

    visible = Property(True, bool, "_fw_visible_was_set")
    """Whether it, and all below it, are drawn."""

    _fw_visible: bool

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def _fw_visibility_changed(self) -> None:
        """Called when it is shown or hidden, by itself or through what it inherits from."""

    def _fw_visible_was_set(self) -> None:
        self._fw_restyle()
        stack: list[Node] = [self]
        while stack:
            node = stack.pop()
            if isinstance(node, Painter) and node._fw_missed_draw:
                node.queue_redraw()
            if isinstance(node, Showable):
                node._fw_visibility_changed()
                node._fw.emit("visibility_changed")
            stack += [each for each in reversed(node.get_children()) if _inherits_visibility(each, self)]


class CanvasLayer(Showable):
    """Draws what is below it on a layer of its own, which the camera does not move."""

    layer = Property(1, int, "_fw_restyle")
    """Higher layers are in front. The world is layer 0."""
    offset = Property(Vector2.ZERO, as_vector, "_fw_restyle")
    """Moves the whole layer."""
    rotation = 0.0
    """Turns the whole layer about its top left corner."""
    scale = Property(Vector2.ONE, as_vector, "_fw_restyle")
    """Scales the whole layer."""
    follow_viewport_enabled = False
    """Whether the camera moves it after all, as it does the world."""

    def get_final_transform(self) -> Transform2D:
        """From the layer's coordinates to the viewport's."""
        is_plain = not self.rotation and self.offset is Vector2.ZERO and self.scale is Vector2.ONE
        own = Transform2D.IDENTITY if is_plain else Transform2D.compose(self.offset, self.rotation, self.scale)
        return self.get_viewport().canvas_transform * own if self.follow_viewport_enabled else own


class CanvasItem(Showable, Brushes):
    """A node that has a 2D transform and can draw. It inherits its place and look from a parent that is one too."""

    _fw: Placement
    _fw_state_class = Placement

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

    _fw_clips_itself = True
    _fw_follows_view = False  # whether a renderer calls `_fw_view_changed`
    _fw_is_repeater = False  # whether it and all below it are drawn at each of `_fw_repeat_offsets`

    @property
    def top_level(self) -> bool:
        """If true, it inherits only visibility from its parent, and is drawn above others of its `z_index`."""
        return self._fw.is_top_level

    @top_level.setter
    def top_level(self, top_level: bool) -> None:
        if bool(top_level) != self._fw.is_top_level:
            self._fw.is_top_level = bool(top_level)
            self._fw_top_level_changed()

    def get_transform(self) -> Transform2D:
        """From its own coordinates to its parent's."""
        return Transform2D.IDENTITY

    def get_global_transform(self) -> Transform2D:
        """From its own coordinates to the world's, or to its CanvasLayer's."""
        return self._fw.global_transform()

    def get_global_transform_interpolated(self) -> Transform2D:
        """The global transform that the next picture shows, between two ticks. Use it for looks, not for rules."""
        mirror = self._fw_render_mirror
        return self.get_global_transform() if mirror is None else mirror.get_shown_transform(self)

    def watch_transform(self, callback: Callable[[], object]) -> None:
        """Calls back once, when it next moves. Read its global transform first to hear of its ancestors' moves too."""
        self._fw.watch(callback)

    def get_canvas_layer_node(self) -> CanvasLayer | None:
        """The CanvasLayer that it is drawn on, if any."""
        for node in self.ancestors():
            if isinstance(node, CanvasLayer) or node._fw_as_viewport():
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
        for node in self.walk():
            if isinstance(node, CanvasItem):
                node._fw_interpolation_reset()

    def _fw_interpolation_reset(self) -> None:
        if self._fw_render_mirror is not None:
            self._fw_render_mirror.teleported.add(self)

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
        if self._fw_render_mirror is not None:
            self._fw_render_mirror.tinted.add(self)


def _inherits_visibility(node: Node, source: Node) -> bool:
    if isinstance(node, CanvasItem):
        return node._fw_visible
    return isinstance(source, CanvasLayer) and not isinstance(node, CanvasLayer) and not node._fw_as_viewport()
