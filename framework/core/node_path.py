"""`NodePath`."""

from __future__ import annotations

from functools import lru_cache


class NodePath(str):
    """A path such as `Hero/Sprite`, `../Score`, `/root/Level`, `%Health` or `Hero:position:x`.

    It is text too, and plain text serves wherever one is taken. Each is parsed only once.
    """

    names: tuple[str, ...]
    """The nodes along it."""
    subnames: tuple[str, ...]
    """What follows the first colon: a property, and then parts of that."""

    def __new__(cls, text: str = "") -> NodePath:
        return _parsed(text)

    def is_absolute(self) -> bool:
        """Whether it starts from the top of the tree."""
        return self.startswith("/")

    def is_empty(self) -> bool:
        """Whether it names nothing."""
        return not self

    def get_name_count(self) -> int:
        """How many `names` it has."""
        return len(self.names)

    def get_name(self, index: int) -> str:
        """One of its `names`."""
        return self.names[index]

    def get_subname_count(self) -> int:
        """How many `subnames` it has."""
        return len(self.subnames)

    def get_subname(self, index: int) -> str:
        """One of its `subnames`."""
        return self.subnames[index]

    def get_concatenated_names(self) -> str:
        """The part before the first colon."""
        return self.partition(":")[0]

    def get_concatenated_subnames(self) -> str:
        """The part after the first colon."""
        return ":".join(self.subnames)


@lru_cache(maxsize=4096)
def _parsed(text: str) -> NodePath:
    if not isinstance(text, str):
        raise TypeError(f'a path is text such as "Hero/Sprite", and {text!r} is not')
    path = str.__new__(NodePath, text)
    nodes, *subnames = text.split(":")
    path.names, path.subnames = tuple(filter(None, nodes.split("/"))), tuple(filter(None, subnames))
    return path
