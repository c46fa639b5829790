"""Compares a running game's bindings with its project's, and brings in new ones from the project."""

from __future__ import annotations

from framework.input import Binding, BindingSlot, InputMap


def has_place_for(input_map: InputMap, slot: BindingSlot) -> bool:
    """Whether the slot's action is in the slot's context. A direction of an axis counts, and its mouse does not."""
    return input_map.has_slot(slot._replace(player=0)) and not slot.action.endswith(":mouse")


def differences(input_map: InputMap, defaults: InputMap) -> dict[BindingSlot, tuple[Binding, ...]]:
    """The bindings of the project's actions that are not the project's own."""
    return {
        slot: input_map.get_bindings(slot)
        for slot in input_map.get_slots(with_axes=True)
        if input_map.get_bindings(slot) != defaults.get_bindings(slot) and has_place_for(defaults, slot)
    }


def replace_defaults(input_map: InputMap, defaults: InputMap) -> None:
    """Moves a running game to new defaults, as one change.

    The player's changes stay, and so does what game code added. A name that the project no longer has stays
    too, unbound, since running code may still ask for it.
    """
    old = input_map.defaults or InputMap()
    merged = defaults.duplicate()
    for name, context in input_map.get_contexts().items():
        if name not in defaults.get_contexts():
            merged.add_context(name, *context)
    for slot in input_map.get_slots():
        name = slot.action
        if merged.get_axis(name) or defaults.has_slot(slot):
            continue
        if not merged.has_action(name):
            deadzone, triggers = input_map.action_get_deadzone(name), input_map.action_get_triggers(name)
            merged.add_action(name, deadzone, triggers=triggers, context=slot.context)
        if not has_place_for(old, slot) and not has_place_for(defaults, slot):
            merged.set_bindings({slot: input_map.get_bindings(slot)})
    for name, axis in input_map.get_axes().items():
        if not merged.has_action(name) and all(merged.has_action(each) for each in axis.actions if each):
            kept = axis._replace(bindings=()) if old.get_axis(name) else axis
            merged.add_axis(name, kept, input_map.get_axis_context(name))
    changes = differences(input_map, old)
    merged.set_bindings({slot: bindings for slot, bindings in changes.items() if has_place_for(defaults, slot)})
    input_map.defaults = defaults
    input_map.copy_from(merged)
