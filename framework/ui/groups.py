"""The base of a set of Controls of which one is chosen."""

from __future__ import annotations

from functools import partial
from typing import Any, Generic, TypeVar

from framework.core import Resource
from framework.scene import Node

Member = TypeVar("Member", bound=Node)


class Group(Resource, Generic[Member]):
    _fw_joins_its_holders = True

    def __init__(self, **properties: Any) -> None:
        self._fw_members: dict[Member, None] = {}
        super().__init__(**properties)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_fw_members": {}}


def join(member: Member, group: Group[Member] | None) -> bool:
    """In place of the one that it was in, until it is freed. Returns whether that is a change."""
    before = vars(member).get("_fw_group")
    if group is before:
        return False
    if before is not None:
        del before._fw_members[member]
    vars(member)["_fw_group"] = group
    if group is not None:
        group._fw_members[member] = None
        member._fw.on_free(Group, partial(join, member, None))
    return True
