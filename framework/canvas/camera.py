"""`Camera2D`."""

from __future__ import annotations

from enum import IntEnum
from math import remainder, tau
from typing import TYPE_CHECKING

from framework.canvas.item import CanvasItem
from framework.canvas.node2d import Node2D
from framework.core import Property, Transform2D, Vector2, clamp, lerp_angle
from framework.core.vector2 import Vector2Like, as_vector, vector
from framework.scene.interpolation import PhysicsInterpolationMode, lag_weight

if TYPE_CHECKING:
    from framework.scene import Viewport

NO_LIMIT = 10_000_000.0
_GROUP = "_fw_cameras_2d"


class AnchorMode(IntEnum):
    """Whether a camera's position is the top left corner of the view, or its middle."""

    FIXED_TOP_LEFT = 0
    DRAG_CENTER = 1


def _as_zoom(value: Vector2Like) -> Vector2:
    zoom = as_vector(value)
    if not (zoom.x and zoom.y):
        raise ValueError(f"a camera's zoom cannot be 0, as in {zoom}")
    return zoom


class Camera2D(Node2D):
    """Scrolls the world to keep itself in view. The first enabled camera in a viewport becomes its current one."""

    enabled = Property(True, bool, "_fw_enabled_changed")
    """Whether it can be the current camera."""
    zoom = Property(Vector2.ONE, _as_zoom)
    """(2, 2) makes everything twice as large."""
    offset = Property(Vector2.ZERO)
    """Moves the view after smoothing and limits, which suits a screen shake."""
    anchor_mode = AnchorMode.DRAG_CENTER
    """Which point of the view its position is."""
    ignore_rotation = True
    """If false, the view turns with the camera."""

    limit_enabled = True
    """Whether the view stays within the four limits. If they are closer than the view is large, it is centred."""
    limit_left = -NO_LIMIT
    """The least x that the view shows."""
    limit_top = -NO_LIMIT
    """The least y that the view shows."""
    limit_right = NO_LIMIT
    """The greatest x that the view shows."""
    limit_bottom = NO_LIMIT
    """The greatest y that the view shows."""
    limit_smoothed = False
    """Whether a smoothed camera slows down towards a limit, instead of stopping dead."""

    position_smoothing_enabled = False
    """Whether the view glides after the camera."""
    position_smoothing_speed = 5.0
    """Each frame, the view covers this times `delta` of the way to the camera."""
    rotation_smoothing_enabled = False
    """Whether the view turns gradually, if it turns at all."""
    rotation_smoothing_speed = 5.0
    """As `position_smoothing_speed`."""

    drag_horizontal_enabled = False
    """Whether the camera can move within the left and right margins before the view follows."""
    drag_vertical_enabled = False
    """The same for the top and bottom margins."""
    drag_left_margin = 0.2
    """As a fraction of the way from the middle of the view to its edge."""
    drag_top_margin = 0.2
    """As `drag_left_margin`."""
    drag_right_margin = 0.2
    """As `drag_left_margin`."""
    drag_bottom_margin = 0.2
    """As `drag_left_margin`."""

    _fw_own_viewport: Viewport | None = None
    _fw_drag_target: Vector2 | None = None  # None while the view should jump to the camera
    _fw_smoothed_position = Vector2.ZERO
    _fw_smoothed_angle = 0.0
    _fw_tick_start: Transform2D | None = None
    _fw_tick_lag: tuple[Vector2, float] | None = None

    def make_current(self) -> None:
        """Makes it the one that its viewport looks through."""
        if self._fw_own_viewport is None:
            raise RuntimeError(f"{self!r} is not in a tree yet: call make_current in _ready or later")
        self.enabled = True
        self._fw_own_viewport.camera_2d = self

    def is_current(self) -> bool:
        """Whether its viewport looks through it."""
        return self._fw_own_viewport is not None and self._fw_own_viewport.camera_2d is self

    def reset_smoothing(self) -> None:
        """Has the view jump to the camera."""
        self._fw_drag_target = None

    def get_target_position(self) -> Vector2:
        """Where smoothing leads the view."""
        target, _ = self._fw_shown_pose()
        if self._fw_drag_target is not None and self.anchor_mode == AnchorMode.DRAG_CENTER:
            (x, y), half = target, self._fw_view_size() * 0.5
            if self.drag_horizontal_enabled:
                x = clamp(
                    self._fw_drag_target.x, x - half.x * self.drag_right_margin, x + half.x * self.drag_left_margin
                )
            if self.drag_vertical_enabled:
                y = clamp(
                    self._fw_drag_target.y, y - half.y * self.drag_bottom_margin, y + half.y * self.drag_top_margin
                )
            target = vector(x, y)
        return (
            self._fw_within_limits(target - self._fw_view_anchor()) + self._fw_view_anchor()
            if self.limit_smoothed
            else target
        )

    def get_screen_center_position(self) -> Vector2:
        """The point of the world that is in the middle of the view."""
        return self._fw_view_to_world() * (self.get_viewport().size * 0.5)

    def get_canvas_transform(self) -> Transform2D:
        """From the world to the viewport, as this camera sees it."""
        return self._fw_view_to_world().affine_inverse()

    def _fw_view_to_world(self) -> Transform2D:
        is_settled = self._fw_drag_target is not None
        glides = self.position_smoothing_enabled and is_settled
        position, angle = self._fw_smoothed_position if glides else self.get_target_position(), 0.0
        if not self.ignore_rotation:
            angle = (
                self._fw_smoothed_angle if self.rotation_smoothing_enabled and is_settled else self._fw_shown_pose()[1]
            )
        corner = position - self._fw_view_anchor().rotated(angle)
        if not (glides and self.limit_smoothed):
            corner = self._fw_within_limits(corner, angle)
        return Transform2D.compose(corner + self.offset, angle, Vector2.ONE / self.zoom)

    def _fw_view_size(self) -> Vector2:
        return (self.get_viewport() if self._fw_own_viewport is None else self._fw_own_viewport).size / self.zoom

    def _fw_view_anchor(self) -> Vector2:
        return self._fw_view_size() * 0.5 if self.anchor_mode == AnchorMode.DRAG_CENTER else Vector2.ZERO

    def _fw_within_limits(self, corner: Vector2, angle: float = 0.0) -> Vector2:
        if not self.limit_enabled:
            return corner
        size = self._fw_view_size().rotated(angle)
        x = _within(corner.x, self.limit_left, self.limit_right - size.x)
        return vector(x, _within(corner.y, self.limit_top, self.limit_bottom - size.y))

    def _fw_shown_pose(self) -> tuple[Vector2, float]:
        """The camera interpolates by itself, so that the mouse points at the same place with and without a window."""
        transform = self.get_global_transform()
        position, angle = transform.origin, transform.get_rotation()
        if self._fw_tick_lag is None:
            return position, angle
        weight = lag_weight(self.get_tree())
        return position + self._fw_tick_lag[0] * weight, angle + self._fw_tick_lag[1] * weight

    def _fw_process(self, delta: float) -> None:
        if self._fw_drag_target is None or self.rotation_smoothing_enabled:
            weight = 1.0 if self._fw_drag_target is None else min(self.rotation_smoothing_speed * delta, 1.0)
            self._fw_smoothed_angle = lerp_angle(self._fw_smoothed_angle, self._fw_shown_pose()[1], weight)
        glides = self.position_smoothing_enabled and self._fw_drag_target is not None
        target = self._fw_drag_target = self.get_target_position()
        self._fw_smoothed_position = self._fw_smoothed_position.lerp(
            target, min(self.position_smoothing_speed * delta, 1.0) if glides else 1
        )

    def _fw_note_tick_start(self) -> None:
        self._fw_tick_lag = None
        self._fw_tick_start = self.get_global_transform() if lag_weight(self.get_tree()) else None

    def _fw_note_tick_lag(self) -> None:
        start, self._fw_tick_start = self._fw_tick_start, None
        if start is not None and self._fw_is_interpolated():
            end = self.get_global_transform()
            self._fw_tick_lag = start.origin - end.origin, remainder(start.get_rotation() - end.get_rotation(), tau)

    def _fw_is_interpolated(self) -> bool:
        items = (node for node in (self, *self.ancestors()) if isinstance(node, CanvasItem))
        chosen = next(filter(None, (item.physics_interpolation_mode for item in items)), None)
        return chosen is not PhysicsInterpolationMode.OFF

    def _fw_interpolation_reset(self) -> None:
        super()._fw_interpolation_reset()
        self._fw_tick_start = self._fw_tick_lag = None

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        tree, self._fw_own_viewport = self.get_tree(), self.get_viewport()
        tree.physics_frame.connect(self._fw_note_tick_start)
        tree.process_frame.connect(self._fw_note_tick_lag)
        tree._fw.join(self._fw, _GROUP)
        self._fw_drag_target = self._fw_tick_start = self._fw_tick_lag = None
        self._fw_enabled_changed()

    def _fw_exit_tree(self) -> None:
        tree = self.get_tree()
        tree.physics_frame.disconnect(self._fw_note_tick_start)
        tree.process_frame.disconnect(self._fw_note_tick_lag)
        tree._fw.groups[_GROUP].remove(self._fw)
        self._fw_hand_over()
        self._fw_own_viewport = None

    def _fw_enabled_changed(self) -> None:
        if not self.enabled:
            self._fw_hand_over()
        elif self._fw_own_viewport is not None and self._fw_own_viewport.camera_2d is None:
            self.make_current()

    def _fw_hand_over(self) -> None:
        if self._fw_own_viewport is not None and self.is_current():
            cameras = self.get_tree().get_nodes_in_group(_GROUP)
            heirs = (each for each in cameras if each.enabled and each._fw_own_viewport is self._fw_own_viewport)
            self._fw_own_viewport.camera_2d = next(heirs, None)


def _within(value: float, low: float, high: float) -> float:
    return (low + high) / 2 if low > high else clamp(value, low, high)
