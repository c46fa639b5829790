"""`CanvasItem`: the base of everything 2D."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from framework.canvas.font import DEFAULT_FONT_SIZE, Font
from framework.canvas.texture import Texture2D
from framework.core import Color, Rect2, Signal, Transform2D, Vector2
from framework.scene import Node


class CanvasLayer(Node):
    """Draws what is below it on a layer of its own, which the camera does not move. Higher layers are in front."""

    layer = 1
    visibility_changed = Signal[()]()
    _visible = True

    @property
    def visible(self) -> bool:
        """Whether what is below it is drawn."""
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        if visible != self._visible:
            self._visible = visible
            self.visibility_changed.emit()
            for child in self.get_children():
                if isinstance(child, CanvasItem) and child._visible:
                    child._propagate_visibility()

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False


class CanvasItem(Node):
    """A node that has a 2D transform and can draw. It inherits both from a parent that is one too."""

    visibility_changed = Signal[()]()

    modulate = Color.WHITE
    self_modulate = Color.WHITE
    z_index = 0
    clip_contents = False
    """Whether it and all below it are clipped to `_clip_rect()`."""

    _visible = True
    _global: Transform2D | None = None
    _watchers: dict[Callable[[], object], None] | None = None

    def get_transform(self) -> Transform2D:
        """From its own coordinates to its parent's."""
        return Transform2D.IDENTITY

    def get_global_transform(self) -> Transform2D:
        """From its own coordinates to the world's, or to its CanvasLayer's."""
        if self._global is None:
            stale, node = [], self
            while isinstance(node, CanvasItem) and node._global is None:
                stale.append(node)
                node = node._parent  # type: ignore[assignment]
            for node in reversed(stale):
                parent = node._parent
                node._global = node.get_transform()
                if isinstance(parent, CanvasItem) and parent._global is not None:
                    node._global = parent._global * node._global
                    parent.watch_transform(node._transform_changed)
                if node._watchers is None:
                    node._watchers = {}
        assert self._global is not None
        return self._global

    def watch_transform(self, callback: Callable[[], object]) -> None:
        """Calls back once, when it next moves. Read its global transform first to hear of its ancestors' moves too."""
        if self._watchers is None:
            self._watchers = {}
        self._watchers[callback] = None

    def get_canvas_layer_node(self) -> CanvasLayer | None:
        """The CanvasLayer that it is drawn on, if any."""
        for node in self.ancestors():
            if isinstance(node, CanvasLayer) or node._as_viewport():
                return node if isinstance(node, CanvasLayer) else None
        return None

    def get_canvas_transform(self) -> Transform2D:
        """From global coordinates to the viewport's."""
        return Transform2D.IDENTITY if self.get_canvas_layer_node() else self.get_viewport().canvas_transform

    def get_global_transform_with_canvas(self) -> Transform2D:
        """From its own coordinates to the viewport's."""
        return self.get_canvas_transform() * self.get_global_transform()

    def get_global_mouse_position(self) -> Vector2:
        """The pointer in global coordinates, which follow the camera."""
        return self.get_canvas_transform().affine_inverse() * self.get_viewport().get_mouse_position()

    def get_local_mouse_position(self) -> Vector2:
        """The pointer in its own coordinates."""
        return self.get_global_transform().affine_inverse() * self.get_global_mouse_position()

    def get_viewport_rect(self) -> Rect2:
        """The area of its viewport."""
        return self.get_viewport().get_visible_rect()

    @property
    def visible(self) -> bool:
        """Whether it, and all below it, are drawn."""
        return self._visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        if bool(visible) != self._visible:
            self._visible = bool(visible)
            self._propagate_visibility()

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def is_visible_in_tree(self) -> bool:
        """Whether it is in a tree, and neither it nor anything that it inherits from is hidden."""
        node: Node | None = self
        while isinstance(node, CanvasItem):
            if not node._visible:
                return False
            node = node._parent
        layer = self.get_canvas_layer_node()
        return self._is_inside_tree and (layer is None or layer.visible)

    def queue_redraw(self) -> None:
        """Has `_draw` called before the next picture."""

    def _draw(self) -> Any:
        """Override this and call the `draw_*` methods. The result is kept until `queue_redraw`."""

    def _internal_draw(self) -> None:
        """The framework's own nodes draw here, below whatever `_draw` adds."""

    def draw_rect(self, rect: Rect2, color: Color, filled: bool = True, width: float = 1.0) -> None: ...

    def draw_rounded_rect(
        self,
        rect: Rect2,
        color: Color,
        radius: float = 0.0,
        border_width: float = 0.0,
        border_color: Color = Color.TRANSPARENT,
    ) -> None: ...

    def draw_circle(
        self, position: Vector2, radius: float, color: Color, filled: bool = True, width: float = 1.0
    ) -> None: ...

    def draw_arc(
        self,
        center: Vector2,
        radius: float,
        start_angle: float,
        end_angle: float,
        point_count: int,
        color: Color,
        width: float = 1.0,
    ) -> None: ...

    def draw_line(self, start: Vector2, end: Vector2, color: Color, width: float = 1.0) -> None: ...

    def draw_polyline(self, points: Sequence[Vector2], color: Color, width: float = 1.0) -> None: ...

    def draw_colored_polygon(self, points: Sequence[Vector2], color: Color) -> None: ...

    def draw_texture(self, texture: Texture2D, position: Vector2, modulate: Color = Color.WHITE) -> None: ...

    def draw_texture_rect(
        self, texture: Texture2D, rect: Rect2, tile: bool = False, modulate: Color = Color.WHITE
    ) -> None: ...

    def draw_texture_rect_region(
        self, texture: Texture2D, rect: Rect2, region: Rect2, modulate: Color = Color.WHITE
    ) -> None: ...

    def draw_string(
        self,
        font: Font,
        position: Vector2,
        text: str,
        font_size: float = DEFAULT_FONT_SIZE,
        modulate: Color = Color.WHITE,
    ) -> None:
        """One line of text. `position` is the left end of its baseline."""

    def _clip_rect(self) -> Rect2:
        return Rect2()

    def _visibility_changed(self) -> None:
        """Called when it is shown or hidden, by itself or through what it inherits from."""

    def _propagate_visibility(self) -> None:
        stack = [self]
        while stack:
            item = stack.pop()
            item._visibility_changed()
            if item._cleanups is not None:
                item.visibility_changed.emit()
            stack += [each for each in reversed(item.get_children()) if isinstance(each, CanvasItem) and each._visible]

    def _transform_changed(self) -> None:
        """Call after changing the local transform. With no watchers there is nothing to do."""
        watchers, self._watchers, self._global = self._watchers, None, None
        for callback in watchers or ():
            callback()

    def _parent_changed(self) -> None:
        if self._watchers is not None:
            self._transform_changed()
