"""The player: a first-person pawn that breaks and places blocks."""

from itertools import product
from math import exp, pi, sin

import numpy as np
from blocks_art import sound
from blocks_inventory import Inventory
from blocks_kinds import KINDS, Block
from blocks_terrain import Cell, Terrain, block_material, build_mesh, cell_at, center_of

import framework as fw

REACH = 6.0
REPEAT = 0.25
"""Seconds between blocks while a button is held."""
SOLID, FENCE = 1, 2
"""Collision layers. The fence round the island stops bodies, and not the player's aim."""

ONE_BLOCK = fw.BoxShape3D()
X, Y, Z = fw.Basis.IDENTITY
AXES = (X, Y, Z), (Y, Z, X), (Z, X, Y)


class Player(fw.Pawn3D):
    collision_mask = SOLID | FENCE

    def __init__(self, terrain: Terrain, inventory: Inventory) -> None:
        super().__init__(fw.BoxShape3D(size=(0.6, 1.8, 0.6)), name="Player", controls=fw.FirstPersonController())
        self.terrain, self.inventory = terrain, inventory
        self.head.position = fw.Vector3(0, 0.72, 0)
        self.camera = self.head.add_child(fw.Camera3D(fov=70, far=400))
        self.hand = self.camera.add_child(Hand())
        self.outline = self.add_child(Outline(top_level=True, visible=False))
        self.thud = self.add_child(fw.AudioStreamPlayer(stream=sound("thud")))
        self.target: Cell | None = None
        self.dug = 0.0
        """How much of the target has been dug away, from 0 to 1."""
        self.cooldown = 0.0
        self.is_armed = True
        """False from a click that only captured the mouse until that button comes up."""
        inventory.changed.connect(self.follow_inventory)
        self.follow_inventory()

    def follow_inventory(self) -> None:
        self.movement = fw.FirstPersonMovement(can_fly=self.inventory.is_creative)
        self.hand.hold(self.inventory.held if self.inventory.has(self.inventory.held) else Block.AIR)

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        is_click = isinstance(event, fw.InputEventMouseButton) and event.is_action_pressed("break")
        if is_click and self.input.mouse_mode is not fw.MouseMode.CAPTURED:
            self.input.mouse_mode, self.is_armed = fw.MouseMode.CAPTURED, False

    def _physics_process(self, delta: float) -> None:
        eye, space = self.camera.global_transform, self.get_world_3d().direct_space_state
        sight = fw.PhysicsRayQueryParameters3D.create(eye.origin, eye.origin - eye.basis.z * REACH, SOLID, [self])
        hit = space.intersect_ray(sight)
        target = cell_at(hit["position"] - hit["normal"] / 2) if hit.get("collider") is self.terrain else None
        if target != self.target:
            self.target, self.dug = target, 0.0
        self.cooldown -= delta
        if not self.is_armed:
            self.is_armed = not self.input.is_action_pressed("break")
        elif target:
            self.dig(target, delta)
            if self.is_due("place"):
                self.place(cell_at(hit["position"] + hit["normal"] / 2))
        self.outline.surround(target, self.dug)

    def _process(self, delta: float) -> None:
        pace = self.velocity.with_y(0).length()
        self.hand.animate(delta, pace if self.is_on_floor() else 0)
        self.camera.fov = fw.lerp(self.camera.fov, 78 if pace > 6 else 70, 1 - exp(-8 * delta))

    def is_due(self, action: str) -> bool:
        return self.input.is_action_just_pressed(action) or (
            self.input.is_action_pressed(action) and self.cooldown <= 0
        )

    def dig(self, cell: Cell, delta: float) -> None:
        block = self.terrain.get_block(cell)
        if self.inventory.is_creative:
            self.dug = float(self.is_due("break"))
        elif block and self.input.is_action_pressed("break"):
            self.dug += delta / KINDS[block].seconds_to_dig
            self.hand.swing()
        else:
            self.dug = 0.0
        if block and self.dug >= 1:
            self.dug = 0.0
            self.change(cell, Block.AIR)
            self.inventory.add(block, 1)

    def place(self, cell: Cell) -> None:
        block, space = self.inventory.held, self.get_world_3d().direct_space_state
        room = fw.PhysicsShapeQueryParameters3D(shape=ONE_BLOCK, transform=fw.Transform3D(origin=center_of(cell)))
        is_free = self.terrain.holds(cell) and not space.intersect_shape(room)
        if is_free and self.inventory.has(block):
            self.change(cell, block)
            self.inventory.add(block, -1)
            self.thud.play()

    def change(self, cell: Cell, block: Block) -> None:
        self.terrain.set_block(cell, block)
        self.cooldown = REPEAT
        self.hand.swing()


class Hand(fw.MeshInstance3D):
    """The held block. It is tiny and close to the eye, so that it never pokes into a wall."""

    def __init__(self) -> None:
        super().__init__(material_override=block_material(), scale=fw.Vector3.ONE * 0.05, cast_shadow=False)
        self.block = Block.AIR
        self.stride = self.swing_left = 0.0
        self.animate(0, 0)

    def hold(self, block: Block) -> None:
        if block != self.block:
            self.block, self.mesh = block, build_mesh(np.pad(np.full((1, 1, 1), block, np.uint8), 1))

    def swing(self) -> None:
        self.swing_left = self.swing_left or 1.0

    def animate(self, delta: float, pace: float) -> None:
        self.stride += pace * delta * 2
        self.swing_left = max(self.swing_left - 5 * delta, 0)
        lunge, bob = sin(pi * self.swing_left), sin(self.stride)
        self.position = fw.Vector3(0.15 - 0.03 * lunge + 0.003 * bob, -0.135 + 0.003 * bob * bob, -0.21 - 0.03 * lunge)
        self.rotation = fw.Vector3(0.1 - 0.6 * lunge, 0.25, 0)


class Outline(fw.Node3D):
    """The twelve edges of the block aimed at, and a shadow that deepens as it is dug."""

    physics_interpolation_mode = fw.PhysicsInterpolationMode.OFF  # it jumps from block to block

    def _ready(self) -> None:
        ink = fw.StandardMaterial3D(albedo_color="#14161c", unshaded=True)
        for (along, across, up), (a, b) in product(AXES, product((-0.5, 0.5), repeat=2)):
            edge = fw.BoxMesh(size=along + fw.Vector3.ONE * 0.016, material=ink)
            self.add_child(fw.MeshInstance3D(mesh=edge, cast_shadow=False, position=across * a + up * b))
        self.stain = ink.duplicate()
        self.shadow = self.add_child(fw.MeshInstance3D(mesh=fw.BoxMesh(size=(1.01,) * 3, material=self.stain)))

    def surround(self, cell: Cell | None, dug: float) -> None:
        self.visible, self.shadow.visible = cell is not None, dug > 0
        if cell is not None and self.position != center_of(cell):
            self.position = center_of(cell)
        if dug:
            self.stain.albedo_color = fw.Color(0, 0, 0, 0.7 * dug)
