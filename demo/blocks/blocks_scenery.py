"""Sky, sea, clouds and flying chips."""

from math import pi, sin

import numpy as np
from blocks_art import as_image, paint_tile, sound
from blocks_island import SEA_BED, SEA_LEVEL, SIDE
from blocks_kinds import KINDS, Block
from blocks_player import FENCE
from blocks_terrain import Cell, center_of

import framework as fw

HORIZON = 130.0
MIDDLE = fw.Vector3(SIDE / 2, 0, SIDE / 2)

# The top of the sky, the horizon, sunlight and ambient light.
NOON = [fw.Color(each) for each in ("#3f83dd", "#c5e2f6", "#fff4dc", "#dfe9ff")]
DUSK = [fw.Color(each) for each in ("#33386f", "#f7a877", "#ffb070", "#a79bd0")]


class Sky(fw.WorldEnvironment):
    def __init__(self) -> None:
        self.air = fw.Environment(
            ambient_light_energy=0.55, fog_enabled=True, fog_depth_begin=45, fog_depth_end=HORIZON
        )
        super().__init__(environment=self.air)
        self.sun = self.add_child(fw.DirectionalLight3D(light_energy=0.75))
        glow = fw.StandardMaterial3D(albedo_color="#fffbe6", unshaded=True, disable_fog=True)
        self.sun.position = MIDDLE
        self.sun.add_child(fw.MeshInstance3D(mesh=fw.BoxMesh(size=(26, 26, 1), material=glow), position=(0, 0, 300)))
        self.clouds = self.add_child(fw.MultiMeshInstance3D(multimesh=make_clouds(), cast_shadow=False))
        self.set_hour(10)

    def _process(self, delta: float) -> None:
        self.clouds.position = MIDDLE + fw.Vector3(30 * sin(self.get_tree().time / 60), 44, 0)

    def set_hour(self, hour: float) -> None:
        """From sunrise at 6 to sunset at 18."""
        self.hour, day = hour, (hour - 6) / 12
        self.sun.rotation = fw.Vector3(-0.08 - 0.9 * sin(pi * day), (0.5 - day) * 4.6, 0)
        top, horizon, sunlight, ambient = (
            a.lerp(b, min(1.5 * sin(pi * day), 1)) for a, b in zip(DUSK, NOON, strict=True)
        )
        self.air.sky_top_color, self.air.sky_horizon_color, self.air.ground_color = top, horizon, horizon
        self.sun.light_color, self.air.ambient_light_color = sunlight, ambient


def make_clouds() -> fw.MultiMesh:
    random, white = np.random.default_rng(3), fw.StandardMaterial3D(albedo_color="#9aa0aa", emission="#70747a")
    clouds = fw.MultiMesh(mesh=fw.BoxMesh(material=white), instance_count=60)
    for index in range(clouds.instance_count):
        size, place = random.uniform((8, 1.5, 6), (22, 3, 14)), random.uniform((-150, 0, -130), (150, 8, 130))
        clouds.set_instance_transform(index, fw.Transform3D(fw.Basis.from_scale(size.tolist()), place.tolist()))
    return clouds


class Sea(fw.Node3D):
    """Knee deep. Beyond the blocks its bed is a flat picture, and an unseen fence keeps everyone in."""

    def _ready(self) -> None:
        wide = 2 * HORIZON + SIDE
        ripples = np.ones((32, 32, 4))
        ripples[..., :3] = 0.9 + 0.1 * np.random.default_rng(1).random((32, 8, 1)).repeat(4, axis=1) ** 3
        self.water = fw.StandardMaterial3D(
            albedo_color="#2a9be0c4",
            albedo_texture=fw.Texture2D(as_image(ripples)),
            uv1_scale=(wide / 5, wide / 5),
            nearest_filter=True,
            cull_mode=fw.CullMode.DISABLED,
        )
        surface = fw.PlaneMesh(size=(wide, wide), material=self.water)
        self.add_child(fw.MeshInstance3D(mesh=surface, position=MIDDLE.with_y(SEA_LEVEL)))
        sand = fw.StandardMaterial3D(albedo_color=fw.Color(*paint_tile(Block.SAND, False).mean(axis=(0, 1)).tolist()))
        for quarter in range(4):
            side = self.add_child(fw.Node3D(position=MIDDLE.with_y(SEA_BED), rotation=(0, quarter * pi / 2, 0)))
            bed = fw.PlaneMesh(size=(HORIZON + SIDE, HORIZON), material=sand)
            side.add_child(fw.MeshInstance3D(mesh=bed, position=(HORIZON / 2, 0, (HORIZON + SIDE) / 2)))
            fence = fw.BoxShape3D(size=(2 * SIDE, 10_000, 2))
            side.add_child(fw.StaticBody3D(fence, position=(0, 0, SIDE / 2 + 1), collision_layer=FENCE))

    def _process(self, delta: float) -> None:
        self.water.uv1_offset = fw.Vector2(0.03, 0.012) * (self.get_tree().time % 1000)


class Chips(fw.MultiMeshInstance3D):
    """What flies off a broken block: one mesh, moved by numpy."""

    BURST, MOST = 14, 140

    def _ready(self) -> None:
        self.chips = self.multimesh = fw.MultiMesh(mesh=fw.BoxMesh(), instance_count=self.MOST)
        self.crunch = self.add_child(fw.AudioStreamPlayer(stream=sound("crunch"), max_polyphony=3))
        self.velocities, self.lives = np.zeros((self.MOST, 3)), np.zeros(self.MOST)
        self.next = 0
        self.hide()

    def burst(self, cell: Cell, block: Block) -> None:
        random = self.get_tree().random
        for chip in range(self.next, self.next + self.BURST):
            offset = fw.Vector3(*(random.uniform(-0.4, 0.4) for _ in range(3)))
            self.chips.set_instance_transform(chip, fw.Transform3D(origin=center_of(cell) + offset))
            self.chips.set_instance_color(chip, fw.Color(KINDS[block].color).darkened(random.uniform(0, 0.25)))
            self.velocities[chip] = tuple(offset * 5 + fw.Vector3.UP * 3)
            self.lives[chip] = random.uniform(0.4, 0.7)
        self.next = (self.next + self.BURST) % self.MOST
        self.crunch.pitch_scale = random.uniform(0.8, 1.2)
        self.crunch.play()
        self.show()

    def _process(self, delta: float) -> None:
        if self.visible:
            self.lives = np.maximum(self.lives - delta, 0)
            self.velocities[:, 1] -= 16 * delta
            matrices = self.chips.buffer
            matrices[:, 3:12:4] += self.velocities * delta * (self.lives[:, None] > 0)
            matrices[:, 0:11:5] = 0.3 * self.lives[:, None]  # the diagonal, which is the scale
            self.chips.emit_changed()
            self.visible = bool(self.lives.any())
