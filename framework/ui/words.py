"""For a widget that puts a text together from translated parts."""

from __future__ import annotations

import re
from typing import TypeVar

from framework.scene import AutoTranslateMode, Node

NodeT = TypeVar("NodeT", bound=Node)


def filled(template: str, **values: object) -> str:
    """`str.format`, but a translator's slip in a name shows as it is, and raises nothing."""
    return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], name[0])), template)


def verbatim(node: NodeT) -> NodeT:
    """Keeps it from translating such a text a second time."""
    node.auto_translate_mode = AutoTranslateMode.DISABLED
    return node
