import math

from miner import Miner

import framework as fw


class Hazard(fw.Area2D):
    """Sends the miner back to the start."""

    def _on_body_entered(self, body: fw.Node2D) -> None:
        if isinstance(body, Miner):
            body.send_home()


class Bat(Hazard):
    """Flies to and fro round the place where it is put."""

    reach = fw.Vector2(40, 6)
    seconds = 4.0

    def _ready(self) -> None:
        self.roost, self.angle = self.position, 0.0

    def _physics_process(self, delta: float) -> None:
        self.angle += math.tau * delta / self.seconds
        self.position = self.roost + self.reach * fw.Vector2(math.sin(self.angle), math.sin(3 * self.angle))
