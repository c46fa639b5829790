"""`RebindList`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from framework.core import Property, Signal, is_instance_valid
from framework.input import Binding, BindingSlot, DeviceKind, InputEvent, InputMap
from framework.input.builtin_actions import is_builtin
from framework.input.input_map import axis_parts
from framework.scene import translatable
from framework.ui.containers.box import GridContainer
from framework.ui.enums import SizeFlags
from framework.ui.parts import Part
from framework.ui.rebinding.capture import BindingCapture
from framework.ui.widgets.button import Button
from framework.ui.widgets.dialogs import ConfirmationDialog
from framework.ui.widgets.label import Label
from framework.ui.widgets.shortcut import Shortcut
from framework.ui.words import filled, verbatim

CLEAR_CONTROLS = ("delete", "backspace", "mouse/right", "pad/x")
_HEADINGS = {
    DeviceKind.KEYBOARD: translatable("Keyboard and mouse"),
    DeviceKind.JOYPAD: translatable("Gamepad"),
    DeviceKind.XR: translatable("Headset"),
}
_DIRECTIONS = {
    "left": translatable("{axis} left"),
    "right": translatable("{axis} right"),
    "up": translatable("{axis} up"),
    "down": translatable("{axis} down"),
}
_FEWEST_COLUMNS = {DeviceKind.KEYBOARD: 2, DeviceKind.JOYPAD: 2, DeviceKind.XR: 0}
_CELL_WIDTH = 136
_EMPTY = "—"
_SIGNS = {"left": "{axis} -", "right": "{axis} +"}


def usual_title(name: str) -> str:
    return name.replace("_", " ").capitalize()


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

    _fw_filled = Signal[()]()  # it had no rows, and now has

    actions = Property[Sequence[str] | None](None, None, "_fw_rebuild")
    """The actions and axes to list, in order. None is all of the game's."""
    titles = Property[Mapping[str, str]]({}, None, "_fw_rebuild")
    """What to call actions and contexts. Otherwise `move_left` shows as "Move left"."""

    _fw_first_bindings: Mapping[BindingSlot, Sequence[Binding]] = {}  # of the slots that the player has changed
    _fw_shape: object = None  # what the rows were built for
    _fw_column_counts: Mapping[DeviceKind, int] = _FEWEST_COLUMNS  # they only grow, so buttons stay where they are
    _fw_cell_buttons: Mapping[Cell, Button] = {}
    _fw_editing: Cell
    _fw_wanted: Binding
    _fw_before_capture: Sequence[Binding]  # the bindings of the slot being edited

    def get_button(self, slot: BindingSlot | str, kind: DeviceKind = DeviceKind.KEYBOARD, place: int = 0) -> Button:
        """The button for one of an action's bindings on a kind of device."""
        if not self._fw_has_its_buttons():
            self._fw_show_bindings()
        slots = [each for each in self._fw_slots() if slot in (each, each.action)]
        if not slots or (cell := Cell(slots[0], kind, place)) not in self._fw_cell_buttons:
            raise KeyError(f"{self!r} has no button {place} for {slot!r} on the {kind.value}")
        return self._fw_cell_buttons[cell]

    def reset_to_defaults(self) -> None:
        """Gives the listed actions the project's bindings or, with no project, those from before any change."""
        defaults, first = self._fw_map().defaults, self._fw_first_bindings
        if defaults is not None:
            first = {slot: defaults.get_bindings(slot) for slot in self._fw_slots() if defaults.has_action(slot.action)}
        self._fw_map().set_bindings({slot: first[slot] for slot in self._fw_slots() if slot in first})

    def _fw_map(self) -> InputMap:
        return self.get_tree().input_map

    def _fw_slots(self) -> list[BindingSlot]:
        input_map, player = self._fw_map(), self.input.player
        every = input_map.get_slots(with_axes=True)
        if self.actions is None:
            names = [each.action for each in every if not is_builtin(each.action)]
        else:
            names = [name for each in self.actions for name in self._fw_rows_of(each)]
        rank = {name: index for index, name in enumerate(dict.fromkeys(names))}
        contexts = [None, *input_map.get_contexts()]
        slots = [each for each in every if each.action in rank and (not player or each.player in (0, player))]
        return sorted(slots, key=lambda each: (each.player, contexts.index(each.context), rank[each.action]))

    def _fw_rows_of(self, name: str) -> list[str]:
        """An axis has a row for each of its actions, and for each direction of its own bindings."""
        axis = self._fw_map().get_axis(name)
        return [name] if axis is None else [*filter(None, axis.actions), *axis_parts(name)]

    def _fw_bound(self, slot: BindingSlot, kind: DeviceKind) -> list[Binding]:
        return [each for each in self._fw_map().get_bindings(slot) if each.device_kind is kind]

    def _fw_binding_in(self, cell: Cell) -> Binding | None:
        return next(iter(self._fw_bound(cell.slot, cell.kind)[cell.place :]), None)

    def _fw_title(self, name: str) -> str:
        axis_name, _, direction = name.rpartition(":")
        if name not in self.titles and (axis := self._fw_map().get_axis(axis_name)):
            template = self.atr(_DIRECTIONS[direction]) if axis.is_vector else _SIGNS[direction]
            return filled(template, axis=self._fw_title(axis_name))
        return self.atr(self.titles.get(name) or usual_title(name))

    def _fw_section(self, slot: BindingSlot) -> str:
        player = filled(self.atr("Player {number}"), number=slot.player) if slot.player else ""
        return ": ".join(filter(None, (player, self._fw_title(slot.context or ""))))

    def _fw_full_title(self, slot: BindingSlot) -> str:
        return self._fw_title(slot.action) + (f" ({section})" if (section := self._fw_section(slot)) else "")

    def _fw_ready(self) -> None:
        self.add_theme_override("h_separation", 6)
        self.add_theme_override("v_separation", 6)
        self._fw_map().changed.connect(self._fw_show_bindings)
        self.input.prompts_changed.connect(self._fw_show_bindings)
        self._fw_rebuild()

    def _fw_translation_changed(self) -> None:
        super()._fw_translation_changed()
        if self._fw.is_ready:
            self._fw_show_bindings()

    def _fw_rebuild(self) -> None:
        if self._fw.is_ready:
            for action in self.actions or ():
                self.input.get_action_label(action)  # a mistyped name raises
            self._fw_shape = None
            self._fw_show_bindings()

    @Part
    def _fw_capture(self) -> BindingCapture:
        capture = BindingCapture()
        capture.captured.connect(self._fw_propose)
        capture.extended.connect(self._fw_propose_instead)
        return capture

    @Part
    def _fw_conflict(self) -> ConfirmationDialog:
        conflict = ConfirmationDialog(name="Conflict", ok_button_text="Swap")
        conflict._fw_show_text_verbatim()
        conflict.confirmed.connect(partial(self._fw_resolve, "swap"))
        conflict.custom_action.connect(self._fw_resolve)
        conflict.add_button("Replace", "replace")
        conflict.add_button("Keep both", "keep")
        return conflict

    def _fw_has_its_buttons(self) -> bool:
        return all(map(is_instance_valid, self._fw_cell_buttons.values()))

    def _fw_show_bindings(self) -> None:
        slots = self._fw_slots()
        counts = {
            kind: max([fewest, *(len(self._fw_bound(slot, kind)) for slot in slots)])
            for kind, fewest in self._fw_column_counts.items()
        }
        shape = slots, counts, list(map(self._fw_full_title, slots))
        if shape != self._fw_shape or not self._fw_has_its_buttons():
            self._fw_shape, self._fw_column_counts = shape, counts
            self._fw_build(slots, [(kind, place) for kind, count in counts.items() for place in range(count)])
        for cell, button in self._fw_cell_buttons.items():
            binding = self._fw_binding_in(cell)
            button.text = _EMPTY if binding is None else self.input.get_binding_label(binding)
            button.theme_type_variation = "EmptyBinding" if binding is None else ""
            is_cut_short = button._fw_look.width_of(button.text) + button._fw_look.margins.x > _CELL_WIDTH
            button.tooltip_text = button.text if is_cut_short else ""

    def _fw_build(self, slots: list[BindingSlot], columns: list[tuple[DeviceKind, int]]) -> None:
        self._fw_capture.hide()
        self._fw_conflict.hide()
        before = self._fw_cell_buttons.items()
        focused = {cell: button.get_focus_players() for cell, button in before if is_instance_valid(button)}
        for child in self.get_children():
            if child is not self._fw_capture and child is not self._fw_conflict:
                child.free()
        self.columns, buttons = 1 + len(columns), {}
        for section, rows in groupby(slots, self._fw_section):
            heading = self.add_child(verbatim(Label(text=section, theme_type_variation="HeaderSmall")))
            heading.custom_minimum_size = 0, 36 if section else 0
            for kind, place in columns:
                self.add_child(Label(text="" if place else _HEADINGS[kind], theme_type_variation="Caption"))
            for slot in rows:
                title = verbatim(Label(text=self._fw_title(slot.action), custom_minimum_size=(120, 0)))
                self.add_child(title).size_flags_horizontal = SizeFlags.EXPAND_FILL
                for cell in (Cell(slot, *column) for column in columns):
                    buttons[cell] = self.add_child(self._fw_button_for(cell))
        self._fw_cell_buttons = buttons
        if buttons and not focused:
            self._fw_filled.emit()
        for cell in focused.keys() & buttons.keys():
            for player in focused[cell]:
                buttons[cell].grab_focus(player)

    def _fw_button_for(self, cell: Cell) -> Button:
        name = f"{re.sub('[/:]', '_', cell.slot.action)}_{cell.kind.value}_{cell.place}"
        button = verbatim(Button(name=name, clip_text=True, custom_minimum_size=(_CELL_WIDTH, 0)))
        button.pressed.connect(partial(self._fw_edit, cell))
        button.gui_input.connect(partial(self._fw_clear_if_asked, cell))
        return button

    def _fw_edit(self, cell: Cell) -> None:
        self._fw_editing, self._fw_before_capture = cell, self._fw_map().get_bindings(cell.slot)
        self._fw_capture.start(self._fw_full_title(cell.slot), cell.kind)

    def _fw_clear_if_asked(self, cell: Cell, event: InputEvent) -> None:
        if event.is_pressed() and not event.is_echo() and Shortcut(events=CLEAR_CONTROLS).matches_event(event):
            self.accept_event()
            self._fw_apply({cell.slot: self._fw_exchanged(cell.slot, self._fw_binding_in(cell), None)})

    def _fw_propose(self, binding: Binding) -> None:
        if binding.device_kind is not self._fw_editing.kind:  # the player reached for another device, so they mean that
            self._fw_editing = Cell(self._fw_editing.slot, binding.device_kind, 0)
        self._fw_wanted = binding
        rivals = self._fw_map().get_conflicts(self._fw_editing.slot, binding)
        if not rivals or binding == self._fw_binding_in(self._fw_editing):
            self._fw_resolve("keep")
            return
        self._fw_conflict.title = filled(self.atr("{control} is in use"), control=self.input.get_binding_label(binding))
        actions = ", ".join(map(self._fw_full_title, rivals))
        self._fw_conflict.dialog_text = filled(self.atr("It is bound to {actions}."), actions=actions)
        self._fw_conflict.popup_centered()

    def _fw_propose_instead(self, chord: Binding) -> None:
        if self._fw_editing in self._fw_cell_buttons:  # a listener may have erased the action
            self._fw_conflict.hide()
            self._fw_map().set_bindings({self._fw_editing.slot: self._fw_before_capture})
            self._fw_propose(chord)

    def _fw_resolve(self, choice: str) -> None:
        slot, old, new = self._fw_editing.slot, self._fw_binding_in(self._fw_editing), self._fw_wanted
        rivals = [] if choice == "keep" else self._fw_map().get_conflicts(slot, new)
        changes = {rival: self._fw_exchanged(rival, new, old if choice == "swap" else None) for rival in rivals}
        self._fw_apply(changes | {slot: self._fw_exchanged(slot, old, new)})

    def _fw_exchanged(self, slot: BindingSlot, old: Binding | None, new: Binding | None) -> Iterable[Binding]:
        """The slot's bindings with one in the place of another. If it has both, they change places."""
        bindings = self._fw_map().get_bindings(slot)
        if old is None:
            return [*bindings, new] if new else bindings
        return [result for each in bindings if (result := new if each == old else old if each == new else each)]

    def _fw_apply(self, changes: Mapping[BindingSlot, Iterable[Binding]]) -> None:
        before = {slot: self._fw_map().get_bindings(slot) for slot in changes}
        self._fw_first_bindings = {**before, **self._fw_first_bindings}
        self._fw_map().set_bindings(dict(changes))
        self.rebound.emit()
