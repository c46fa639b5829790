"""Has a node do at once what it would otherwise do only later in a game, such as follow a path or play a sound."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from textwrap import dedent
from typing import Any

from framework import audio, canvas, net, physics, spatial, ui
from framework.input import InputEventAction
from framework.net.replication.synced_state import SyncedState
from framework.scene import AnimationPlayer, AnimationTree, Node, Viewport
from framework.scene.animation.tracks import BoundAnimation
from framework.scene.plan import Connection
from framework.ui.theme.checks import require_spelling

Exercise = tuple[str, Callable[[], object]]
"""The property that it tries, or nothing, and what to do."""

_FOCUS_LINKS = ("next", "previous", "neighbor_left", "neighbor_top", "neighbor_right", "neighbor_bottom")


def exercises_for(node: Node) -> Iterator[Exercise]:
    if isinstance(node, canvas.CanvasItem):
        yield "", node._fw_get_drawing
        yield "z_index", partial(_try_z_index, node.z_index)
    if isinstance(node, canvas.CPUParticles2D):
        for name in ("color_ramp", "color_initial_ramp", "scale_amount_curve"):
            if (ramp := getattr(node, name)) is not None:
                yield name, partial(ramp.sample, 0)
    if isinstance(node, Viewport):
        yield "camera_2d", partial(_try_camera, node.camera_2d, canvas.Camera2D)
        yield "camera_3d", partial(_try_camera, node.camera_3d, spatial.Camera3D)
    if isinstance(node, spatial.Camera3D):
        yield "", lambda: node.get_camera_projection(1.0).get_rows()
    if isinstance(node, spatial.Camera3D) or (isinstance(node, spatial.DirectionalLight3D) and node.shadow_enabled):
        yield "scale", node.global_basis.inverse
    if isinstance(node, spatial.MeshInstance3D) and node.mesh is not None:
        yield "mesh", node.mesh.get_aabb
    if isinstance(node, spatial.MultiMeshInstance3D) and node.multimesh and node.multimesh.mesh is not None:
        yield "multimesh", node.multimesh.mesh.get_aabb
    if isinstance(node, ui.Control):
        yield "theme_type_variation", partial(_try_variation, node)
        for name in (f"focus_{link}" for link in _FOCUS_LINKS):
            if isinstance(path := getattr(node, name), str) and path:
                yield name, partial(node.get_node, path, ui.Control)
    if isinstance(node, ui.BaseButton) and isinstance(node.shortcut, ui.Shortcut):
        for event in node.shortcut.events:
            if isinstance(event, InputEventAction):
                yield "shortcut", partial(node.input.get_action_label, event.action)
    if isinstance(node, physics.TileMapLayer):
        yield "tile_map_data", node.get_solid_cells
    if isinstance(node, AnimationPlayer):
        yield "root_node", partial(node.get_node, node.root_node)
        for animation in node.animations.values():
            yield "animations", partial(_try_animation, node, animation)
    if isinstance(node, AnimationTree):
        yield "tree_root", node._fw_rehearse
    if isinstance(node, audio.AudioStreamPlayer):
        yield "bus", node.play
    if isinstance(node, net.MultiplayerSpawner):
        yield "spawn_path", partial(node.get_node, node.spawn_path)
    if isinstance(node, net.MultiplayerSynchronizer):
        yield "", partial(SyncedState, node)


def try_connection(sender: Node, receiver: Node, connection: Connection) -> None:
    """The method must take what the signal passes."""
    kind: type = type(sender)
    if (count := _argument_count(kind, connection.signal)) is not None:
        count += len(connection.binds) - connection.unbinds
        with connection.source.blamed(TypeError):
            _require_arguments(receiver, connection.method, [None] * count, f'"{connection.signal}"')


def _try_z_index(z_index: int) -> None:
    """Not where it is set, which a game may do for every node in every frame."""
    if abs(z_index) >= 2**53:
        raise ValueError("z_index is too large: it may have 15 digits")


def _try_camera(camera: Any, kind: type[Node]) -> None:
    if camera is not None and not (isinstance(camera, kind) and camera.is_inside_tree()):
        raise TypeError(f"a viewport finds its own camera: put a {kind.__name__} below it")


def _try_variation(control: ui.Control) -> None:
    known = {name for theme in control._fw_theming.find_stack().themes for name in theme.items}
    require_spelling("theme type", control.theme_type_variation, known)


def _try_animation(player: AnimationPlayer, animation: Any) -> None:
    root = player.get_node(player.root_node)
    bound = BoundAnimation(animation, root)
    if any(track.origin for track in animation._fw_tracks):  # what cannot be played of one of Godot's is only named
        return
    for path, calls in animation.calls.items():
        for method, *arguments in calls.values():
            _require_arguments(root.get_node(path.partition(":")[0]), method, arguments, f'the call of "{method}"')
    for time in sorted({time for keys in (*animation.tracks.values(), *animation.steps.values()) for time in keys}):
        bound.jump_to(time)


def _require_arguments(node: Node, method: str, arguments: Sequence[object], caller: str) -> None:
    try:
        inspect.signature(getattr(node, method)).bind(*arguments)
    except TypeError as error:
        passes = f"{len(arguments)} argument{'s' * (len(arguments) != 1)}"
        raise TypeError(
            f"{caller} passes {passes}, which {type(node).__name__}.{method} cannot take: {error}"
        ) from None


@cache
def _argument_count(kind: type, signal: str) -> int | None:
    """From the declaration, as in `hit = Signal[int]()`. A compiled signal keeps no note of its types."""
    with suppress(StopIteration, OSError, TypeError, SyntaxError):
        home = next(base for base in kind.__mro__ if signal in vars(base))
        for part in ast.walk(ast.parse(dedent(inspect.getsource(home)))):
            match part:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Subscript(slice=types))) if name == signal:
                    return len(types.elts) if isinstance(types, ast.Tuple) else 1
    return None
