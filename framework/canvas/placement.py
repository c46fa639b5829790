"""The part of `CanvasItem` that is about its transform: cached until it, or what it inherits from, moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from framework.canvas.mirror import Mirrored
from framework.canvas.tracked import Tracked
from framework.core import Transform2D

PLAIN_X, PLAIN_Y, _ = Transform2D.IDENTITY
"""Most nodes are neither turned nor scaled. Their transforms have these very axes, which saves most of the work."""


class Placement(Mirrored):
    """Transforms."""

    top_level = Tracked(False, bool, "_top_level_changed", "_top_level")
    """If true, it inherits only visibility from its parent, and is drawn above others of its `z_index`."""

    _top_level: bool
    _cached_global: Transform2D | None = None
    # Callbacks, and the children whose cached transforms rest on this one's (their value is True).
    # While this is None, nobody cares whether the node moves.
    _watchers: dict[Any, bool] | None = None
    _parent_watchers: dict[Any, bool] | None = None

    def get_transform(self) -> Transform2D:
        """From its own coordinates to its parent's."""
        return Transform2D.IDENTITY

    def get_global_transform(self) -> Transform2D:
        """From its own coordinates to the world's, or to its CanvasLayer's."""
        if self._cached_global is not None:
            return self._cached_global
        stale, above = [self], self._transform_parent()
        while above is not None and above._cached_global is None:
            stale.append(above)
            above = above._transform_parent()
        for node in reversed(stale):
            transform = node.get_transform()
            if above is not None and above._cached_global is not None and above._watchers is not None:
                transform = _combined(above._cached_global, transform)
                above._watchers[node] = True
                node._parent_watchers = above._watchers
            if node._watchers is None:
                node._watchers = {}
            node._cached_global, above = transform, node
        return transform

    def get_global_transform_interpolated(self) -> Transform2D:
        """The global transform that the next picture shows, between two ticks. Use it for looks, not for rules."""
        return (
            self.get_global_transform()
            if self._render_mirror is None
            else self._render_mirror.get_shown_transform(self)
        )

    def watch_transform(self, callback: Callable[[], object]) -> None:
        """Calls back once, when it next moves. Read its global transform first to hear of its ancestors' moves too."""
        if self._watchers is None:
            self._watchers = {}
        self._watchers[callback] = False

    def _transform_parent(self) -> Placement | None:
        parent = self._parent
        return parent if isinstance(parent, Placement) and not self._top_level else None

    def _transform_changed(self) -> None:
        """Call after changing the local transform. With `_watchers` None there is nothing to do."""
        watchers, self._watchers, self._cached_global = self._watchers, None, None
        if self._render_mirror is not None:
            self._render_mirror.moved.add(self)
        if watchers:
            _notify(watchers)

    def _top_level_changed(self) -> None:
        self._parent_changed()
        self._restyle()

    def _parent_changed(self) -> None:
        if self._parent_watchers is not None:
            self._parent_watchers.pop(self, None)
            self._parent_watchers = None
        if self._watchers is not None:
            self._transform_changed()


def inverse_of(transform: Transform2D) -> Transform2D:
    """A node that is scaled to nothing, as when it pops into view, counts as unscaled."""
    return transform.affine_inverse() if transform.determinant() else Transform2D(0.0, -transform.origin)


def _combined(above: Transform2D, own: Transform2D) -> Transform2D:
    if own.x is PLAIN_X and own.y is PLAIN_Y:
        return tuple.__new__(Transform2D, (above.x, above.y, above * own.origin))
    return above * own


def _notify(watchers: dict[Any, bool]) -> None:
    """Forgets every cached transform first, so that callbacks read fresh ones. A loop, so that depth is no limit."""
    callbacks, stack = [], [watchers]
    for each in stack:
        for watcher, is_child in each.items():
            if not is_child:
                callbacks.append(watcher)
                continue
            watcher._cached_global = watcher._parent_watchers = None
            if watcher._watchers:
                stack.append(watcher._watchers)
                watcher._watchers = {}
    for callback in callbacks:
        callback()
