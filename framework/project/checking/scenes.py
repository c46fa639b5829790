"""Checks every scene and resource file of a project."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from framework.core.terminal import get_logger
from framework.project.checking.files import ProjectFiles
from framework.project.checking.rehearsal import Mistake, Rehearsal
from framework.project.errors import ProjectError
from framework.project.scenes import SceneLibrary
from framework.scene import SceneTree
from framework.scene.plan import NodePlan, ScenePlan
from framework.scene.source import raise_together

_MISSING_NAME = re.compile(r'unknown [\w ]+ "%?([^"]+)"|has no (\w+)')


def check_scenes(
    folder: Path, at_root: list[ScenePlan | Path], autoloads: Collection[str], make_tree: Callable[[], SceneTree]
) -> None:
    """`at_root` are the scenes that are known to go directly below the tree's root."""
    library = SceneLibrary(folder)  # not the game's, since a rehearsal's animations may change shared resources
    files = ProjectFiles(library)
    scene_files, resource_files = files.scenes_and_resources()
    found: list[ProjectError] = []

    def plans_of(scenes: Iterable[ScenePlan | Path]) -> Iterator[ScenePlan]:
        for each in scenes:
            with _noting(found):
                yield library.load(each)._fw_plan if isinstance(each, Path) else each

    with library.report.gathering():
        top, named, others = (list(plans_of(each)) for each in (at_root, files.scenes_in_code(), scene_files))
        for file in resource_files:
            with _noting(found):
                library.load_resource(file)
        inner = {plan.file_path for scene in (*top, *named, *others) for plan in _instances_in(scene.root)}
        outer = [each for each in others if each.file_path not in inner]  # what holds an instance may complete it
        paths_at_root = [each.file_path for each in top]
        given_later = {*files.names_in_code(), *autoloads}
        for scene in {each.file_path or each: each for each in (*top, *named, *outer)}.values():
            with _noting(found):
                mistakes = _mistakes_in(scene, make_tree, folder)
                found += _certain(mistakes, scene.file_path in paths_at_root, given_later, autoloads)
    raise_together(found)


@contextmanager
def _noting(found: list[ProjectError]) -> Iterator[None]:
    try:
        yield
    except ProjectError as error:
        found.append(error)


def _certain(
    mistakes: Iterable[Mistake], is_at_root: bool, given_later: set[str], autoloads: Collection[str]
) -> Iterator[ProjectError]:
    """Those that neither the scene's place in the tree nor the game's code can put right."""
    for mistake in mistakes:
        if is_at_root or not _depends_on_its_place(mistake):
            missing = _MISSING_NAME.search(mistake.cause)
            if missing is None or (missing[1] or missing[2]) not in given_later:
                yield mistake.error
            elif missing[1] not in autoloads:
                get_logger().warning("%s (unless the game's code supplies it)", mistake.error)


def _mistakes_in(scene: ScenePlan, make_tree: Callable[[], SceneTree], folder: Path) -> Iterator[Mistake]:
    """After a mistake that stops the tree, it starts again without that node."""
    left_out: list[str] = []
    while "." not in left_out:
        rehearsal = Rehearsal(scene, folder, left_out)
        mistakes = rehearsal.run(make_tree())
        yield from mistakes
        if rehearsal.stopped_by is None or rehearsal.stopped_by in left_out:
            return
        left_out.append(rehearsal.stopped_by)


def _depends_on_its_place(mistake: Mistake) -> bool:
    """Whether it wanted something above the scene's root, which only the code that adds the scene knows."""
    searched = re.search(r": (/root.*) has unknown", mistake.cause)
    if searched is not None:
        return not f"{searched[1]}/".startswith(f"{mistake.root_path}/") or 'at "/' in mistake.cause
    return "has to be below" in mistake.cause or (mistake.path == "." and "directly below" in mistake.cause)


def _instances_in(node: NodePlan) -> Iterator[ScenePlan]:
    if node.instance is not None:
        yield node.instance
    for child in node.children:
        yield from _instances_in(child)
