"""`AnimationTree` and its nodes."""

from __future__ import annotations

from typing import Any

from framework.core import Vector2
from framework.core.conversions import finite_vector
from framework.project.godot.classes.animations import rows_of
from framework.project.godot.conversion import fitted
from framework.project.godot.properties import Properties
from framework.scene.animation.graph.expressions import parsed
from framework.scene.animation.graph.graph import MAX_NODES
from framework.scene.animation.graph.node import AnimationNode, AnimationRootNode
from framework.scene.animation.graph.state_machine import AnimationNodeStateMachine, AnimationNodeStateMachineTransition
from framework.scene.animation.graph.switch import Options

_WORKED_OUT = ("playback", "current_length", "current_position", "current_delta", "current_index", "time", "backward")


def adapt_tree(given: Properties) -> None:
    """The editor saves whatever its preview was doing, of which only what a game could have set counts."""
    saved, source = {}, given.source("tree_root")
    for name in [each for each in given.names() if each.startswith("parameters/")]:
        way, _, last = name.rpartition("/")
        if last in (*_WORKED_OUT, "active", "internal_active") and not way.endswith("/conditions"):
            given.drop(name)
        elif (value := given.take(name)) is not None:
            saved[name] = value
    if saved:
        given.put("_fw_saved_parameters", saved, source)


def adapt_blend_tree(given: Properties) -> None:
    _take_nodes(given, "nodes", AnimationNode, {})
    table: dict[str, list[str]] = {}
    with (source := given.source("node_connections")).blamed(TypeError):
        for name, index, feeder in rows_of(given.take("node_connections", list[Any], []), 3):
            if not 0 <= (index := fitted(index, int)) < MAX_NODES:
                raise ValueError(f'"{name}" has no input {index}')
            row = table.setdefault(fitted(name, str), [])
            row += [""] * (index + 1 - len(row))
            row[index] = fitted(feeder, str)
    given.put("connections", table, source)


def adapt_state_machine(given: Properties) -> None:
    places = dict(AnimationNodeStateMachine._fw_positions)
    known = {*_take_nodes(given, "states", AnimationRootNode, places), *AnimationNodeStateMachine._fw_built_in}
    table: dict[str, dict[str, Any]] = {}
    with (source := given.source("transitions")).blamed(TypeError):
        for old, new, transition in rows_of(given.take("transitions", list[Any], []), 3):
            if {fitted(old, str), fitted(new, str)} <= known:
                table.setdefault(old, {})[new] = fitted(transition, AnimationNodeStateMachineTransition)
            else:
                given.file.report.leave_out(f'the transition from "{old}" to "{new}"', source, "leaves its machine")
    given.put("transitions", table, source)


def adapt_transition(given: Properties) -> None:
    source, text = given.source("advance_expression"), given.take("advance_expression", str, "")
    try:
        if text.strip():
            parsed(text)
    except ValueError as error:
        given.file.report.leave_out(f'the advance_expression "{text}"', source, f"is never true ({error})")
        text = "false"
    given.put("advance_expression", text, source)


def adapt_switch(given: Properties) -> None:
    given.drop("input_count", "enabled_inputs")
    inputs = given.take_groups(r"input_(\d+)/").items()
    given.put("inputs", [each.take("name", str, "") or f"state_{index}" for index, each in inputs])
    defaults = Options._field_defaults.items()
    options = (Options(*(each.take(name, bool, default) for name, default in defaults)) for _, each in inputs)
    given.put("_fw_options", tuple(options))


def adapt_line(given: Properties) -> None:
    _take_points(given, float, 0.0)


def adapt_plane(given: Properties) -> None:
    _take_points(given, Vector2, Vector2.ZERO)
    with (source := given.source("triangles")).blamed():
        given.put("triangles", list(map(tuple, rows_of(given.take("triangles", list[int], []), 3))), source)


def _take_nodes(given: Properties, prefix: str, kind: type, places: dict[str, Vector2]) -> dict[str, Any]:
    given.drop("graph_offset")
    nodes = {}
    for name, each in given.take_groups(f"{prefix}/([^/]+)/").items():
        with each.source("position").blamed():
            places[name] = finite_vector(each.take("position", Vector2, places.get(name, Vector2.ZERO)))
        if (node := each.take("node", kind, None)) is not None:
            nodes[name] = node
    given.put("_fw_positions", places)
    given.put(prefix, nodes)
    return nodes


def _take_points(given: Properties, hint: type, zero: object) -> None:
    given.drop("min_space", "max_space", "snap", "value_label", "x_label", "y_label")
    points = given.take_groups(r"blend_point_(\d+)/").values()
    nodes = [each.take("node", AnimationRootNode, None) or AnimationRootNode() for each in points]
    given.put("points", [(each.take("pos", hint, zero), node) for each, node in zip(points, nodes, strict=True)])
