"""The 3D nodes that take up room, and the node that gives them a shape."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from framework.collision.layers import layer_bit, layer_bits, with_layer
from framework.core import Property, Transform3D, Vector3
from framework.core.conversions import none_or
from framework.core.vector3 import as_vector3
from framework.scene import Node
from framework.spatial.node3d import Node3D
from framework.spatial.physics.shapes import Shape3D, Solid
from framework.spatial.physics.solids import Bounds
from framework.spatial.physics.space import Space

if TYPE_CHECKING:
    from framework.spatial.physics.area import Area3D
    from framework.spatial.physics.grid import Grid


class CollisionObject3D(Node3D):
    """The base of bodies and areas. Each `CollisionShape3D` child adds to its shape.

    `shape=` is short for adding one such child.
    """

    collision_layer = Property(1, layer_bits, "_fw_disturb_overlaps")
    """The layers that it is on, a bit for each."""
    collision_mask = Property(1, layer_bits, "_fw_disturb_overlaps")
    """The layers that stop it or, for an area, that it notices."""

    _fw_is_area = False
    _fw_collision_layer: int
    _fw_collision_mask: int
    _fw_physics_space: Space | None = None
    _fw_placed_shapes: dict[CollisionShape3D, None]  # those that are in the space now
    _fw_noticed_by: dict[Area3D, None]
    _fw_shape_numbers: dict[CollisionShape3D, int] | None = None

    def __init__(self, shape: Shape3D | None = None, **properties: Any) -> None:
        super().__init__(**properties)
        if shape is not None:
            self.add_child(CollisionShape3D(shape=shape))

    def get_rid(self) -> CollisionObject3D:
        """Itself, so that Godot's `exclude = [get_rid()]` works."""
        return self

    def set_collision_layer_value(self, layer_number: int, value: bool) -> None:
        """Puts it on a layer from 1 to 32, or takes it off."""
        self.collision_layer = with_layer(self.collision_layer, layer_number, value)

    def get_collision_layer_value(self, layer_number: int) -> bool:
        """Whether it is on a layer."""
        return bool(self.collision_layer & layer_bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        """Adds a layer from 1 to 32 to its mask, or takes it out."""
        self.collision_mask = with_layer(self.collision_mask, layer_number, value)

    def get_collision_mask_value(self, layer_number: int) -> bool:
        """Whether a layer is in its mask."""
        return bool(self.collision_mask & layer_bit(layer_number))

    def _fw_children_changed(self, child: Node) -> None:
        self._fw_shape_numbers = None

    def _fw_place_of(self, shape: CollisionShape3D) -> Transform3D:
        return shape.global_transform

    def _fw_changed(self) -> None:
        self._fw_disturb_overlaps()

    def _fw_disturb_overlaps(self) -> None:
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
        self._fw_physics_space = None
        for area in tuple(self._fw_noticed_by):
            area._fw_note_overlap(self, False)


class PhysicsBody3D(CollisionObject3D):
    """The base of the nodes that stop rays and characters."""

    _fw_passes_through: WeakSet[PhysicsBody3D] | tuple[()] = ()

    def get_gravity(self) -> Vector3:
        """Its world's `gravity`, for its script to apply."""
        return as_vector3(self.get_world_3d().gravity)

    def add_collision_exception_with(self, body: PhysicsBody3D) -> None:
        """Lets it and another body move through each other."""
        for one, other in ((self, body), (body, self)):
            one._fw_passes_through = WeakSet((*one._fw_passes_through, other))

    def remove_collision_exception_with(self, body: PhysicsBody3D) -> None:
        """Undoes that."""
        for one, other in ((self, body), (body, self)):
            one._fw_passes_through = WeakSet(each for each in one._fw_passes_through if each is not other)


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
        shape = None if self.disabled else self.shape
        solid = None if shape is None else shape._fw_placed(self._fw_collider._fw_place_of(self))
        if solid is None:
            self._fw_withdraw()
        else:
            self._fw_solid, self._fw_bounds = solid, solid.get_bounds()
            self._fw_grid.put(self, self._fw_bounds)
            self._fw_collider._fw_placed_shapes[self] = None
            self._fw_collider._fw_disturb_overlaps()

    def _fw_withdraw(self) -> None:
        self._fw_grid.remove(self)
        self._fw_collider._fw_placed_shapes.pop(self, None)
        self._fw_collider._fw_disturb_overlaps()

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
