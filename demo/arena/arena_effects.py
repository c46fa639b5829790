"""Sparks and sounds. Each peer makes its own."""

from functools import cache
from math import sin, tau

import framework as fw

_RATE = 22_050
_SWEEPS = {  # from Hz, to Hz, seconds, volume
    "shot": (900, 350, 0.08, 0.12),
    "dash": (180, 620, 0.13, 0.16),
    "hit": (260, 90, 0.12, 0.35),
    "down": (200, 30, 0.45, 0.45),
    "pickup": (520, 1500, 0.2, 0.22),
}


@cache
def _sweep(name: str) -> fw.AudioStream:
    start, end, seconds, volume = _SWEEPS[name]
    count, phase, samples = int(seconds * _RATE), 0.0, []
    for index in range(count):
        phase += tau * fw.lerp(start, end, index / count) / _RATE
        samples.append((sin(phase) + sin(3 * phase) / 3) * volume * (1 - index / count) * min(index / 40, 1))
    return fw.AudioStream.from_samples(samples, _RATE)


class Effects(fw.Node2D):
    z_index = 3

    def _ready(self) -> None:
        self._players = {
            name: self.add_child(fw.AudioStreamPlayer(stream=_sweep(name), max_polyphony=4)) for name in _SWEEPS
        }

    def play(self, sound: str) -> None:
        self._players[sound].play()

    def burst(self, position: fw.Vector2, color: fw.Color, size: float) -> None:
        self.add_child(Burst(position=position, color=color, size=size))


class Burst(fw.Node2D):
    """A ring of sparks, drawn once and then grown and faded."""

    color = fw.Color.WHITE
    size = 20.0

    def _ready(self) -> None:
        self.scale, self.rotation, seconds = fw.Vector2(0.3, 0.3), self.position.x, 0.18 + self.size / 220
        self.create_tween().tween_property(self, "scale", fw.Vector2.ONE, seconds * 0.7)
        self.create_tween().tween_property(self, "modulate:a", 0.0, seconds).finished.connect(self.queue_free)

    def _draw(self) -> None:
        count = 5 + int(self.size / 6)
        self.draw_circle(fw.Vector2.ZERO, self.size * 0.55, self.color._replace(a=0.18))
        for index in range(count):
            tip = fw.Vector2.from_angle(tau * index / count) * self.size * (1 - index % 3 * 0.17)
            self.draw_line(tip * 0.68, tip, self.color, 2.5)
