"""Handles for providers and callbacks, and scopes that remove several together."""

from __future__ import annotations

from collections.abc import Callable
from typing import Self, TypeVar

from framework.core.object import owner_of


class InputHandle:
    """Undoes one registration."""

    scope: InputBindingScope | None = None

    def __init__(self, undo: Callable[[], object]) -> None:
        self._undo: Callable[[], object] | None = undo

    def remove(self) -> None:
        """Removes what was registered. A second call does nothing."""
        undo, self._undo = self._undo, None
        if self.scope is not None:
            self.scope._handles.pop(self, None)
            self.scope = None  # which would keep its node alive
        if undo is not None:
            undo()

    def _join_scope_of(self, function: object) -> Self:
        """A node's method belongs to that node's scope without being asked."""
        scope = getattr(owner_of(function), "input_scope", None)
        if scope is not None:
            scope.add(self)
        return self


class ProviderHandle(InputHandle):
    """The result of `bind_*_action`. It cannot remove a newer provider of the same name."""


class CallbackHandle(InputHandle):
    """The result of `on_*_action`."""


HandleT = TypeVar("HandleT", bound=InputHandle)


class InputBindingScope:
    """Owns providers and callbacks until `reset()`, or until the end of a `with` block.

    Its callbacks rest while `is_active` returns false, which is how a paused node's do.
    """

    def __init__(self, is_active: Callable[[], bool] = lambda: True) -> None:
        self.is_active = is_active
        self._handles: dict[InputHandle, None] = {}

    def add(self, handle: HandleT) -> HandleT:
        """Takes ownership of a handle, and returns it."""
        if handle.scope is not None:
            handle.scope._handles.pop(handle, None)
        handle.scope = self
        self._handles[handle] = None
        return handle

    def reset(self) -> None:
        """Removes the callbacks, and then the providers."""
        for handle in sorted(self._handles, key=lambda each: isinstance(each, ProviderHandle)):
            handle.remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.reset()
