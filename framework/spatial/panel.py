"""`Panel3D`: ordinary Controls, shown in the world."""

from __future__ import annotations

from typing import Any, NamedTuple, Self

from framework.core import Property, Vector2, Vector3
from framework.core.vector2 import Vector2Like, as_vector
from framework.core.vector3 import as_vector3
from framework.input import InputEvent, InputEventMouse, InputEventMouseButton, InputEventMouseMotion, MouseMode
from framework.input.events import modifier_properties
from framework.scene import SubViewport
from framework.spatial.instances import MeshInstance3D
from framework.spatial.material import StandardMaterial3D, Transparency
from framework.spatial.mesh import QuadMesh

OFF_PANEL = Vector2(-1e6, -1e6)
"""Where to send a pointer that has left a panel, so that nothing on it stays hovered."""


class PanelHit(NamedTuple):
    """Where a ray meets a panel."""

    panel: Panel3D
    point: Vector2
    """In the panel's viewport: the `position` of a mouse event whose `surface` is `panel.viewport.surface`."""
    position: Vector3
    """In the world."""
    distance: float


class Panel3D(MeshInstance3D):
    """A rectangle that faces +z and shows the Controls that are added to its `viewport`."""

    width = Property(1.0)
    """In metres. Its height follows from its `resolution`."""
    mouse_enabled = True
    """Whether the desktop mouse works it. A captured mouse points from the middle of the window."""
    mouse_reach = 100.0
    """How far from the camera the mouse can work it, in metres."""

    viewport: SubViewport
    """Add Controls to this."""

    _fw_quad: QuadMesh
    _fw_derived = ("mesh",)

    def __new__(cls, *_: Any, **__: Any) -> Self:
        """Here and not in `__init__`, so that a subclass can give `width` and `resolution` as class attributes."""
        panel = super().__new__(cls)
        panel.viewport = viewport = panel.add_child(_PanelViewport())
        material = StandardMaterial3D(albedo_texture=viewport, unshaded=True, transparency=Transparency.ALPHA)
        panel._fw_quad = panel.mesh = QuadMesh(material=material)
        viewport.size_changed.connect(panel._fw_changed)
        return panel

    @property
    def resolution(self) -> Vector2:
        """The size of its viewport, in the units that Controls use. It starts at 512 by 384."""
        return self.viewport.size

    @resolution.setter
    def resolution(self, resolution: Vector2Like) -> None:
        if not min(resolution) >= 1:
            raise ValueError(f"a panel's resolution is at least 1 by 1, and cannot be {resolution}")
        self.viewport.size = resolution

    def get_size(self) -> Vector2:
        """Its width and height in metres, before any scale."""
        return Vector2(self.width, self.width / self.resolution.aspect())

    def point_to_global(self, point: Vector2) -> Vector3:
        """Where a point of its viewport is in the world."""
        x, y = (as_vector(point) / self.resolution - Vector2(0.5, 0.5)) * self.get_size()
        return self.to_global(Vector3(x, -y, 0))

    def intersect_ray(self, origin: Vector3, direction: Vector3, beyond_edges: bool = False) -> PanelHit | None:
        """Where a ray meets its front, if it is visible. A drag asks for points `beyond_edges` too."""
        is_there = self.is_visible_in_tree() and not self.viewport._fw.is_freed
        if not (is_there and self.width > 0 and self.global_basis.determinant()):
            return None
        inverse, origin, direction = self.global_transform.affine_inverse(), as_vector3(origin), as_vector3(direction)
        start, heading = inverse * origin, inverse.basis * direction
        if start.z < 0 or heading.z >= 0:
            return None
        travel = -start.z / heading.z
        x, y, _ = start + heading * travel
        point = (Vector2(x, -y) / self.get_size() + Vector2(0.5, 0.5)) * self.resolution
        if not (beyond_edges or self.viewport.get_visible_rect().has_point(point)):
            return None
        return PanelHit(self, point, origin + direction * travel, direction.length() * travel)

    def _fw_changed(self) -> None:
        if not self.viewport._fw.is_freed and self._fw_quad.size != self.get_size():
            self._fw_quad.size = self.get_size()
        super()._fw_changed()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_world_3d().panels[self] = None

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        del self.get_world_3d().panels[self]


class _PanelViewport(SubViewport):
    """Passes the desktop mouse on to the panel's Controls, and claims for the UI whatever they take."""

    _fw_is_ui = True
    _fw_size = Vector2(512, 384)
    _fw_latest: InputEventMouse | None = None
    _fw_poses: object = None

    def __init__(self) -> None:
        super().__init__(name="Viewport")
        self._fw_point = OFF_PANEL
        self._fw_held: dict[int, bool] = {}  # the buttons that went down on it, and whether a Control took each

    def _input(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouse) and not event.surface:
            self._fw_latest = event
            self._fw_aim(event)
            # Motion is never claimed, so that looking round goes on across a panel.
            is_taken = isinstance(event, InputEventMouseButton) and self._fw_press(event)
            self.set_input_as_handled(is_taken)

    def _fw_process(self, delta: float) -> None:
        """The camera or the panel may move while the mouse rests."""
        panel, camera = self.get_parent(), self.get_tree().root.camera_3d
        if self._fw_latest is not None and camera is not None and isinstance(panel, Panel3D):
            poses = camera.get_global_transform_interpolated(), panel.global_transform
            if poses != self._fw_poses:
                self._fw_poses = poses
                self._fw_aim(self._fw_latest)

    def _fw_aim(self, event: InputEventMouse) -> None:
        gui, before, point = self.get_tree().gui, self._fw_point, self._fw_pointed_at(event)
        if gui is not None and point != before:
            self._fw_point, moved = point, Vector2.ZERO if OFF_PANEL in (before, point) else point - before
            if not isinstance(event, InputEventMouseMotion):
                event = InputEventMouseMotion(**modifier_properties(event.get_modifiers_mask()))
            gui.offer(self._fw_on_panel(event.duplicate(relative=moved, screen_relative=Vector2.ZERO)))

    def _fw_press(self, event: InputEventMouseButton) -> bool:
        gui = self.get_tree().gui
        if gui is not None and event.pressed and self._fw_point != OFF_PANEL:
            is_taken = self._fw_held[event.button_index] = gui.offer(self._fw_on_panel(event)) is not None
            return is_taken
        if gui is not None and not event.pressed and event.button_index in self._fw_held:
            is_taken = self._fw_held.pop(event.button_index)
            gui.follow(self._fw_on_panel(event), is_taken)
            return is_taken
        return False

    def _fw_on_panel(self, event: InputEventMouse) -> InputEventMouse:
        """With a device of its own, because the UI keeps one pointer for each and the real one stays on the window."""
        point = self._fw_point
        return event.duplicate(device=-self.surface, surface=self.surface, position=point, global_position=point)

    def _fw_pointed_at(self, event: InputEventMouse) -> Vector2:
        panel, root = self.get_parent(), self.get_tree().root
        if root.camera_3d is None or not (isinstance(panel, Panel3D) and panel.mouse_enabled):
            return OFF_PANEL
        is_captured = self.input.mouse_mode is MouseMode.CAPTURED
        at = root.size / 2 if is_captured else event.position
        ray = root.camera_3d.project_ray_origin(at), root.camera_3d.project_ray_normal(at)
        hit = panel.intersect_ray(*ray, beyond_edges=bool(self._fw_held))
        if self._fw_held:
            return self._fw_point if hit is None else hit.point
        if hit is None or (not is_captured and root.gui_get_hovered_control() is not None):
            return OFF_PANEL
        nearest = panel.get_world_3d().pick_panel(*ray, panel.mouse_reach)
        return hit.point if nearest is not None and nearest.panel is panel else OFF_PANEL

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_point, self._fw_held = OFF_PANEL, {}
