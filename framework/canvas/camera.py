"""`Camera2D`."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from math import atan2, inf, remainder, tau
from typing import TYPE_CHECKING

from framework.canvas.item import CanvasItem
from framework.canvas.node2d import Node2D
from framework.canvas.offsets import DrawOffsets
from framework.canvas.smoothing import Follower, Pace
from framework.core import Property, Signal, Transform2D, Vector2, clamp
from framework.core.conversions import finite, finite_vector, not_negative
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
    zoom = finite_vector(value)
    if not (zoom.x and zoom.y):
        raise ValueError(f"a camera's zoom cannot be 0, as in {zoom}")
    return zoom


class Camera2D(Node2D):
    """Scrolls the world to keep itself in view. The first enabled camera in a viewport becomes its current one."""

    enabled = Property(True, bool, "_fw_enabled_changed")
    """Whether it can be the current camera."""
    zoom = Property(Vector2.ONE, _as_zoom)
    """(2, 2) makes everything twice as large."""
    offset = Property(Vector2.ZERO, finite_vector)
    """Moves the view after smoothing and limits, which suits a screen shake."""
    anchor_mode = AnchorMode.DRAG_CENTER
    """Which point of the view its position is."""
    ignore_rotation = True
    """If false, the view turns with the camera."""

    limit_enabled = True
    """Whether the view stays within the four limits. If they are closer than the view is large, it is centred."""
    limit_left = Property(-NO_LIMIT, finite)
    """The least x that the view shows."""
    limit_top = Property(-NO_LIMIT, finite)
    """The least y that the view shows."""
    limit_right = Property(NO_LIMIT, finite)
    """The greatest x that the view shows."""
    limit_bottom = Property(NO_LIMIT, finite)
    """The greatest y that the view shows."""
    limit_smoothed = False
    """Whether a smoothed camera slows down towards a limit, instead of stopping dead."""

    position_smoothing_enabled = False
    """Whether the view glides after the camera."""
    position_smoothing_speed = Property(5.0, not_negative)
    """The view covers this many sixtieths of the way to the camera in each sixtieth of a second, at any frame rate."""
    rotation_smoothing_enabled = False
    """Whether the view turns gradually, if it turns at all."""
    rotation_smoothing_speed = Property(5.0, not_negative)
    """As `position_smoothing_speed`."""

    drag_horizontal_enabled = False
    """Whether the camera can move within the left and right margins before the view follows."""
    drag_vertical_enabled = False
    """The same for the top and bottom margins."""
    drag_left_margin = Property(0.2, finite)
    """As a fraction of the way from the middle of the view to its edge."""
    drag_top_margin = Property(0.2, finite)
    """As `drag_left_margin`."""
    drag_right_margin = Property(0.2, finite)
    """As `drag_left_margin`."""
    drag_bottom_margin = Property(0.2, finite)
    """As `drag_left_margin`."""
    drag_horizontal_offset = Property(0.0, finite, "_fw_horizontal_offset_was_set")
    """From -1 to 1, leads the view by that share of a margin. With dragging, it does so once, when it is set."""
    drag_vertical_offset = Property(0.0, finite, "_fw_vertical_offset_was_set")
    """The same for the top and bottom margins."""

    _fw_own_viewport: Viewport | None = None
    _fw_drag_target: Vector2 | None = None  # None while the view should jump to the camera
    _fw_smoothed_position = Vector2.ZERO
    _fw_smoothed_angle = 0.0
    _fw_followers: tuple[Follower, ...] = ()  # of x, y and the angle
    _fw_followed: tuple[float, ...] = ()
    _fw_tick_start: tuple[Vector2, float] | None = None
    _fw_tick_lag: tuple[Vector2, float] | None = None
    _fw_is_ticking = False
    _fw_was_moved_between_frames = False

    @property
    def position(self) -> Vector2:
        """Relative to its parent."""
        return vector(self._fw.x, self._fw.y)

    @position.setter
    def position(self, position: Vector2Like) -> None:
        if not (given := as_vector(position)).is_finite():
            raise ValueError(f"a camera's position cannot be {given}: it must be finite")
        self._fw.move_to(given.x, given.y)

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
        self._fw_drag_target, self._fw_followers = None, ()

    def get_target_position(self) -> Vector2:
        """Where smoothing leads the view."""
        return self._fw_shown_goal()[0]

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
                self._fw_smoothed_angle if self.rotation_smoothing_enabled and is_settled else self._fw_shown_goal()[1]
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

    def _fw_goal(self) -> tuple[Vector2, float]:
        """Where the view is heading and at what angle, after the drag margins and any smoothed limits."""
        x, y, run, rise = self._fw_pose()
        if self.drag_horizontal_offset or self.drag_vertical_offset:
            lead, is_placed = self._fw_lead(), self._fw_drag_target is not None
            x += 0.0 if self.drag_horizontal_enabled and is_placed else lead.x
            y += 0.0 if self.drag_vertical_enabled and is_placed else lead.y
        target = vector(x, y)
        drags = self.drag_horizontal_enabled or self.drag_vertical_enabled
        if drags and self._fw_drag_target is not None and self.anchor_mode == AnchorMode.DRAG_CENTER:
            half = self._fw_view_size() * 0.5
            if self.drag_horizontal_enabled:
                x = clamp(
                    self._fw_drag_target.x, x - half.x * self.drag_right_margin, x + half.x * self.drag_left_margin
                )
            if self.drag_vertical_enabled:
                y = clamp(
                    self._fw_drag_target.y, y - half.y * self.drag_bottom_margin, y + half.y * self.drag_top_margin
                )
            target = vector(x, y)
        if self.limit_smoothed:
            target = self._fw_within_limits(target - self._fw_view_anchor()) + self._fw_view_anchor()
        return target, atan2(rise, run)

    def _fw_lead(self) -> Vector2:
        x, y = self.drag_horizontal_offset, self.drag_vertical_offset
        x *= self.drag_right_margin if x < 0 else self.drag_left_margin
        y *= self.drag_bottom_margin if y < 0 else self.drag_top_margin
        return self.get_viewport().size * vector(x, y) * (0.5 if self.anchor_mode == AnchorMode.DRAG_CENTER else 0.0)

    def _fw_horizontal_offset_was_set(self) -> None:
        if self._fw_drag_target is not None and self._fw.is_inside_tree:
            self._fw_drag_target = vector(self.global_position.x + self._fw_lead().x, self._fw_drag_target.y)

    def _fw_vertical_offset_was_set(self) -> None:
        if self._fw_drag_target is not None and self._fw.is_inside_tree:
            self._fw_drag_target = vector(self._fw_drag_target.x, self.global_position.y + self._fw_lead().y)

    def _fw_shown_goal(self) -> tuple[Vector2, float]:
        """The camera interpolates by itself, so that the mouse points at the same place with and without a window."""
        position, angle = self._fw_goal()
        if self._fw_tick_lag is None:
            return position, angle
        weight = lag_weight(self.get_tree())
        return position + self._fw_tick_lag[0] * weight, angle + self._fw_tick_lag[1] * weight

    def _fw_paces(self, delta: float) -> tuple[Pace, Pace, Pace]:
        """For each follower."""
        delta *= self.can_process()
        glide = Pace.over(delta, self.position_smoothing_speed if self.position_smoothing_enabled else inf)
        return glide, glide, Pace.over(delta, self.rotation_smoothing_speed if self.rotation_smoothing_enabled else inf)

    def _fw_next_targets(self) -> tuple[float, float, float]:
        """For each follower. The angle goes on past a full turn."""
        self._fw_drag_target, angle = self._fw_goal()
        self._fw_followed = self._fw_pose()
        last = self._fw_followers[2].target
        return self._fw_drag_target.x, self._fw_drag_target.y, last + remainder(angle - last, tau)

    def _fw_pose(self) -> tuple[float, ...]:
        place = self._fw
        place.cache()
        if place.tree is None or not (drawn := place.tree.service(DrawOffsets)).offsets:
            return place.global_x, place.global_y, place.xx, place.xy
        offset = drawn.global_offset(place)
        return place.global_x + offset.x, place.global_y + offset.y, place.xx, place.xy

    def _fw_has_moved(self) -> bool:
        """Since its followers last heard."""
        return bool(self._fw_followers) and self._fw_followed != self._fw_pose()

    def _fw_follow_move(self, is_jump: bool = False) -> bool:
        """Takes in any move that was made outside a tick, and returns whether there was one."""
        followers = self._fw_followers
        if not followers or (targets := self._fw_next_targets()) == tuple([each.target for each in followers]):
            return False
        for follower, target, pace in zip(
            followers, targets, self._fw_paces(self.get_tree().process_delta), strict=True
        ):
            follower.move(target, pace, is_jump)
        return True

    def _fw_begin_frame(self) -> None:
        if not self._fw_followers:
            return
        for follower, pace in zip(self._fw_followers, self._fw_paces(self.get_tree().process_delta), strict=True):
            follower.begin_frame(pace)
        # One move between two frames is a jump. A run of them, as from a dragging mouse, is a motion.
        has_moved = self._fw_has_moved() and self._fw_follow_move(not self._fw_was_moved_between_frames)
        if self.get_tree().process_delta:
            self._fw_was_moved_between_frames = has_moved

    def _fw_begin_tick(self) -> None:
        if self._fw_is_ticking:
            self._fw_end_tick()
        elif self._fw_has_moved():
            self._fw_follow_move()
        self._fw_is_ticking, self._fw_tick_lag = True, None
        self._fw_tick_start = self._fw_goal() if lag_weight(self.get_tree()) else None

    def _fw_end_tick(self) -> None:
        if self._fw_is_ticking and self._fw_followers:
            paces = self._fw_paces(self.get_tree().physics_delta)
            for follower, target, pace in zip(self._fw_followers, self._fw_next_targets(), paces, strict=True):
                follower.tick(target, pace)
        start, self._fw_tick_start, self._fw_is_ticking = self._fw_tick_start, None, False
        if start is not None and self._fw_is_interpolated():
            position, angle = self._fw_goal()
            self._fw_tick_lag = start[0] - position, remainder(start[1] - angle, tau)

    def _fw_process(self, delta: float) -> None:
        is_smooth = self.position_smoothing_enabled or self.rotation_smoothing_enabled
        if not (is_smooth or self.drag_horizontal_enabled or self.drag_vertical_enabled):
            self._fw_smoothed_position, self._fw_smoothed_angle = self._fw_shown_goal()
            self._fw_drag_target, self._fw_followers = self._fw_smoothed_position, ()
            return
        if self._fw_drag_target is None or not self._fw_smoothed_position.is_finite():
            self._fw_drag_target = None
            (self._fw_drag_target, angle), (back, turn) = self._fw_goal(), self._fw_tick_lag or (Vector2.ZERO, 0.0)
            self._fw_followers = tuple(map(Follower, (*self._fw_drag_target, angle), (*back, turn)))
        elif not self._fw_followers:  # it has just been told to be smooth
            self._fw_followers = tuple(map(Follower, (*self._fw_smoothed_position, self._fw_smoothed_angle)))
            self._fw_follow_move(is_jump=True)
        self._fw_follow_move()
        self._fw_show_followers()

    def _fw_end_frame(self) -> None:
        """Tweens and `_post_process` may have moved it since."""
        if self._fw_has_moved() and self._fw_follow_move() and self.can_process():
            self._fw_show_followers()

    def _fw_show_followers(self) -> None:
        weight = lag_weight(self.get_tree())
        weight *= bool(weight) and self._fw_is_interpolated()
        x, y, self._fw_smoothed_angle = [each.shown(weight) for each in self._fw_followers]
        self._fw_smoothed_position = vector(x, y)

    def _fw_is_interpolated(self) -> bool:
        items = (node for node in (self, *self.ancestors()) if isinstance(node, CanvasItem))
        chosen = next(filter(None, (item.physics_interpolation_mode for item in items)), None)
        return chosen is not PhysicsInterpolationMode.OFF

    def _fw_interpolation_reset(self) -> None:
        super()._fw_interpolation_reset()
        self._fw_tick_start = self._fw_tick_lag = None

    def _fw_listeners(self) -> list[tuple[Signal[()], Callable[[], None]]]:
        tree = self.get_tree()
        return [
            (tree.frame_started, self._fw_begin_frame),
            (tree.physics_frame, self._fw_begin_tick),
            (tree.process_frame, self._fw_end_tick),
            (tree.frame_pre_draw, self._fw_end_frame),
        ]

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        tree, self._fw_own_viewport = self.get_tree(), self.get_viewport()
        for signal, listener in self._fw_listeners():
            signal.connect(listener)
        tree._fw.join(self._fw, _GROUP)
        self._fw_drag_target = self._fw_tick_start = self._fw_tick_lag = None
        self._fw_followers, self._fw_is_ticking = (), False
        self._fw_enabled_changed()

    def _fw_exit_tree(self) -> None:
        for signal, listener in self._fw_listeners():
            signal.disconnect(listener)
        self.get_tree()._fw.groups[_GROUP].remove(self._fw)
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
