"""Coloured lines over the world, in 2D or 3D, for seeing what navigation sees."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from framework.canvas.node2d import Node2D
from framework.core import Color, Vector2, Vector3, is_instance_valid
from framework.scene import Node, SceneTree

Segment = tuple[Any, Any, Color]
"""Two global points, both `Vector2` or both `Vector3`, and a colour."""

_HAIR = Vector3(1e-3, 1e-3, 1e-3)


class DebugLines:
    """A tree's sets of lines, each under a key of the caller's. A set costs nothing until it is replaced."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self._shown: dict[object, Node] = {}
        self._due: dict[object, tuple[list[Segment], float]] = {}
        tree.frame_ended.connect(self._flush)

    def show(self, key: object, segments: Iterable[Segment], width: float = 1.0) -> None:
        """Replaces a set as the frame ends. `width` is in pixels of the screen, and for 2D only."""
        self._due[key] = list(segments), width

    def hide(self, key: object) -> None:
        self.show(key, ())

    def _flush(self) -> None:
        due, self._due = self._due, {}
        for key, (segments, width) in due.items():
            if is_instance_valid(old := self._shown.pop(key, None)) and old is not None:
                old.free()
            if segments:
                node = _Lines2D(segments, width) if isinstance(segments[0][0], Vector2) else _lines_3d(segments)
                self._shown[key] = self._tree.root.add_child(node)


class _Lines2D(Node2D):
    def __init__(self, segments: list[Segment], width: float) -> None:
        super().__init__(name="DebugLines", z_index=4096)
        self._fw_segments, self._fw_width = segments, width

    def _fw_draw(self) -> None:
        width = self._fw_width / (self.get_canvas_transform().x.length() or 1.0)
        for start, end, color in self._fw_segments:
            self.draw_line(start, end, color, width)


def _lines_3d(segments: list[Segment]) -> Node:
    """Each is a triangle as thin as a hair, in wireframe."""
    from framework.spatial import ArrayMesh, CullMode, MeshInstance3D, StandardMaterial3D, Transparency

    corners = [tuple(corner) for start, end, _ in segments for corner in (start, end, end + _HAIR)]
    material = StandardMaterial3D(
        unshaded=True,
        wireframe=True,
        no_depth_test=True,
        disable_fog=True,
        cull_mode=CullMode.DISABLED,
        transparency=Transparency.ALPHA,
    )
    mesh = ArrayMesh(corners, colors=[color for _, _, color in segments for _ in range(3)], material=material)
    return MeshInstance3D(name="DebugLines", mesh=mesh, cast_shadow=False)
