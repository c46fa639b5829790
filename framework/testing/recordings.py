"""Recordings as regression tests."""

from __future__ import annotations

import os
from collections.abc import Callable

from framework.net import InputTape, Playback
from framework.project import Project, load_project
from framework.scene import SceneTree

PathLike = str | os.PathLike[str]


def play_recording(path: PathLike, project: Project | PathLike = ".") -> SceneTree:
    """Replays a recording headless, and returns the tree as it ends.

    Raises `DivergenceError`, which fails a test, if the game no longer does what it did.
    """
    return _play(path, project, lambda tree: None)


def extract_tape(path: PathLike, pawn_path: str, project: Project | PathLike = ".") -> InputTape:
    """The input of one pawn in a recording, for `TapeControls`. `pawn_path` is relative to the current scene."""
    tape = InputTape()

    def listen(tree: SceneTree) -> None:
        def note() -> None:
            pawn = tree.current_scene.get_node_or_null(pawn_path)
            if pawn is not None and pawn.can_process():
                tape.append(pawn.input_state)

        tree.physics_stepped.connect(note)

    tree = _play(path, project, listen)
    if not tape:
        tree.current_scene.get_node(pawn_path)  # names the nearest node, if the path is mistyped
    return tape


def _play(path: PathLike, project: Project | PathLike, prepare: Callable[[SceneTree], None]) -> SceneTree:
    playback = Playback(path)
    project = project if isinstance(project, Project) else load_project(project)
    tree = project.create_empty_tree()
    playback.prepare(tree)
    prepare(tree)
    project.start(tree)
    playback.play()
    return tree
