"""The part of `CanvasItem` that is about drawing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from framework.canvas.mirror import Mirrored
from framework.canvas.quads import Command, Source
from framework.core import Signal, Transform2D

if TYPE_CHECKING:
    from framework.scene import SceneTree


class Redraws:
    """Calls a tree's pending `_draw` methods as each frame ends, with or without a window."""

    def __init__(self, tree: SceneTree) -> None:
        self.pending: dict[Painter, None] = {}
        self.flushing = Signal[()]()
        """For nodes that follow the camera. It is also emitted before a screenshot between frames."""
        tree.frame_pre_draw.connect(self.flush)

    def flush(self) -> None:
        if self.flushing._listeners:
            self.flushing.emit()
        drawn: set[Painter] = set()  # a `_draw` may add nodes, or ask for others: each runs once
        while self.pending and (due := [item for item in self.pending if item not in drawn]):
            drawn.update(due)
            for item in due:
                self.pending.pop(item, None)
                if item._is_inside_tree:
                    item._run_draw()


class Painter(Mirrored):
    """Decides when `_draw` runs, and keeps what it drew."""

    _has_own_drawing = False
    _own_drawing: Sequence[Command] = ()
    _missed_draw = False
    _draw_signal: Signal[()] | None = None
    _open_drawing: list[Command] | None = None
    _draw_transform: Transform2D | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._has_own_drawing = cls._draw is not Painter._draw

    @property
    def draw(self) -> Signal[()]:
        """Emitted just before `_draw`. Listeners may call the `draw_*` methods of this node."""
        if self._draw_signal is None:
            self._draw_signal, self._has_own_drawing = Signal[()](), True
            self._on_free(self._draw_signal, self._draw_signal.disconnect_all)
            self.queue_redraw()
        return self._draw_signal

    def queue_redraw(self) -> None:
        """Has `_draw` called before the next picture."""
        if self._open_drawing is not None:
            return
        if self._render_mirror is not None:
            self._render_mirror.redrawn.add(self)
        if self._has_own_drawing and self._is_inside_tree:
            self.get_tree().service(Redraws).pending[self] = None

    def is_visible_in_tree(self) -> bool:
        """Whether it would be drawn."""
        raise NotImplementedError

    def _draw(self) -> Any:
        """Override this and call the `draw_*` methods. The result is kept until `queue_redraw`."""

    def _internal_draw(self) -> None:
        """The framework's own nodes draw here, below whatever `_draw` adds. Only a renderer calls it."""

    def _shared_was_edited(self) -> None:
        self.queue_redraw()

    def _record_drawing(self, paint: Callable[[], object]) -> list[Command]:
        drawing = self._open_drawing = []
        try:
            paint()
        finally:
            self._open_drawing = None
            if self._draw_transform is not None:
                self._draw_transform = None
        return drawing

    def _run_draw(self) -> None:
        self._missed_draw = not self.is_visible_in_tree()
        if not self._missed_draw:
            self._own_drawing = self._record_drawing(self._emit_and_draw)
            if self._render_mirror is not None:
                self._render_mirror.redrawn.add(self)

    def _emit_and_draw(self) -> None:
        if self._draw_signal is not None:
            self._draw_signal.emit()
        self._draw()

    def _add_rows(self, source: Source, rows: bytes) -> None:
        if self._open_drawing is None:
            raise RuntimeError(f"{self!r} can draw only inside its _draw: call queue_redraw() to have that run again")
        self._open_drawing.append((source, rows))
