"""Drag and drop, by a pointer or by the focus."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from framework import ui  # whose `Control` imports this
from framework.canvas import CanvasLayer
from framework.core import Vector2
from framework.core.errors import call_all
from framework.input import CursorShape, InputEvent, InputEventMouse, InputEventMouseButton, MouseButton
from framework.scene import ProcessMode, Viewport
from framework.ui.events import is_press_of, source_of
from framework.ui.routing.picking import is_control, out_of_reach, to_local, way_up

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui

_LAYER = 1001

Spot = tuple["Control | None", Vector2]  # what is at a point of the viewport


class Drag:
    """What one player is carrying."""

    def __init__(self, source: Control, player: int, device: int | None, held: object) -> None:
        self.data: Any = None
        self.player = player
        self.device = device  # of the pointer that it follows, or None while it follows the focus
        self.held = held  # the key or button that is down, if one picked it up
        self.viewport: Viewport = source.get_viewport()
        self.start: Spot | None = None
        self.spot: Spot | None = None  # where it was last offered
        self.asked: list[Control] = []  # there, as far as the one that would take it
        self.is_welcome = self.is_over = False
        self.stack = source._fw_theming.find_stack()
        self._holder: Control | None = None

    @property
    def holder(self) -> Control:
        """The parent of the preview. It also stands for the drag as the taker of an event."""
        if self._holder is None or self._holder._fw.is_freed:
            layer = CanvasLayer(name="DragPreview", layer=_LAYER, process_mode=ProcessMode.ALWAYS, _fw_is_internal=True)
            self._holder = self.viewport.add_child(layer).add_child(out_of_reach(ui.Control()))
            self._holder._fw_theming.stack = self.stack
        return self._holder

    def show(self, preview: Control) -> None:
        if not is_control(preview) or preview.get_parent() is not None:
            raise ValueError(f"a drag's preview is a new Control with no parent, and cannot be {preview!r}")
        for old in self.holder.get_children():
            old.free()
        self.holder.add_child(preview).position = Vector2.ZERO

    def clear_away(self) -> None:
        if self._holder is not None and not self._holder._fw.is_freed:
            self._holder._fw_require_parent().free()


class Drags:
    """Each player who has a focus can carry one thing. The others share one, numbered 0."""

    def __init__(self, gui: Gui) -> None:
        self.open: dict[int, Drag] = {}
        self.was_successful = False
        self.starting: Drag | None = None  # while its source is asked for the data
        self.accepts: dict[int, object] = {}  # by player: the `ui_accept` that is held on a source which uses it too
        self._gui = gui
        gui.tree.scene_changed.connect(self.cancel_all)

    def get_data(self, player: int | None) -> Any:
        return next((drag.data for drag in self.open.values() if player in (None, drag.player)), None)

    def cursor_shape(self) -> CursorShape | None:
        """While the mouse carries something."""
        drag = next((each for each in self.open.values() if each.device == 0), None)
        return None if drag is None else CursorShape.CAN_DROP if drag.is_welcome else CursorShape.FORBIDDEN

    def force(self, source: Control, data: Any, preview: Control | None) -> None:
        gui, player = self._gui, source.input.player or self._gui.keys.player
        self.cancel(player)
        has_ring = player in gui.focus.owners and gui.focus.is_shown(player)
        device = None if has_ring or not gui.pointers.by_device else gui.pointers.latest
        drag = Drag(source, player, device, None)
        if preview is not None:
            drag.show(preview)
        self._begin(drag, data)

    def pick_up(self, spot: Spot, player: int, device: int | None, held: object) -> bool:
        """Asks the Control there, and then those that it passes the mouse up to."""
        control, point = spot
        for source in [each for each in way_up(control) if each._fw_gives_drags]:
            if player in self.open or source._fw_gui is None or source.input.player not in (0, player):
                break
            drag = self.starting = Drag(source, player, device, held)
            drag.start, data = spot, None
            try:
                data = source._fw_ask_drag_hook("_get_drag_data", _inside(source, point))
            finally:
                self.starting = None
                if data is None or player in self.open:
                    drag.clear_away()
            if data is not None and player not in self.open:
                self._begin(drag, data)
        return player in self.open

    def pick_up_focused(self, owner: Control, player: int, held: object) -> bool:
        return self.pick_up(_spot_of(owner), player, None, held)

    def cancel(self, player: int) -> None:
        if player in self.open:
            self._end(self.open[player], is_dropped=False)

    def cancel_all(self) -> None:
        call_all([partial(self.cancel, player) for player in self.open])

    # Events, while any drag is open. What they return is the taker.

    def offer_key(self, event: InputEvent, player: int) -> Control | None:
        if (drag := self.open.get(player)) is None or not event.get_pressed_actions():
            return None
        if drag.held is None:
            drag.device = None if player in self._gui.focus.owners else drag.device
        is_drop = is_press_of(event, "ui_accept") and drag.device is None
        if not (is_drop or is_press_of(event, "ui_cancel")):
            return None
        holder = drag.holder
        self._end(drag, is_drop)
        return holder

    def follow_key(self, event: InputEvent) -> None:
        """Letting go where it was picked up leaves it in hand, to be dropped by a second press."""
        source = source_of(event)
        self.accepts = {player: each for player, each in self.accepts.items() if each != source}
        for drag in [each for each in self.open.values() if each.held == source and source is not None]:
            drag.held = None
            if event.canceled or self._spot(drag) != drag.start:
                self._end(drag, not event.canceled)

    def offer_pointer(self, event: InputEventMouse) -> Control | None:
        drag = next((self.open[each] for each in (*event.get_players(), 0) if each in self.open), None)
        if drag is None or (drag.held is not None and drag.device != event.device):
            return None
        drag.device = event.device
        button = event.button_index if isinstance(event, InputEventMouseButton) else None
        if not (button == MouseButton.LEFT or (button == MouseButton.RIGHT and event.is_pressed())):
            return None
        holder = drag.holder
        self._end(drag, button == MouseButton.LEFT and not event.canceled)
        return holder

    def update(self) -> None:
        """Once a frame: moves each preview, and tells what it has come to lie over."""
        for drag in list(self.open.values()):
            if (spot := self._spot(drag)) is None:  # the focus that carried it is gone
                self.cancel(drag.player)
            elif spot != drag.spot:
                drag.holder.position = spot[1]
                self._offer(drag, spot)

    def _begin(self, drag: Drag, data: Any) -> None:
        drag.data, self.open[drag.player], self.was_successful = data, drag, False
        drag.viewport.gui_drag_began.emit()

    def _spot(self, drag: Drag) -> Spot | None:
        if drag.device is not None:
            pointer = self._gui.pointers.by_device.get(drag.device)
            if pointer is None:  # a finger that has lifted
                return None, Vector2.ZERO if drag.spot is None else drag.spot[1]
            return pointer.over, pointer.event.position
        owner = self._gui.focus.owners.get(drag.player)
        return _spot_of(owner) if owner is not None and self._gui.focus.is_live(owner) else None

    def _offer(self, drag: Drag, spot: Spot) -> None:
        before, drag.spot, drag.asked, drag.is_welcome = drag.asked, spot, [], False
        try:
            for control in list(way_up(spot[0])):
                if control._fw_gui is not None and not drag.is_welcome and control.input.player in (0, drag.player):
                    drag.asked.append(control)
                    at = _inside(control, spot[1])
                    drag.is_welcome = bool(control._fw_ask_drag_hook("_can_drop_data", at, drag.data))
        finally:
            _leave([each for each in before if id(each) not in map(id, drag.asked)])

    def _end(self, drag: Drag, is_dropped: bool) -> None:
        spot, self.was_successful = self._spot(drag), False
        try:
            if is_dropped and spot is not None:
                self._offer(drag, spot)
                if drag.is_welcome and self.open.get(drag.player) is drag and drag.asked[-1]._fw_gui is not None:
                    del self.open[drag.player]  # first, so that the taker may start another drag
                    taker = drag.asked[-1]
                    taker._fw_ask_drag_hook("_drop_data", _inside(taker, spot[1]), drag.data)
                    self.was_successful = True
        finally:
            if self.open.get(drag.player) is drag:
                del self.open[drag.player]
            if not drag.is_over:  # unless a hook has canceled it
                drag.is_over, announce = True, partial(drag.viewport._fw.emit, "gui_drag_ended")
                call_all([partial(_leave, drag.asked), drag.clear_away, announce])


def _spot_of(owner: Control) -> Spot:
    return owner, owner.get_global_transform_with_canvas() * owner._fw_drag_point()


def _inside(control: Control, point: Vector2) -> Vector2:
    return to_local(control.get_global_transform_with_canvas(), point)


def _leave(controls: list[Control]) -> None:
    call_all(each._fw_drag_left for each in controls if not each._fw.is_freed)
