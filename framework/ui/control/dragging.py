"""A Control's side of drag and drop."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from framework.canvas.redraws import Drawing, record
from framework.core import Vector2
from framework.core.subclassing import is_engine_class
from framework.ui.enums import FocusMode

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.drags import Drags

_HOOKS = "_get_drag_data", "_can_drop_data", "_drop_data"
_RING_GAP = 2


def force_drag(self: Control, data: Any, preview: Control | None = None) -> None:
    """Starts a drag now, without `_get_drag_data`. The next click, release or `ui_accept` drops it."""
    if data is None:
        raise ValueError("what is dragged cannot be None")
    _drags_of(self).force(self, data, preview)


def set_drag_preview(self: Control, control: Control) -> None:
    """Shows a new Control with its top left corner at the pointer, and frees it when the drag ends."""
    drags = _drags_of(self)
    drag = drags.starting or drags.open.get(self.input.player) or next(iter(drags.open.values()), None)
    if drag is None:
        raise RuntimeError("nothing is being dragged: call set_drag_preview in _get_drag_data")
    drag.show(control)


def set_drag_forwarding(
    self: Control,
    drag_func: Callable[[Vector2], Any] | None = None,
    can_drop_func: Callable[[Vector2, Any], bool] | None = None,
    drop_func: Callable[[Vector2, Any], Any] | None = None,
) -> None:
    """Has these called in place of `_get_drag_data`, `_can_drop_data` and `_drop_data`. None leaves one as it is."""
    given = zip(_HOOKS, (drag_func, can_drop_func, drop_func), strict=True)
    forwarding = self._fw_drag_forwarding = {hook: function for hook, function in given if function is not None}
    self._fw.on_free(set_drag_forwarding, forwarding.clear)  # they most likely refer to it
    self._fw_gives_drags = drag_func is not None or type(self)._fw_gives_drags
    if forwarding and not self.focus_mode:
        self._fw_is_slot, self.focus_mode = True, FocusMode.ALL
    self._fw_mouse_role_changed()


def is_drag_successful(self: Control) -> bool:
    """Whether the last drag ended on a Control that took it."""
    return self._fw_gui is not None and self._fw_gui.drags.was_successful


def ask_hook(self: Control, hook: str, *arguments: Any) -> Any:
    return self._fw_drag_forwarding.get(hook, getattr(self, hook))(*arguments)


def note_hooks(kind: Any, base: type[Control]) -> None:
    """Decoration that a game drags from or drops on is a slot: it takes the focus and shows it, so keys work it too."""
    kind._fw_gives_drags = kind._get_drag_data is not base._get_drag_data
    has_hooks = any(getattr(kind, hook) is not getattr(base, hook) for hook in _HOOKS)
    if not (kind._fw_focus_mode or is_engine_class(kind)) and has_hooks:
        kind._fw_is_slot, kind._fw_focus_mode = True, FocusMode.ALL


def focus_ring(slot: Control) -> Drawing:
    """Outside its rectangle, where its children do not cover it."""
    return record(slot, lambda: slot._fw_draw_focus(slot._fw_own_rect().grow(_RING_GAP)), Drawing.textures)


def _drags_of(control: Control) -> Drags:
    if control._fw_gui is None:
        raise RuntimeError(f"{control!r} is not in a tree, so nothing can be dragged from it")
    return control._fw_gui.drags
