"""Describes what a project.yaml gave, so that two can be compared."""


def names(input_map, slot):
    return [str(binding) for binding in input_map.get_bindings(slot)]


def summary(project):
    input_map = project.create_input_map()
    actions = {
        tuple(slot): (
            names(input_map, slot),
            input_map.action_get_deadzone(slot.action),
            input_map.action_get_triggers(slot.action),
        )
        for slot in input_map.get_slots()
    }
    return project.name, project.window, project.physics, actions, input_map.get_axes(), input_map.get_contexts()
