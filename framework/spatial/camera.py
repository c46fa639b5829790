"""`Camera3D`, and the projections that cameras and headsets use."""

from __future__ import annotations

from enum import IntEnum
from math import inf, radians, tan
from typing import NamedTuple

from framework.core import Property, Transform3D, Vector2, Vector3
from framework.core.conversions import finite
from framework.core.vector2 import Vector2Like
from framework.scene import Viewport
from framework.spatial.node3d import Node3D


class ProjectionType(IntEnum):
    """Whether far things look smaller."""

    PERSPECTIVE = 0
    ORTHOGONAL = 1


class Projection(NamedTuple):
    """What a view takes in. Its four edges are offsets at a depth of 1, so left and bottom are usually negative."""

    left: float
    right: float
    bottom: float
    top: float
    near: float = 0.05
    far: float = 4000.0
    is_orthogonal: bool = False

    @classmethod
    def from_angles(
        cls, left: float, right: float, down: float, up: float, near: float = 0.05, far: float = 4000.0
    ) -> Projection:
        """From the four signed angles in radians that OpenXR gives for an eye, which need not be symmetric."""
        return cls(tan(left), tan(right), tan(down), tan(up), near, far)

    def get_rows(self) -> tuple[tuple[float, float, float, float], ...]:
        """The rows of the OpenGL matrix from the camera's coordinates to clip space."""
        left, right, bottom, top, near, far, is_orthogonal = self
        if not (left < right and bottom < top and near < far < inf and (near > 0 or is_orthogonal)):
            raise ValueError(f"a view needs a width, a height and 0 < near < far, and this is {self}")
        x, y, z = 1 / (right - left), 1 / (top - bottom), 1 / (far - near)
        shift_x, shift_y, shift_z = (right + left) * x, (top + bottom) * y, (far + near) * z
        if is_orthogonal:
            return (2 * x, 0, 0, -shift_x), (0, 2 * y, 0, -shift_y), (0, 0, -2 * z, -shift_z), (0, 0, 0, 1)
        return (2 * x, 0, shift_x, 0), (0, 2 * y, shift_y, 0), (0, 0, -shift_z, -2 * far * near * z), (0, 0, -1, 0)


class Camera3D(Node3D):
    """Looks along its -z axis. The first to enter a viewport becomes its current camera."""

    projection = ProjectionType.PERSPECTIVE
    fov = Property(75.0, finite)
    """The angle from the bottom of the view to the top, in degrees."""
    size = Property(1.0, finite)
    """The height of an orthogonal view, in metres."""
    near = Property(0.05, finite)
    far = Property(4000.0, finite)
    wireframe = False
    """Whether it shows only the edges of triangles."""

    _fw_wants_to_be_current = False
    _fw_viewed_in: Viewport | None = None

    @property
    def current(self) -> bool:
        """Whether its viewport shows what it sees."""
        return self._fw_wants_to_be_current if self._fw_viewed_in is None else self._fw_viewed_in.camera_3d is self

    @current.setter
    def current(self, current: bool) -> None:
        if current:
            self.make_current()
        else:
            self.clear_current()

    def make_current(self) -> None:
        """Has its viewport show what it sees."""
        self._fw_wants_to_be_current = True
        if self._fw_viewed_in is not None:
            self._fw_viewed_in.camera_3d = self

    def clear_current(self, enable_next: bool = True) -> None:
        """Stops being current. Unless told not to, another camera takes over."""
        self._fw_wants_to_be_current, viewport = False, self._fw_viewed_in
        if viewport is not None and viewport.camera_3d is self:
            others = (
                each for each in self.get_world_3d().cameras if each._fw_viewed_in is viewport and each is not self
            )
            viewport.camera_3d = next(others, None) if enable_next else None

    def get_camera_transform(self) -> Transform3D:
        """Where it is drawn from: `get_global_transform_interpolated`, without scale. If flat, it faces -z."""
        transform = self.get_global_transform_interpolated().orthonormalized()
        return transform if abs(transform.basis.determinant()) > 0.5 else Transform3D(origin=transform.origin)

    def get_camera_projection(self, aspect: float | None = None) -> Projection:
        """What it takes in, at its viewport's width over height or at another."""
        is_orthogonal = self.projection == ProjectionType.ORTHOGONAL
        if not (is_orthogonal or 0 < self.fov < 180):
            raise ValueError(f"fov is an angle between 0 and 180 degrees, and cannot be {self.fov}")
        top = self.size / 2 if is_orthogonal else tan(radians(self.fov) / 2)
        right = top * (aspect or self.get_viewport().size.aspect())
        return Projection(-right, right, -top, top, self.near, self.far, is_orthogonal)

    def project_ray_origin(self, screen_point: Vector2Like) -> Vector3:
        """Where the picking ray through a point of the viewport starts."""
        return self.project_position(screen_point, self.near if self.projection == ProjectionType.ORTHOGONAL else 0)

    def project_ray_normal(self, screen_point: Vector2Like) -> Vector3:
        """The direction of that ray."""
        return self.project_position(screen_point, 0).direction_to(self.project_position(screen_point, 1))

    def project_position(self, screen_point: Vector2Like, z_depth: float) -> Vector3:
        """The point in the world that shows at a point of the viewport, this far in front of the camera."""
        view, (x, y), size = self.get_camera_projection(), screen_point, self.get_viewport().size
        spread = 1 if view.is_orthogonal else z_depth
        across, up = view.right * (2 * x / size.x - 1), view.top * (1 - 2 * y / size.y)
        return self.get_camera_transform() * Vector3(across * spread, up * spread, -z_depth)

    def unproject_position(self, world_point: Vector3) -> Vector2:
        """Where a point in the world shows in the viewport. Ask `is_position_behind` first."""
        view, seen = self.get_camera_projection(), self._fw_to_view_space(world_point)
        spread = 1 if view.is_orthogonal else -seen.z or 1e-9
        return self.get_viewport().size * Vector2(1 + seen.x / spread / view.right, 1 - seen.y / spread / view.top) / 2

    def is_position_behind(self, world_point: Vector3) -> bool:
        """Whether a point is behind its near plane."""
        return -self._fw_to_view_space(world_point).z < self.near

    def is_position_in_frustum(self, world_point: Vector3) -> bool:
        """Whether a point is in view, if nothing hides it."""
        is_in_range = self.near <= -self._fw_to_view_space(world_point).z <= self.far
        return is_in_range and self.get_viewport().get_visible_rect().has_point(self.unproject_position(world_point))

    def _fw_to_view_space(self, world_point: Vector3) -> Vector3:
        return self.get_camera_transform().affine_inverse() * world_point

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        viewport = self._fw_viewed_in = self.get_viewport()
        self.get_world_3d().cameras[self] = None
        if self._fw_wants_to_be_current or viewport.camera_3d is None:
            viewport.camera_3d = self

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        was_current = self.current
        self.clear_current()
        del self.get_world_3d().cameras[self]
        self._fw_viewed_in, self._fw_wants_to_be_current = None, was_current


def was_chosen(camera: Camera3D) -> bool:
    """Whether the game asked for it to be current. Otherwise, it is current only because it came first."""
    return camera._fw_wants_to_be_current
