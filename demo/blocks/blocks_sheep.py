"""Sheep: the player's own movement, under an AI."""

from math import atan2, sin

from blocks_island import SEA_LEVEL, SIDE
from blocks_kinds import Block
from blocks_player import FENCE, SOLID, Player

import framework as fw

LURE, LURE_RANGE = Block.LEAVES, 12.0


class Grazing(fw.Controls):
    """Wanders, keeps out of the sea, hops up steps, and follows whoever holds leaves."""

    def __init__(self, player: Player, yaw: float) -> None:
        super().__init__()
        self.player = player
        self.yaw = self.goal = yaw
        self.pitch = self.patience = 0.0
        self.is_roaming = False

    def update_continuous_state(self) -> None:
        sheep: Sheep = self.pawn
        tree = sheep.get_tree()
        self.patience -= tree.physics_delta
        if self.patience <= 0:
            self.patience, self.is_roaming = tree.random.uniform(1, 3.5), not self.is_roaming
            self.goal += tree.random.uniform(-1.8, 1.8) * self.is_roaming
        to_player = self.player.position - sheep.position
        is_lured = self.player.hand.block == LURE and to_player.length() < LURE_RANGE
        is_walking = self.is_roaming
        if is_lured:
            self.goal, is_walking = yaw_towards(to_player), to_player.length() > 2.5
        elif sheep.position.y - 0.5 < SEA_LEVEL:
            self.goal, is_walking = yaw_towards(fw.Vector3.ONE * (SIDE / 2) - sheep.position), True
        self.yaw = fw.lerp_angle(self.yaw, self.goal, 4 * tree.physics_delta)
        self.pitch = fw.lerp(self.pitch, 0.3 if is_lured else 0 if is_walking else -0.9, 5 * tree.physics_delta)
        self.move_direction = fw.Vector2.UP if is_walking else fw.Vector2.ZERO
        self.sprint_held = is_lured
        self.jump_pressed = is_walking and sheep.is_on_wall() and sheep.is_on_floor()


def yaw_towards(way: fw.Vector3) -> float:
    return atan2(-way.x, -way.z)


class Sheep(fw.Pawn3D):
    collision_mask = SOLID | FENCE

    def __init__(self, player: Player, ground: fw.Vector3, yaw: float, wool: str) -> None:
        super().__init__(
            fw.BoxShape3D(size=(0.8, 1, 0.8)),
            position=ground + fw.Vector3.UP / 2,
            movement=fw.FirstPersonMovement(speed=1.4, sprint_multiplier=2.2),
            controls=Grazing(player, yaw),
            yaw=yaw,
        )
        self.add_to_group("sheep")
        self.stride = 0.0
        add_box(self, wool, (0.72, 0.6, 1), (0, 0.15, 0.05))
        self.head.position = fw.Vector3(0, 0.28, -0.42)
        add_box(self.head, "#4b4048", (0.36, 0.36, 0.4), (0, 0.04, -0.2))
        add_box(self.head, wool, (0.44, 0.16, 0.32), (0, 0.24, -0.13))
        self.legs = []
        for side in (-1, 1):
            add_box(self.head, "#4b4048", (0.14, 0.07, 0.1), (side * 0.25, 0.12, -0.12))
            add_box(self.head, "white", (0.1, 0.08, 0.02), (side * 0.11, 0.08, -0.4))
            add_box(self.head, "black", (0.05, 0.08, 0.03), (side * 0.085, 0.08, -0.4))
            for end in (side, -side):
                self.legs.append(self.add_child(fw.Node3D(position=(side * 0.22, -0.1, 0.05 + end * 0.32))))
                add_box(self.legs[-1], "#4b4048", (0.16, 0.4, 0.16), (0, -0.2, 0))

    def _process(self, delta: float) -> None:
        pace = self.velocity.with_y(0).length()
        if pace or self.stride:
            self.stride = self.stride + 6 * pace * delta if pace else 0
            for index, leg in enumerate(self.legs):
                leg.rotation = fw.Vector3(0.6 * sin(self.stride) * (-1) ** index, 0, 0)


def add_box(parent: fw.Node, color: str, size: tuple[float, ...], position: tuple[float, ...]) -> None:
    mesh = fw.BoxMesh(size=size, material=fw.StandardMaterial3D(albedo_color=color))
    parent.add_child(fw.MeshInstance3D(mesh=mesh, position=position))
