"""`framework check`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from framework.cli.run import add_project_argument
from framework.core.terminal import say
from framework.input import Axis, BindingSlot, InputMap, Triggers
from framework.input.input_map import DEFAULT_DEADZONE
from framework.project import Project, load_project


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="find mistakes in a project, and print its bindings",
        description="Validates project.yaml, tries every scene, resource and translation, and prints the bindings.",
    )
    add_project_argument(parser)
    parser.add_argument("--all", action="store_true", help="also print the built-in actions")
    parser.set_defaults(command=check)


def check(args: Namespace) -> int:
    project = load_project(args.path)
    project.check()
    say(f"{project.name}: {project.path} is valid.")
    say(f"Main scene: {project.main_scene or 'none'}")
    sections: dict[str, list[tuple[str, str]]] = {"Actions": []}
    for heading, name, text in _rows(project.create_input_map(), None if args.all else InputMap()):
        sections.setdefault(heading, []).append((name, text))
    if languages := list(_languages(project)):
        sections["Languages"] = languages
    for heading, rows in sections.items():
        width = max((len(name) for name, _ in rows), default=0)
        say("", f"{heading}:", *([f"  {name:<{width}}  {text}" for name, text in rows] or ["  none"]))
    if overrides := project.get_saved_overrides():
        say("", f"Saved changes in {project.saved_bindings_file}:", *(f"  {each}" for each in overrides))
    return 0


def _languages(project: Project) -> Iterator[tuple[str, str]]:
    """Each locale, and how much of what any file lists it has."""
    from framework.scene.translation.locales import ENGLISH, name_of

    catalogs = project._read_translations()
    listed = {key for each in catalogs for key in each.lines}
    for locale in dict.fromkeys(each.locale for each in catalogs):
        done = {key for each in catalogs if each.locale == locale for key in each.messages}
        name = "no known language" if (name := name_of(locale, ENGLISH)) == locale else name
        yield locale, f"{name}, {len(done)} of {len(listed)} messages"


def _rows(input_map: InputMap, hidden: InputMap | None) -> Iterator[tuple[str, str, str]]:
    """A heading, a name and a description for each action and axis that is not the same in `hidden`."""
    for slot in input_map.get_slots():
        text = _describe_action(input_map, slot)
        if not (hidden and hidden.has_slot(slot) and text == _describe_action(hidden, slot)):
            yield _heading("Actions", input_map, slot), slot.action, text
    for name, axis in input_map.get_axes().items():
        if not (hidden and hidden.get_axis(name) == axis):
            slot = BindingSlot(name, input_map.get_axis_context(name))
            yield _heading("Axes", input_map, slot), name, _describe_axis(axis)


def _heading(kind: str, input_map: InputMap, slot: BindingSlot) -> str:
    if slot.player:
        kind += f" of player {slot.player}"
    if slot.context is not None:
        kind += f" in context {slot.context}{' (blocking)' * input_map.get_context(slot.context).blocking}"
    return kind


def _describe_action(input_map: InputMap, slot: BindingSlot) -> str:
    bindings = ", ".join(map(str, input_map.get_bindings(slot))) or "unbound"
    options = _unusual(input_map.action_get_triggers(slot.action))
    if (deadzone := input_map.action_get_deadzone(slot.action)) != DEFAULT_DEADZONE:
        options.append(f"deadzone: {deadzone}")
    return f"{bindings}  ({', '.join(options)})" if options else bindings


def _describe_axis(axis: Axis) -> str:
    return ", ".join([*axis.bindings, *_unusual(axis._replace(bindings=()))])


def _unusual(settings: Axis | Triggers) -> list[str]:
    changed = {name: value for name, value in settings._asdict().items() if value != settings._field_defaults[name]}
    return [name if value is True else f"{name}: {value}" for name, value in changed.items()]
