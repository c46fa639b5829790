"""`RebindList`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from framework.core import Signal
from framework.input import Binding, BindingSlot, DeviceKind, InputEvent, InputMap
from framework.input.builtin_actions import is_builtin
from framework.input.input_map import axis_parts
from framework.ui.box import GridContainer
from framework.ui.button import Button
from framework.ui.dialogs import ConfirmationDialog
from framework.ui.enums import SizeFlags
from framework.ui.label import Label
from framework.ui.rebind_capture import BindingCapture
from framework.ui.shortcut import Shortcut

CLEAR_CONTROLS = ("delete", "backspace", "mouse/right", "pad/x")
_HEADINGS = {DeviceKind.KEYBOARD: "Keyboard and mouse", DeviceKind.JOYPAD: "Gamepad", DeviceKind.XR: "Headset"}
_FEWEST_COLUMNS = {DeviceKind.KEYBOARD: 2, DeviceKind.JOYPAD: 2, DeviceKind.XR: 0}
_CELL_WIDTH = 136
_EMPTY = "—"
_SIGNS = {"left": "-", "right": "+"}


class Cell(NamedTuple):
    slot: BindingSlot
    kind: DeviceKind
    place: int  # among the slot's bindings for that kind of device


class RebindList(GridContainer):
    """A row of binding buttons for each action, for a settings screen of your own. `RebindMenu` is one ready-made.

    Below a node with a `player`, it leaves out the other players' own bindings.
    """

    rebound = Signal[()]()
    """Emitted after the player has changed or cleared a binding."""

    _filled = Signal[()]()  # it had no rows, and now has

    actions: Sequence[str] | None = None
    """The actions and axes to list, in order. None is all of the game's."""
    titles: Mapping[str, str] = {}
    """What to call actions and contexts. Otherwise `move_left` shows as "Move left"."""

    _first_bindings: Mapping[BindingSlot, Sequence[Binding]] = {}  # of the slots that the player has changed
    _shape: object = None  # what the rows were built for
    _column_counts: Mapping[DeviceKind, int] = _FEWEST_COLUMNS  # they only grow, so buttons stay where they are
    _cell_buttons: Mapping[Cell, Button] = {}
    _editing: Cell
    _wanted: Binding
    _before_capture: Sequence[Binding]  # the bindings of the slot being edited

    def get_button(self, slot: BindingSlot | str, kind: DeviceKind = DeviceKind.KEYBOARD, place: int = 0) -> Button:
        """The button for one of an action's bindings on a kind of device."""
        slots = [each for each in self._slots() if slot in (each, each.action)]
        if not slots or (cell := Cell(slots[0], kind, place)) not in self._cell_buttons:
            raise KeyError(f"{self!r} has no button {place} for {slot!r} on the {kind.value}")
        return self._cell_buttons[cell]

    def reset_to_defaults(self) -> None:
        """Gives the listed actions the project's bindings or, with no project, those from before any change."""
        defaults, first = self._map().defaults, self._first_bindings
        if defaults is not None:
            first = {slot: defaults.get_bindings(slot) for slot in self._slots() if defaults.has_action(slot.action)}
        self._map().set_bindings({slot: first[slot] for slot in self._slots() if slot in first})

    def _map(self) -> InputMap:
        return self.get_tree().input_map

    def _slots(self) -> list[BindingSlot]:
        input_map, player = self._map(), self.input.player
        every = input_map.get_slots(with_axes=True)
        if self.actions is None:
            names = [each.action for each in every if not is_builtin(each.action)]
        else:
            names = [name for each in self.actions for name in self._rows_of(each)]
        rank = {name: index for index, name in enumerate(dict.fromkeys(names))}
        contexts = [None, *input_map.get_contexts()]
        slots = [each for each in every if each.action in rank and (not player or each.player in (0, player))]
        return sorted(slots, key=lambda each: (each.player, contexts.index(each.context), rank[each.action]))

    def _rows_of(self, name: str) -> list[str]:
        """An axis has a row for each of its actions, and for each direction of its own bindings."""
        axis = self._map().get_axis(name)
        return [name] if axis is None else [*filter(None, axis.actions), *axis_parts(name)]

    def _bound(self, slot: BindingSlot, kind: DeviceKind) -> list[Binding]:
        return [each for each in self._map().get_bindings(slot) if each.device_kind is kind]

    def _binding_in(self, cell: Cell) -> Binding | None:
        return next(iter(self._bound(cell.slot, cell.kind)[cell.place :]), None)

    def _title(self, name: str) -> str:
        axis_name, _, direction = name.rpartition(":")
        if name not in self.titles and (axis := self._map().get_axis(axis_name)):
            return f"{self._title(axis_name)} {direction if axis.is_vector else _SIGNS[direction]}"
        return self.titles.get(name) or name.replace("_", " ").capitalize()

    def _section(self, slot: BindingSlot) -> str:
        parts = (f"Player {slot.player}" if slot.player else "", self._title(slot.context or ""))
        return ": ".join(filter(None, parts))

    def _full_title(self, slot: BindingSlot) -> str:
        return self._title(slot.action) + (f" ({section})" if (section := self._section(slot)) else "")

    def _internal_ready(self) -> None:
        for action in self.actions or ():
            self.input.get_action_label(action)  # a mistyped name raises
        self.add_theme_override("h_separation", 6)
        self.add_theme_override("v_separation", 6)
        self._capture = self.add_child(BindingCapture())
        self._capture.captured.connect(self._propose)
        self._capture.extended.connect(self._propose_instead)
        self._conflict = self.add_child(ConfirmationDialog(name="Conflict", ok_button_text="Swap"))
        self._conflict.confirmed.connect(partial(self._resolve, "swap"))
        self._conflict.custom_action.connect(self._resolve)
        self._conflict.add_button("Replace", "replace")
        self._conflict.add_button("Keep both", "keep")
        self._map().changed.connect(self._show_bindings)
        self.input.prompts_changed.connect(self._show_bindings)
        self._show_bindings()

    def _show_bindings(self) -> None:
        slots = self._slots()
        counts = {
            kind: max([fewest, *(len(self._bound(slot, kind)) for slot in slots)])
            for kind, fewest in self._column_counts.items()
        }
        if (slots, counts) != self._shape:
            self._shape, self._column_counts = (slots, counts), counts
            self._build(slots, [(kind, place) for kind, count in counts.items() for place in range(count)])
        for cell, button in self._cell_buttons.items():
            binding = self._binding_in(cell)
            button.text = _EMPTY if binding is None else self.input.get_binding_label(binding)
            button.theme_type_variation = "EmptyBinding" if binding is None else ""
            is_cut_short = button._theme_look.width_of(button.text) + button._theme_look.margins.x > _CELL_WIDTH
            button.tooltip_text = button.text if is_cut_short else ""

    def _build(self, slots: list[BindingSlot], columns: list[tuple[DeviceKind, int]]) -> None:
        self._capture.hide()
        self._conflict.hide()
        focused = {cell: button.get_focus_players() for cell, button in self._cell_buttons.items()}
        for child in self.get_children():
            if child not in (self._capture, self._conflict):
                child.free()
        self.columns, buttons = 1 + len(columns), {}
        for section, rows in groupby(slots, self._section):
            heading = self.add_child(Label(text=section, theme_type_variation="HeaderSmall"))
            heading.custom_minimum_size = 0, 36 if section else 0
            for kind, place in columns:
                self.add_child(Label(text="" if place else _HEADINGS[kind], theme_type_variation="Caption"))
            for slot in rows:
                title = Label(text=self._title(slot.action), custom_minimum_size=(120, 0))
                self.add_child(title).size_flags_horizontal = SizeFlags.EXPAND_FILL
                for cell in (Cell(slot, *column) for column in columns):
                    buttons[cell] = self.add_child(self._button_for(cell))
        self._cell_buttons = buttons
        if buttons and not focused:
            self._filled.emit()
        for cell in focused.keys() & buttons.keys():
            for player in focused[cell]:
                buttons[cell].grab_focus(player)

    def _button_for(self, cell: Cell) -> Button:
        name = f"{re.sub('[/:]', '_', cell.slot.action)}_{cell.kind.value}_{cell.place}"
        button = Button(name=name, clip_text=True, custom_minimum_size=(_CELL_WIDTH, 0))
        button.pressed.connect(partial(self._edit, cell))
        button.gui_input.connect(partial(self._clear_if_asked, cell))
        return button

    def _edit(self, cell: Cell) -> None:
        self._editing, self._before_capture = cell, self._map().get_bindings(cell.slot)
        self._capture.start(self._full_title(cell.slot), cell.kind)

    def _clear_if_asked(self, cell: Cell, event: InputEvent) -> None:
        if event.is_pressed() and not event.is_echo() and Shortcut(events=CLEAR_CONTROLS).matches_event(event):
            self.accept_event()
            self._apply({cell.slot: self._exchanged(cell.slot, self._binding_in(cell), None)})

    def _propose(self, binding: Binding) -> None:
        if binding.device_kind is not self._editing.kind:  # the player reached for another device, so they mean that
            self._editing = Cell(self._editing.slot, binding.device_kind, 0)
        self._wanted = binding
        rivals = self._map().get_conflicts(self._editing.slot, binding)
        if not rivals or binding == self._binding_in(self._editing):
            self._resolve("keep")
            return
        self._conflict.title = f"{self.input.get_binding_label(binding)} is in use"
        self._conflict.dialog_text = f"It is bound to {', '.join(map(self._full_title, rivals))}."
        self._conflict.popup_centered()

    def _propose_instead(self, chord: Binding) -> None:
        if self._editing in self._cell_buttons:  # a listener may have erased the action
            self._conflict.hide()
            self._map().set_bindings({self._editing.slot: self._before_capture})
            self._propose(chord)

    def _resolve(self, choice: str) -> None:
        slot, old, new = self._editing.slot, self._binding_in(self._editing), self._wanted
        rivals = [] if choice == "keep" else self._map().get_conflicts(slot, new)
        changes = {rival: self._exchanged(rival, new, old if choice == "swap" else None) for rival in rivals}
        self._apply(changes | {slot: self._exchanged(slot, old, new)})

    def _exchanged(self, slot: BindingSlot, old: Binding | None, new: Binding | None) -> Iterable[Binding]:
        """The slot's bindings with one in the place of another. If it has both, they change places."""
        bindings = self._map().get_bindings(slot)
        if old is None:
            return [*bindings, new] if new else bindings
        return [result for each in bindings if (result := new if each == old else old if each == new else each)]

    def _apply(self, changes: Mapping[BindingSlot, Iterable[Binding]]) -> None:
        self._first_bindings = {**{slot: self._map().get_bindings(slot) for slot in changes}, **self._first_bindings}
        self._map().set_bindings(dict(changes))
        self.rebound.emit()
