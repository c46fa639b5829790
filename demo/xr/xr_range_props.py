"""What there is to shoot and to throw."""

from math import pi, sin
from typing import Any

import framework as fw

GRAVITY = fw.Vector3(0, -9.8, 0)
SCENERY, TARGETS = 1, 2  # collision layers


def box(size: tuple[float, float, float], color: str, **properties: Any) -> fw.MeshInstance3D:
    look = fw.StandardMaterial3D(albedo_color=color)
    return fw.MeshInstance3D(mesh=fw.BoxMesh(size=size), material_override=look, **properties)


def first_hit(node: fw.Node3D, end: fw.Vector3, layers: int) -> dict[str, Any]:
    ray = fw.PhysicsRayQueryParameters3D.create(node.global_position, end, layers)
    return node.get_world_3d().direct_space_state.intersect_ray(ray)


class Target(fw.StaticBody3D):
    """Sways in its lane. A hit knocks it out for a moment."""

    struck = fw.Signal[()]()

    speed = 1.0

    def __init__(self, lane: int) -> None:
        super().__init__(fw.BoxShape3D(size=(0.7, 0.7, 0.1)), collision_layer=TARGETS)
        self.home = self.position = fw.Vector3(1.4 * lane - 1.0, 1.5 + 0.7 * (lane % 2), -6 - lane * 0.8)
        self.phase = 0.0
        self.add_child(box((0.04, self.home.y, 0.04), "#39414f", position=(0, -self.home.y / 2, -0.05)))
        for ring, color in enumerate(("#e4572e", "#fff4e0", "#e4572e")):
            radius, look = 0.35 - 0.12 * ring, fw.StandardMaterial3D(albedo_color=color)
            disc = fw.CylinderMesh(top_radius=radius, bottom_radius=radius, height=0.04 + 0.02 * ring, material=look)
            self.add_child(fw.MeshInstance3D(mesh=disc, rotation=(pi / 2, 0, 0)))

    def _process(self, delta: float) -> None:
        self.phase += self.speed * delta
        self.position = self.home + fw.Vector3.RIGHT * (0.5 * sin(self.phase * (0.6 - self.home.z / 12)))

    async def knock_out(self) -> None:
        self.visible, self.collision_layer = False, 0
        self.struck.emit()
        await self.get_tree().create_timer(1.5).timeout
        self.visible, self.collision_layer = True, TARGETS


class Bullet(fw.MeshInstance3D):
    SPEED, RANGE = 25.0, 30.0

    def __init__(self, origin: fw.Vector3, direction: fw.Vector3) -> None:
        glow = fw.StandardMaterial3D(albedo_color="#ffe066", unshaded=True)
        super().__init__(mesh=fw.SphereMesh(radius=0.025), material_override=glow, position=origin)
        self.origin, self.direction = origin, direction

    def _process(self, delta: float) -> None:
        end = self.position + self.direction * (self.SPEED * delta)
        hit = first_hit(self, end, SCENERY | TARGETS)
        self.position = end
        if hit and isinstance(hit["collider"], Target):
            hit["collider"].start_coroutine(hit["collider"].knock_out())
        if hit or end.distance_to(self.origin) > self.RANGE:
            self.queue_free()


class Block(fw.XRGrabbable3D):
    """Flies on when it is let go, and comes to rest on whatever is below."""

    SIZE = 0.12

    def __init__(self, color: str, home: fw.Vector3) -> None:
        size = (self.SIZE,) * 3
        super().__init__(fw.BoxShape3D(size=size), position=home)
        self.home, self.velocity, self.admirers = home, fw.Vector3.ZERO, 0
        self.look = fw.StandardMaterial3D(albedo_color=color)
        self.add_child(fw.MeshInstance3D(mesh=fw.BoxMesh(size=size), material_override=self.look))
        self.released.connect(self.fly)

    def _ready(self) -> None:
        self.set_process(False)

    def _process(self, delta: float) -> None:
        if self.get_grabber() is not None:
            return
        self.velocity += GRAVITY * delta
        end = self.position + self.velocity * delta
        hit = first_hit(self, end + fw.Vector3.DOWN * (self.SIZE / 2), SCENERY)
        if not hit:
            self.position = end
        elif hit["normal"].y > 0.5:
            self.rest_at(hit["position"] + fw.Vector3.UP * (self.SIZE / 2))
        else:
            self.velocity = self.velocity.bounce(hit["normal"]) * 0.4
        if self.position.y < -5:
            self.go_home()

    def fly(self, grabber: fw.XRGrabber, canceled: bool) -> None:
        self.velocity = self.release_velocity
        self.set_process(True)

    def rest_at(self, position: fw.Vector3) -> None:
        self.position, self.rotation = position, fw.Vector3(0, self.rotation.y, 0)
        self.set_process(False)

    def go_home(self) -> None:
        if self.get_grabber() is None:
            self.rest_at(self.home)

    def count_admirers(self, change: int) -> None:
        """It glows while either hand could grab it."""
        self.admirers += change
        self.look.emission = fw.Color("#555555") if self.admirers else fw.Color.BLACK
