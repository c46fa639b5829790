"""Hides a correction: the pawn is at once where it should be, and its picture follows."""

from __future__ import annotations

from typing import Any

from framework.canvas.offsets import DrawOffsets
from framework.canvas.remote_transform import RemoteTransform2D
from framework.core import Vector3

_LEFT_AT_THE_END = 0.05
_UNSEEN = 1e-4  # as a share of a teleport


class Easing:
    def __init__(self, pawn: Any) -> None:
        self._pawn = pawn
        self._offset = type(pawn.position).ZERO
        self._drawn = pawn.get_tree().service(DrawOffsets)
        self._followers: list[Any] = []

    def add(self, jump: Any) -> None:
        """The pawn has just moved by this much. Its picture stays behind, unless that would be too far."""
        offset = self._offset - jump
        if offset.length() < self._pawn._fw_teleport_distance:
            self._show(offset)
        else:
            self.cut()

    def cut(self) -> None:
        """For a teleport."""
        self.stop()
        self._pawn.reset_physics_interpolation()

    def stop(self) -> None:
        self._show(self._offset * 0)

    def advance(self, seconds: float, duration: float) -> None:
        if self._offset:
            is_seen = duration > 0 and self._offset.length() > _UNSEEN * self._pawn._fw_teleport_distance
            self._show(self._offset * (_LEFT_AT_THE_END ** (seconds / duration) if is_seen else 0))

    def _show(self, offset: Any) -> None:
        self._offset, place = offset, self._pawn._fw
        if isinstance(offset, Vector3):
            place.set_draw_offset(offset)
            return
        self._drawn.set(place, offset)
        for each in self._followers:
            self._drawn.set(each, offset * 0)
        self._followers = self._find_followers() if offset else []
        for each in self._followers:
            shift, parent = self._drawn.global_offset(place), each.above()
            self._drawn.set(each, shift if parent is None else parent.node.to_local(parent.to_global(0, 0) + shift))

    def _find_followers(self) -> list[Any]:
        """What its `RemoteTransform2D`s move, such as a camera."""
        remotes = (each for each in self._pawn.walk() if isinstance(each, RemoteTransform2D) and each.update_position)
        return [target for each in remotes if (target := each._fw_find_target()) is not None]
