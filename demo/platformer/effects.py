"""Pictures, sounds and sparkles that several parts of the game use."""

from functools import cache
from pathlib import Path

import framework as fw

ASSETS = Path(__file__).parent / "assets"
INK = fw.Color("#2b2140")
RUNNERS = 2  # the physics layer that coins and springs look at; the ground is on layer 1


@cache
def picture(name: str) -> fw.Texture2D:
    return fw.Texture2D(ASSETS / f"{name}.png")


@cache
def sounds() -> dict[str, fw.AudioStream]:
    return {file.stem: fw.AudioStream(file) for file in ASSETS.glob("*.wav")}


def box(width: float, height: float, y: float = 0) -> fw.CollisionShape2D:
    return fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(width, height)), position=(0, y))


def play(name: str, at: fw.Node2D) -> None:
    player = fw.AudioStreamPlayer2D(stream=sounds()[name], autoplay=True, position=at.global_position, max_distance=700)
    player.finished.connect(player.queue_free)
    at.get_tree().current_scene.add_child(player)


def sparkle(color: str, at: fw.Node2D, amount: int = 10, speed: float = 130) -> None:
    sparks = fw.CPUParticles2D(position=at.global_position, amount=amount, one_shot=True, explosiveness=1, spread=180)
    sparks.lifetime, sparks.color, sparks.gravity = speed / 300, fw.Color(color), fw.Vector2(0, 300)
    sparks.initial_velocity_min, sparks.initial_velocity_max = speed / 2, speed
    sparks.scale_amount_min, sparks.scale_amount_max = 3, 5
    sparks.finished.connect(sparks.queue_free)
    at.get_tree().current_scene.add_child(sparks)


class Flipbook(fw.Sprite2D):
    """Loops through a strip of frames."""

    def __init__(self, name: str, frames: int, rate: float = 8, **properties: object) -> None:
        super().__init__(texture=picture(name), hframes=frames, **properties)
        self.rate = rate

    def _process(self, delta: float) -> None:
        self.frame = int(self.get_tree().time * self.rate) % self.hframes
