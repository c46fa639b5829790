"""`CanvasItem`, the base of everything 2D, and `CanvasLayer`."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, Self

from framework.canvas.brushes import Brushes
from framework.canvas.mirror import Mirrored
from framework.canvas.painter import Painter
from framework.canvas.placement import Placement, inverse_of
from framework.canvas.shared import Shared
from framework.canvas.tracked import Tracked, as_color
from framework.core import Color, Rect2, Signal, Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector
from framework.scene import Node
from framework.scene.interpolation import PhysicsInterpolationMode

_new_node = Node.__new__

_ORIGIN = Vector2.ZERO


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


class CanvasItemMaterial(Shared):
    """Godot's way to choose a blend mode. Nodes can share one."""

    blend_mode = Tracked(BlendMode.MIX, BlendMode, "_apply")
    """Sets that of every node that has it."""

    def __init__(self, blend_mode: BlendMode = BlendMode.MIX) -> None:
        self.blend_mode = blend_mode

    def _apply(self) -> None:
        for item in self._users or ():
            if isinstance(item, CanvasItem) and item.material is self:
                item.blend_mode = self.blend_mode


def _as_material(value: object) -> CanvasItemMaterial | None:
    if value is None or isinstance(value, CanvasItemMaterial):
        return value
    raise TypeError(f"`material` is a CanvasItemMaterial; keep {value!r} under another name")


class Showable(Mirrored):
    """What can be hidden, along with the canvas items below it."""

    visibility_changed = Signal[()]()
    """Emitted when it, or something that it inherits from, is shown or hidden."""

    visible = Tracked(True, bool, "_visible_was_set")
    """Whether it, and all below it, are drawn."""

    _tracked_visible: bool

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def _visibility_changed(self) -> None:
        """Called when it is shown or hidden, by itself or through what it inherits from."""

    def _visible_was_set(self) -> None:
        self._restyle()
        stack: list[Node] = [self]
        while stack:
            node = stack.pop()
            if isinstance(node, Painter) and node._missed_draw:
                node.queue_redraw()
            if isinstance(node, Showable):
                node._visibility_changed()
                if node._cleanups is not None:
                    node.visibility_changed.emit()
            if node._children:
                stack += [each for each in reversed(node._children.nodes) if _inherits_visibility(each, self)]


class CanvasLayer(Showable):
    """Draws what is below it on a layer of its own, which the camera does not move."""

    layer = Tracked(1, int, "_restyle")
    """Higher layers are in front. The world is layer 0."""
    offset = Tracked(Vector2.ZERO, as_vector, "_restyle")
    """Moves the whole layer."""
    rotation = 0.0
    """Turns the whole layer about its top left corner."""
    scale = Tracked(Vector2.ONE, as_vector, "_restyle")
    """Scales the whole layer."""
    follow_viewport_enabled = False
    """Whether the camera moves it after all, as it does the world."""

    def get_final_transform(self) -> Transform2D:
        """From the layer's coordinates to the viewport's."""
        is_plain = not self.rotation and self.offset is Vector2.ZERO and self.scale is Vector2.ONE
        own = Transform2D.IDENTITY if is_plain else Transform2D.compose(self.offset, self.rotation, self.scale)
        return self.get_viewport().canvas_transform * own if self.follow_viewport_enabled else own


class CanvasItem(Showable, Placement, Brushes):
    """A node that has a 2D transform and can draw. It inherits its place and look from a parent that is one too."""

    # What is read in every frame. A Node2D's position is two floats and not a vector, so that moving builds no object.
    __slots__ = ("_given_position", "_open_drawing", "_px", "_py", "_render_mirror", "_watchers")
    _given_position: Vector2

    modulate = Tracked(Color.WHITE, as_color, "_retint")
    """Multiplies its colours, and those of all below it."""
    self_modulate = Tracked(Color.WHITE, as_color, "_retint")
    """Multiplies its own colours only."""
    z_index = Tracked(0, int, "_restyle")
    """Higher numbers are in front, within a layer. Equals are drawn in tree order."""
    z_as_relative = Tracked(True, bool, "_restyle")
    """Whether `z_index` adds to its parent's."""
    y_sort_enabled = Tracked(False, bool, "_restyle")
    """Draws it and its children from the top of the screen down. Children that also sort are sorted with them."""
    show_behind_parent = Tracked(False, bool, "_restyle")
    """Draws it before its parent."""
    clip_contents = Tracked(False, bool, "_restyle")
    """Whether it and all below it are clipped to its rectangle, if it has one."""
    blend_mode = Tracked(BlendMode.MIX, BlendMode, "_restyle")
    """How its own colours combine with what is behind it."""
    material = Tracked[CanvasItemMaterial | None](None, _as_material, "_material_was_set")
    """Another way to set `blend_mode`."""
    use_parent_material = Tracked(False, bool, "_restyle")
    """Whether it takes its parent's blend mode."""
    texture_filter = Tracked(TextureFilter.PARENT_NODE, TextureFilter, "_restyle")
    """How textures are sampled, here and below."""
    physics_interpolation_mode = Tracked(PhysicsInterpolationMode.INHERIT, PhysicsInterpolationMode, "_restyle")
    """Whether its movement in ticks is smoothed, here and below. Only a Node2D's ever is."""

    _clips_itself = True
    _follows_view = False  # whether a renderer calls `_view_changed`
    _is_repeater = False  # whether it and all below it are drawn at each of `_repeat_offsets`

    _px: float
    _py: float

    def __new__(cls, *_: Any, **__: Any) -> Self:
        item = _new_node(cls)
        item._render_mirror = item._open_drawing = item._watchers = None
        item._px = item._py = 0.0
        item._given_position = _ORIGIN
        return item

    def get_canvas_layer_node(self) -> CanvasLayer | None:
        """The CanvasLayer that it is drawn on, if any."""
        for node in self.ancestors():
            if isinstance(node, CanvasLayer) or node._as_viewport():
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
        top, parent = self, self._parent
        while top._tracked_visible and isinstance(parent, CanvasItem):
            top, parent = parent, parent._parent
        if not (top._tracked_visible and self._is_inside_tree):
            return False
        layer = top.get_canvas_layer_node()
        return layer is None or layer._tracked_visible

    def move_to_front(self) -> None:
        """Makes it its parent's last child, which is drawn last."""
        self._require_parent().move_child(self, -1)

    def reset_physics_interpolation(self) -> None:
        """Call on teleporting it in a tick: it and all below it then jump on screen, and do not glide."""
        for node in self.walk():
            if isinstance(node, CanvasItem):
                node._interpolation_reset()

    def _interpolation_reset(self) -> None:
        if self._render_mirror is not None:
            self._render_mirror.teleported.add(self)

    def _internal_enter_tree(self) -> None:
        if self._has_own_drawing:
            self.queue_redraw()

    def _clip_rect(self) -> Rect2:
        return Rect2()

    def _view_changed(self, view: Rect2) -> None:
        """Called before each picture with what can be seen, in its own coordinates."""

    def _repeat_offsets(self) -> list[Vector2]:
        return [Vector2.ZERO]

    def _material_was_set(self) -> None:
        material = self.material or CanvasItemMaterial()
        material._used_by(self)
        self.blend_mode = material.blend_mode

    def _retint(self) -> None:
        if self._render_mirror is not None:
            self._render_mirror.tinted.add(self)


def _inherits_visibility(node: Node, source: Node) -> bool:
    if isinstance(node, CanvasItem):
        return node._tracked_visible
    return isinstance(source, CanvasLayer) and not isinstance(node, CanvasLayer) and not node._as_viewport()
