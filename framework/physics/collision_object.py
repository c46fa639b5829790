"""`CollisionObject2D`, the base of bodies and areas."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

from framework.canvas.node2d import Node2D
from framework.collision.nodes import CollisionObject
from framework.core import Property, Signal, Vector2
from framework.input import InputEvent
from framework.physics.collision_shape import ShapeOwner
from framework.physics.parts import Part
from framework.physics.picking import Picker
from framework.physics.proxy import Proxy
from framework.physics.world import World2D
from framework.scene import Viewport
from framework.scene.state import NodeState


class DisableMode(IntEnum):
    """Whether a disabled body or area is out of the world, is there but stands still, or carries on."""

    REMOVE = 0
    MAKE_STATIC = 1
    KEEP_ACTIVE = 2


class CollisionObject2D(CollisionObject, Node2D):
    """Takes its outline from its `CollisionShape2D` and `CollisionPolygon2D` children."""

    input_event = Signal[Viewport, InputEvent, int]()
    """A mouse event over it that nothing else took, with the viewport and the index of the shape."""
    mouse_entered = Signal[()]()
    mouse_exited = Signal[()]()

    input_pickable = Property(False, bool)
    """Whether it hears the mouse. It must also be visible, and on some layer. True by default for areas."""
    disable_mode = Property(DisableMode.REMOVE, DisableMode)
    """What becomes of it while its process mode is DISABLED."""

    _fw_physics_proxy: Proxy | None = None
    _fw_shape_states: tuple[NodeState, ...] = ()  # not the nodes, which may since have been freed

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def _input_event(self, viewport: Viewport, event: InputEvent, shape_idx: int) -> Any:
        """Override this to get what `input_event` emits."""

    def _mouse_enter(self) -> Any:
        """Called when the pointer comes over it."""

    def _mouse_exit(self) -> Any:
        """Called when the pointer leaves it."""

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_physics_proxy = self._fw_make_proxy()
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        proxy, self._fw_physics_proxy = self._fw_physics_proxy, None
        self._fw_shape_states = ()
        if proxy is not None:
            proxy.remove()

    def _fw_make_proxy(self) -> Proxy:
        return Proxy(self)

    def _fw_active_layers(self) -> tuple[int, int]:
        if self._fw.is_disabled() and not self.disable_mode:
            return 0, 0
        return self.collision_layer, self.collision_mask

    def _fw_changed(self) -> None:
        self.queue_redraw()
        if (proxy := self._fw_physics_proxy) is not None:
            proxy.exceptions = self._fw_exceptions
            proxy.set_layers(*self._fw_active_layers())
            if self.input_pickable:
                self.get_tree().service(Picker).watch(proxy)

    def _fw_inherited(self, has_new_mode: bool) -> None:
        proxy = self._fw_physics_proxy
        if proxy is not None and ((proxy.layer, proxy.mask) != self._fw_active_layers() or self.disable_mode):
            self._fw_changed()

    def _fw_top_level_changed(self) -> None:
        super()._fw_top_level_changed()
        if self._fw_physics_proxy is not None:
            self._fw_physics_proxy.reshape()

    def _fw_collision_parts(self, proxy: Proxy) -> list[Part]:
        states = []
        parts: list[list[Part]] = []
        for state in self._fw.child_states():
            if state.is_inside_tree and not state.is_leaving and isinstance(state.node, ShapeOwner):
                parts.append(state.node._fw_parts_for(proxy, len(parts)))
                states.append(state)
        self._fw_shape_states = tuple(states)
        return parts[0] if len(parts) == 1 else [part for each in parts for part in each]

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        """How fast the part of it at a global point is going."""
        return self._fw_belt_velocity_at(point)

    def _fw_belt_velocity_at(self, point: Vector2) -> Vector2:
        """The share of that which it does not show by moving."""
        return Vector2.ZERO
