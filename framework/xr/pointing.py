"""What a ray meets, and how it works a panel's Controls."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

from framework.collision.layers import ALL_LAYERS
from framework.core import Vector2, Vector3
from framework.input import InputEventMouse, InputEventMouseButton, InputEventMouseMotion, MouseButton
from framework.scene import Node, SceneTree
from framework.spatial import Node3D, Panel3D, World3D
from framework.spatial.panel import OFF_PANEL
from framework.spatial.world import FLUSH
from framework.ui import Control, MouseFilter, ScrollContainer
from framework.ui.routing.gui import Gui


class XRHit(NamedTuple):
    """Where a ray or the gaze meets a body or a panel."""

    node: Node3D
    position: Vector3
    distance: float
    point: Vector2 | None = None
    """For a `Panel3D`, the place in its viewport."""


def cast(
    tree: SceneTree,
    origin: Vector3,
    direction: Vector3,
    length: float,
    mask: int = ALL_LAYERS,
    exclude: Set[Node] = frozenset(),
) -> XRHit | None:
    world = tree.service(World3D)
    nearest = None
    if body := world.space.cast_ray(origin, direction * length, world.space.grids(), mask, exclude):
        distance = body.time * length
        nearest, length = XRHit(body.collider, origin + direction * distance, distance), distance + FLUSH
    for panel in world.panels:
        hit = panel.intersect_ray(origin, direction)
        if hit is not None and hit.distance <= length:
            nearest, length = XRHit(panel, hit.position, hit.distance, hit.point), hit.distance
    return nearest


class PanelMouse:
    """A mouse of its own, which moves from panel to panel. Its events are dispatched at once."""

    def __init__(self, tree: SceneTree, device: int) -> None:
        self.panel: Panel3D | None = None
        self.is_down = False
        self._tree, self._device = tree, device
        self._surface, self._point = 0, OFF_PANEL

    def move_to(self, hit: XRHit | None) -> None:
        panel = hit.node if hit and isinstance(hit.node, Panel3D) else None
        point = hit.point if hit and hit.point is not None else OFF_PANEL
        if panel is self.panel and point == self._point:
            return
        moved = point - self._point if panel is self.panel else Vector2.ZERO
        self.panel, self._point = panel, point
        if panel is not None:
            self._surface = panel.viewport.surface
        self._send(InputEventMouseMotion(relative=moved))

    def press(self) -> None:
        if self.panel is not None:
            self.is_down = True
            self._send(InputEventMouseButton(button_index=MouseButton.LEFT, pressed=True))

    def release(self, canceled: bool) -> None:
        if self.is_down:
            self.is_down = False
            self._send(InputEventMouseButton(button_index=MouseButton.LEFT, canceled=canceled))

    def scroll(self, notches: Vector2) -> None:
        """Turns its wheel, right and down, but only over a ScrollContainer: sliders must not follow the stick."""
        if any(isinstance(each, ScrollContainer) for each in self._hovered()):
            x, y = notches
            if abs(x) > abs(y):
                wheel = MouseButton.WHEEL_RIGHT if x > 0 else MouseButton.WHEEL_LEFT
            else:
                wheel = MouseButton.WHEEL_DOWN if y > 0 else MouseButton.WHEEL_UP
            for pressed in (True, False):
                self._send(InputEventMouseButton(button_index=wheel, pressed=pressed, factor=max(abs(x), abs(y))))

    def is_over_control(self) -> bool:
        """Whether a Control would keep a click from the game."""
        return any(each.mouse_filter is MouseFilter.STOP for each in self._hovered())

    def _hovered(self) -> list[Control]:
        gui = self._tree.gui
        pointer = gui.pointers.by_device.get(self._device) if isinstance(gui, Gui) else None
        return [] if pointer is None else list(reversed(pointer.hovered))

    def _send(self, event: InputEventMouse) -> None:
        event.device, event.surface, event.position = self._device, self._surface, self._point
        self._tree.input.parse_input_event(event)
        self._tree.input.flush_buffered_events()
