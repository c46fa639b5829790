"""Sounds that come from a place in the 2D world."""

from __future__ import annotations

from framework.audio.player import AudioStreamPlayer
from framework.audio.server import AudioServer
from framework.canvas import Node2D
from framework.core import clamp


class AudioStreamPlayer2D(AudioStreamPlayer, Node2D):
    """A sound that fades with its distance from the middle of the screen, and leans to its side."""

    max_distance = 2000.0
    """Where it falls silent."""
    attenuation = 1.0
    """The power that the fade is raised to: 2 fades sooner, and 0 not at all."""
    panning_strength = 1.0
    """0 keeps it in the middle, and 4 puts the edge of the screen wholly in one speaker."""

    _fw_entered_at = 0

    def get_gains(self) -> tuple[float, float]:
        """How loud it is in the left and right speakers. As in Godot, each gets a half at the middle."""
        viewport, listener, place = self.get_viewport(), self._fw_server().listener_2d, self.global_position
        to_screen = viewport.canvas_transform
        if listener is None:
            distance = place.distance_to(to_screen.affine_inverse() * (viewport.size * 0.5))
            aside = (to_screen * place).x - viewport.size.x / 2
        else:
            distance = place.distance_to(listener.global_position)
            aside = (place - listener.global_position).rotated(-listener.global_rotation).x * to_screen.x.length()
        if distance >= self.max_distance:
            return 0.0, 0.0
        gain = super().get_gains()[0] * (1 - distance / self.max_distance) ** self.attenuation
        right = clamp(0.5 + clamp(aside / max(viewport.size.x, 1), -1, 1) * self.panning_strength / 4, 0, 1)
        return gain * (1 - right), gain * right

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_entered_at = self.get_tree().frames

    def _fw_is_placed(self) -> bool:
        """A game often adds a node first, and moves it next."""
        return self._fw_entered_at != self.get_tree().frames


class AudioListener2D(Node2D):
    """Hears 2D sounds from its own place, while it is current."""

    current = False
    """Whether it becomes current on entering the tree. One that is current as it leaves is so when it is back."""

    def make_current(self) -> None:
        """Takes over from the middle of the screen, or from another listener."""
        self.current = True
        if self._fw.is_inside_tree:
            self.get_tree().service(AudioServer).listener_2d = self

    def clear_current(self) -> None:
        """Hands back to the middle of the screen."""
        self.current = False
        if self.is_current():
            self.get_tree().service(AudioServer).listener_2d = None

    def is_current(self) -> bool:
        """Whether sounds are heard from here."""
        return self._fw.is_inside_tree and self.get_tree().service(AudioServer).listener_2d is self

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        if self.current:
            self.make_current()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        was_current = self.is_current()
        self.clear_current()
        self.current = was_current
