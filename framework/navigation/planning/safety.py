"""Lets pawns with one `is_safe` share a graph, though each may have reasons of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from weakref import ref

from framework.core import Vector3
from framework.navigation.planning.stand_in import StandIn


class Safety:
    """One pawn's `is_safe`. It does not keep the controls alive."""

    def __init__(self, controls: Any) -> None:
        self.controls = ref(controls)
        self.key: object = getattr(controls.is_safe, "__func__", controls.is_safe)
        """Pawns with the same key share a graph, until they are seen to disagree."""

    def for_graph(self, stand_in: StandIn) -> Judge:
        return Judge(self, stand_in.place_of)


class Judge:
    """Answers for a graph, by asking one of the pawns that share it."""

    def __init__(self, safety: Safety, place_of: Callable[[Vector3], Any]) -> None:
        self.controls, self._place_of = safety.controls, place_of

    def __call__(self, point: Vector3) -> bool:
        controls = self.controls()
        return controls is None or controls.pawn is None or bool(controls.is_safe(self._place_of(point)))
