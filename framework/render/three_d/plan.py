"""Chooses the nodes in view, and puts them in order and into as few draw calls as it can. numpy does all of it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core import Vector3
from framework.render.three_d.materials import OPAQUE
from framework.render.three_d.table import Table

SEVERAL = -1


class Run(NamedTuple):
    """One draw call: copies of one mesh, or SEVERAL meshes that each show only once."""

    stage: int
    material: int
    is_mirrored: int
    mesh: int
    row: int
    """Of its first node."""
    start: int
    end: int


class Plan(NamedTuple):
    runs: list[Run]
    lookup: NDArray[np.int32]
    """For the shader: the rows in the order drawn and then, by mesh number, a row that shows that mesh."""
    counts: NDArray[Any]
    offsets: NDArray[Any]
    bases: NDArray[Any]


def make_plan(table: Table, to_clip: NDArray[Any], eye: Vector3, among: str = "is_live") -> Plan:
    facts, boxes = table.facts[: table.row_count], table.boxes[: table.row_count]
    rows = np.flatnonzero(facts[among] & _in_view(boxes, to_clip))
    meshes, stages = facts["mesh"][rows].astype(np.intp), facts["stage"][rows]
    is_alone, is_opaque = (np.bincount(meshes) == 1).take(meshes), stages == OPAQUE
    batches = meshes.copy()
    batches[is_alone] = SEVERAL
    if table.crowds:
        batches = np.where(facts["is_crowd"][rows], SEVERAL - 1 - rows, batches)
    groups = ((facts["material"] * 2 + facts["is_mirrored"]).take(rows).astype(np.int64) << 32) + batches

    def near_to_far(chosen: NDArray[np.bool_]) -> NDArray[np.intp]:
        indices = np.flatnonzero(chosen)
        offsets = boxes[rows[indices], :3] - np.array(eye, np.float32)
        order: NDArray[np.intp] = np.argsort(np.einsum("ni,ni->n", offsets, offsets))
        return indices[order]

    # Opaque nodes go by group, and large one-off meshes nearest first, to save shading. The rest must go far to near.
    opaque = np.concatenate((near_to_far(is_opaque & is_alone), np.flatnonzero(is_opaque & ~is_alone)))
    rest = near_to_far(~is_opaque)[::-1]
    opaque, rest = (
        opaque.take(groups.take(opaque).argsort(kind="stable")),
        rest[np.argsort(stages[rest], kind="stable")],
    )
    order = np.concatenate((opaque, rest))
    rows, meshes, groups = rows.take(order), meshes.take(order), groups.take(order)

    starts = np.flatnonzero(groups != np.append(groups[:1] - 1, groups[:-1]))
    firsts, ends = facts[rows[starts]], np.append(starts[1:], len(rows))[: len(starts)]
    run_meshes = np.where(batches[order[starts]] == SEVERAL, SEVERAL, firsts["mesh"])
    columns = firsts["stage"], firsts["material"], firsts["is_mirrored"], run_meshes, rows[starts], starts, ends
    spans = table.meshes.spans
    singles = meshes if is_alone.any() else meshes[:0]  # only runs of SEVERAL read these
    shown_by = np.zeros(len(spans) + 1, np.int32)
    shown_by[singles] = rows[: len(singles)]
    return Plan(
        list(map(Run._make, np.stack(columns, axis=1).tolist())),
        np.concatenate((rows, shown_by), dtype=np.int32),
        *(spans[name].take(singles) for name in ("count", "offset", "base")),
    )


def _in_view(boxes: NDArray[Any], to_clip: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each box reaches inside all six planes of the view."""
    planes = np.vstack((to_clip[3] + to_clip[:3], to_clip[3] - to_clip[:3])).astype(np.float32)
    reaches = np.einsum("pi,in->pn", np.hstack((planes[:, :3], abs(planes[:, :3]))), boxes.T)
    return np.asarray(np.logical_and.reduce(reaches >= -planes[:, 3:]))
