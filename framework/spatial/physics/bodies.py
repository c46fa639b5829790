"""The 3D nodes that take up room, and the node that gives them a shape."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from framework.collision.nodes import CollisionObject, PhysicsBody
from framework.core import Property, Transform3D, Vector3
from framework.core.conversions import none_or
from framework.core.errors import call_all
from framework.core.vector3 import as_vector3
from framework.scene import Node
from framework.spatial.node3d import Node3D
from framework.spatial.physics.shapes import Shape3D, Solid
from framework.spatial.physics.solids import Bounds
from framework.spatial.physics.space import Space

if TYPE_CHECKING:
    from framework.spatial.physics.area import Area3D
    from framework.spatial.physics.grid import Grid


class CollisionObject3D(CollisionObject, Node3D):
    """The base of bodies and areas. Each `CollisionShape3D` child adds to its shape.

    `shape=` is short for adding one such child. While its process mode is DISABLED it is out of the physics world.
    """

    _fw_is_area = False
    _fw_collision_layer: int
    _fw_physics_space: Space | None = None
    _fw_placed_shapes: dict[CollisionShape3D, None]  # those that are in the space now
    _fw_noticed_by: dict[Area3D, None]
    _fw_shape_numbers: dict[CollisionShape3D, int] | None = None

    def __init__(self, shape: Shape3D | None = None, **properties: Any) -> None:
        super().__init__(**properties)
        if shape is not None:
            self.add_child(CollisionShape3D(shape=shape))

    def _fw_children_changed(self, child: Node) -> None:
        self._fw_shape_numbers = None

    def _fw_inherited(self, has_new_mode: bool) -> None:
        for child in self.get_children() if has_new_mode else ():
            if isinstance(child, CollisionShape3D):
                child._fw_changed()

    def _fw_place_of(self, shape: CollisionShape3D) -> Transform3D:
        return shape.global_transform

    def _fw_changed(self) -> None:
        """Has its overlaps looked at again, if there are areas to care."""
        space = self._fw_physics_space
        if space is not None and (self._fw_is_area or self._fw_noticed_by or space.areas.levels):
            space.disturbed[self] = None

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_physics_space, self._fw_placed_shapes, self._fw_noticed_by = self.get_world_3d().space, {}, {}
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        assert self._fw_physics_space is not None
        self._fw_physics_space.disturbed.pop(self, None)
        self._fw_physics_space.moved.pop(self, None)
        self._fw_physics_space = None
        call_all([partial(area._fw_report_overlap, self, self._fw_is_area, False) for area in self._fw_noticed_by])


class PhysicsBody3D(PhysicsBody, CollisionObject3D):
    """The base of the nodes that stop rays and characters."""

    def get_gravity(self) -> Vector3:
        """Its world's `gravity`, for its script to apply."""
        return as_vector3(self.get_world_3d().gravity)

    def _fw_exceptions_changed(self, other: PhysicsBody3D) -> None:
        """Both keep it, so that a move need only ask the body that moves."""
        is_exception = other in (self._fw_exceptions or ())
        if is_exception != (self in (other._fw_exceptions or ())):
            other._fw_set_exception(self, is_exception)


class StaticBody3D(PhysicsBody3D):
    """A floor or a wall. It can be moved, and then carries the characters that stand on it."""


class CollisionShape3D(Node3D):
    """Gives its parent, a body or an area, a shape."""

    shape = Property[Shape3D | None](None, none_or(Shape3D))
    disabled = Property(False)

    _fw_physics_space: Space | None = None
    _fw_collider: CollisionObject3D
    _fw_grid: Grid[CollisionShape3D]
    _fw_solid: Solid
    _fw_bounds: Bounds

    def _fw_changed(self) -> None:
        if self._fw_physics_space is not None:
            self._fw_physics_space.stale[self] = None

    _fw_transform_changed = _fw_changed

    def _fw_get_number(self) -> int:
        """Its place among its parent's shapes."""
        if self._fw_collider._fw_shape_numbers is None:
            shapes = (each for each in self._fw_collider.get_children() if isinstance(each, CollisionShape3D))
            self._fw_collider._fw_shape_numbers = {shape: number for number, shape in enumerate(shapes)}
        return self._fw_collider._fw_shape_numbers[self]

    def _fw_place(self) -> None:
        shape = None if self.disabled or self._fw_collider._fw.is_disabled() else self.shape
        solid = None if shape is None else shape._fw_placed(self._fw_collider._fw_place_of(self))
        if solid is None:
            self._fw_withdraw()
        else:
            self._fw_note_change(bounds := solid.get_bounds())
            self._fw_solid, self._fw_bounds = solid, bounds
            self._fw_grid.put(self, self._fw_bounds)
            self._fw_collider._fw_placed_shapes[self] = None
            self._fw_collider._fw_changed()

    def _fw_note_change(self, bounds: Bounds | None) -> None:
        space, body = self._fw_physics_space, self._fw_collider
        if space is None or body._fw_is_area:
            return
        if bounds is None or self not in body._fw_placed_shapes:
            space.version += 1
        elif body not in space.moved and bounds != self._fw_bounds:
            space.moved[body] = None
            space.version += 1

    def _fw_withdraw(self) -> None:
        self._fw_note_change(None)
        self._fw_grid.remove(self)
        self._fw_collider._fw_placed_shapes.pop(self, None)
        self._fw_collider._fw_changed()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        parent = self.get_parent()
        if not isinstance(parent, CollisionObject3D):
            raise TypeError(f"a CollisionShape3D goes directly below a 3D body or area, and {parent!r} is neither")
        space = self._fw_physics_space = self.get_world_3d().space
        self._fw.hears_moves = True
        self._fw_collider, self._fw_grid = parent, space.areas if parent._fw_is_area else space.bodies
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        if self._fw_physics_space is not None:
            self._fw_physics_space.stale.pop(self, None)
            self._fw_withdraw()
            self._fw_physics_space = None
            del self._fw_collider
