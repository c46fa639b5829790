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
        if self.flushing.has_connections():
            self.flushing.emit()
        drawn: set[Painter] = set()  # a `_draw` may add nodes, or ask for others: each runs once
        while self.pending and (due := [item for item in self.pending if item not in drawn]):
            drawn.update(due)
            for item in due:
                self.pending.pop(item, None)
                if item._fw.is_inside_tree:
                    item._fw_run_draw()


class Painter(Mirrored):
    """Decides when `_draw` runs, and keeps what it drew."""

    _fw_has_own_drawing = False
    _fw_own_drawing: Sequence[Command] = ()
    _fw_missed_draw = False
    _fw_draw_signal: Signal[()] | None = None
    _fw_open_drawing: list[Command] | None = None
    _fw_draw_transform: Transform2D | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._fw_has_own_drawing = cls._draw is not Painter._draw

    @property
    def draw(self) -> Signal[()]:
        """Emitted just before `_draw`. Listeners may call the `draw_*` methods of this node."""
        if self._fw_draw_signal is None:
            self._fw_draw_signal, self._fw_has_own_drawing = Signal[()](), True
            self._fw.on_free(self._fw_draw_signal, self._fw_draw_signal.disconnect_all)
            self.queue_redraw()
        return self._fw_draw_signal

    def queue_redraw(self) -> None:
        """Has `_draw` called before the next picture."""
        if self._fw_open_drawing is not None:
            return
        if self._fw_render_mirror is not None:
            self._fw_render_mirror.redrawn.add(self)
        if self._fw_has_own_drawing and self._fw.is_inside_tree:
            self.get_tree().service(Redraws).pending[self] = None

    def is_visible_in_tree(self) -> bool:
        """Whether it would be drawn."""
        raise NotImplementedError

    def _draw(self) -> Any:
        """Override this and call the `draw_*` methods. The result is kept until `queue_redraw`."""

    def _fw_draw(self) -> None:
        """The framework's own nodes draw here, below whatever `_draw` adds. Only a renderer calls it."""

    def _fw_changed(self) -> None:
        self.queue_redraw()

    def _fw_record_drawing(self, paint: Callable[[], object]) -> list[Command]:
        drawing = self._fw_open_drawing = []
        try:
            paint()
        finally:
            self._fw_open_drawing = None
            if self._fw_draw_transform is not None:
                self._fw_draw_transform = None
        return drawing

    def _fw_run_draw(self) -> None:
        self._fw_missed_draw = not self.is_visible_in_tree()
        if not self._fw_missed_draw:
            self._fw_own_drawing = self._fw_record_drawing(self._fw_emit_and_draw)
            if self._fw_render_mirror is not None:
                self._fw_render_mirror.redrawn.add(self)

    def _fw_emit_and_draw(self) -> None:
        if self._fw_draw_signal is not None:
            self._fw_draw_signal.emit()
        self._draw()

    def _fw_add_rows(self, source: Source, rows: bytes) -> None:
        if self._fw_open_drawing is None:
            raise RuntimeError(f"{self!r} can draw only inside its _draw: call queue_redraw() to have that run again")
        self._fw_open_drawing.append((source, rows))
