"""Whatever passes `check` runs: every public node, with right and wrong values for the properties that it lists."""

import random
from contextlib import suppress

import pytest

import framework as fw
from tests.support.scene_values import CLASSES, NEIGHBOURS, Values, write_assets

NODES = [each for each in CLASSES if issubclass(each, fw.Node)]
PARENTS = {
    fw.Control: ["Control", "VBoxContainer", "GridContainer", "ScrollContainer", "PanelContainer", "Node2D"],
    fw.Node2D: ["Node2D", "StaticBody2D", "RigidBody2D", "Area2D", "Pawn2D", "Path2D"],
    fw.Node3D: ["StaticBody3D", "Area3D", "Pawn3D"],
    fw.Node: ["Node2D", "Pawn2D", "Pawn3D"],
}
PROJECT = """
main_scene: main.yaml
window: {size: [64, 48]}
input:
  actions: {jump: space, move_right: d}
  axes: {look: mouse/motion}
"""
NEIGHBOUR_LINES = [f"  {name}: {{type: {kind.__name__}}}" for name, kind in NEIGHBOURS.items()]
SURROUNDINGS = [
    "type: Node",
    "children:",
    "  Eye: {type: Camera3D, position: [0, 1, 5]}",
    "  Ball: {type: RigidBody2D, children: {S: {type: CollisionShape2D, shape: CircleShape2D}}}",
    "  Walker: {type: Pawn3D, children: {S: {type: CollisionShape3D, shape: BoxShape3D}}}",
    "  Floor: {type: StaticBody2D, children: {S: {type: CollisionShape2D, shape: WorldBoundaryShape2D}}}",
    "  Ground: {type: StaticBody3D, position: [0, -1, 0], children: {S: {type: CollisionShape3D, shape: BoxShape3D}}}",
    *NEIGHBOUR_LINES,
]
SHARED = "resource_local_to_scene"
SET_BY_THE_ENGINE = {"clipboard", "hit", "list", "motion", "pawn"}
EXAMPLES = {  # for those whose type says too little, some with a property that must come first
    "console_key": "console_key: f1",
    "trace_key": "trace_key: f2",
    "tracker": "tracker: left_hand",
    "segments": "segments: [[0, 0], [1, 1]]",
    "current_animation": "animations: {a: Animation}, current_animation: a",
    "assigned_animation": "animations: {a: Animation}, assigned_animation: a",
    "calls": "calls: {.: {0: hide}}",
    "connections": "nodes: {a: AnimationNodeAnimation}, connections: {output: [a]}",
    "parameters": "tree_root: AnimationNodeBlendSpace1D, parameters: {blend_position: 1}",
    "physics_material": "physics_material: PhysicsMaterial",
    "triangles": "points: [[[0, 0], a], [[1, 0], b], [[0, 1], c]], triangles: [[0, 1, 2]]",
    "filter_baking_aabb": "filter_baking_aabb: [0, 0, 0, 1, 1, 1]",
    "transitions": "states: {a: a, b: b}, transitions: {a: {b: AnimationNodeStateMachineTransition}}",
    "navigation_polygons": "navigation_polygons: [NavigationPolygon]",
    "sections": "sections: [sound]",
    "locale": "locale: fr",
    "plural_rules_override": "plural_rules_override: 'nplurals=2; plural=(n != 1);'",
    **{name: f"count: 2, {name}: [1, 1]" for name in ("frames", "scales", "rotations")},
}
FIRST = len(SURROUNDINGS) + 1


def write_project(folder):
    write_assets(folder)
    (folder / "project.yaml").write_text(PROJECT)


def opening(kind, choose):
    """The lines down to the subject's type, and the indentation of its properties."""
    parent = choose(next(names for base, names in PARENTS.items() if issubclass(kind, base)))
    chain = ["XROrigin3D", "XRController3D"] if kind.__name__.startswith("XR") else [parent]
    lines, indent = [], "  "
    for each in chain:
        lines += [f"{indent}Parent:", f"{indent}  type: {each}", f"{indent}  children:"]
        indent += "    "
        lines.append(f"{indent}Other: {{type: Node2D}}")
    lines += [f"{indent}Subject:", f"{indent}  type: {kind.__name__}", f"{indent}  children:"]
    if issubclass(kind, fw.CollisionObject2D):
        lines.append(f"{indent}    S: {{type: CollisionShape2D, shape: RectangleShape2D}}")
    elif issubclass(kind, fw.CollisionObject3D):
        lines.append(f"{indent}    S: {{type: CollisionShape3D, shape: SphereShape3D}}")
    else:
        lines.append(f"{indent}    Inner: {{type: {'Button' if issubclass(kind, fw.Control) else 'Node2D'}}}")
    if issubclass(kind, fw.Pawn) and choose([True, True, False]):
        lines.append(f"{indent}  controls: InputController")
    return [*lines, f"{indent}  properties:"], indent + "    "


def accepted_scene(folder, kind, chance, refusals):
    """Writes a scene, and takes out each line that `check` refuses until it passes."""
    lines, indent = opening(kind, chance.choice)
    common = {
        each.name
        for base in PARENTS
        if issubclass(kind, base) and base is not kind
        for each in base.get_property_list()
    }
    chosen = [each for each in kind.get_property_list() if chance.random() < (0.05 if each.name in common else 0.5)]
    chance.shuffle(chosen)
    values, fixed = Values(chance, care=0.4), len(SURROUNDINGS) + len(lines)
    lines = [
        *SURROUNDINGS,
        *lines,
        *(f"{indent}{each.name}: {values.of(each.type)}" for each in chosen if each.name != "name"),
    ]
    while True:
        (folder / "main.yaml").write_text("\n".join(lines))
        try:
            fw.load_project(folder).check()
            return lines
        except fw.ProjectError as error:
            assert error.file == "main.yaml" and error.line >= FIRST, error
            refusals.append((lines[error.line - 1].strip(), error.cause))
            if error.line <= fixed:  # the node as a whole
                return None
            del lines[error.line - 1]


def play(folder):
    driver = fw.Driver(folder)
    driver.step(2, 0.1)
    driver.press("d")
    driver.click((4, 4))
    driver.tap("tab", "tab", "right", "space", "escape")
    driver.scroll(1)
    driver.step(2, 0.3)
    driver.screenshot()
    driver.scene.free()


@pytest.mark.parametrize("kind", NODES, ids=lambda kind: kind.__name__)
def test_a_scene_is_refused_or_runs(tmp_path, kind):
    write_project(tmp_path)
    if accepted_scene(tmp_path, kind, random.Random(kind.__name__), []):
        play(tmp_path)


def scene_with(kind, name, hint, values):
    key, _, value = EXAMPLES.get(name, f"{name}: {values.of(hint)}").partition(": ")
    if issubclass(kind, fw.Node):
        subject, resources = f"{{type: {kind.__name__}, properties: {{{key}: {value}}}}}", ""
    else:  # one that all instances share is made even if no node has it
        subject, resources = "{type: Node}", f"r: {values.object_of(kind, **{key: value, SHARED: 'false'})}"
    return "\n".join(
        [f"sub_resources: {{{resources}}}", "type: Node", "children:", *NEIGHBOUR_LINES, f"  S: {subject}"]
    )


def can_be_given(folder, kind, name, hint, values):
    for _ in range(30):
        (file := folder / f"{values.random.getrandbits(64)}.yaml").write_text(scene_with(kind, name, hint, values))
        with suppress(fw.ProjectError):
            fw.load_scene(file).instantiate().free()
            return True
    return False


def test_every_property_can_be_given(tmp_path):
    write_project(tmp_path)
    values, given, lacking = Values(random.Random(0), care=0.9), set(), {}
    for kind in (each for each in CLASSES if issubclass(each, fw.Node | fw.Resource)):
        for each in kind.get_property_list():
            if (key := (each.name, str(each.type))) not in given:
                if can_be_given(tmp_path, kind, each.name, each.type, values):
                    given.add(key)
                else:
                    lacking[key] = each.name
    assert {lacking[key] for key in lacking.keys() - given} <= SET_BY_THE_ENGINE


def test_a_bare_pawn_lists_none_of_a_bodys_members():
    assert not {"velocity", "is_on_floor"} & {each.name for each in fw.Pawn.get_property_list()}


def test_a_generic_classs_properties_have_its_own_types():
    (hint,) = (each.type for each in fw.NavigationAgent3D.get_property_list() if each.name == "velocity")
    assert hint.__args__[0] is fw.Vector3
