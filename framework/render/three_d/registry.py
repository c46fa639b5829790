"""Small numbers for shared things, so that numpy can sort by them."""

from __future__ import annotations

from typing import Generic, TypeVar

Key = TypeVar("Key")


class Registry(Generic[Key]):
    """Equal keys get one number, which is free for another key once everyone has released it."""

    def __init__(self) -> None:
        self.keys: dict[int, Key] = {}
        self._numbers: dict[Key, int] = {}
        self._counts: dict[int, int] = {}
        self._free: list[int] = []

    def acquire(self, key: Key) -> int:
        number = self._numbers.get(key)
        if number is None:
            number = self._free[-1] if self._free else len(self.keys)
            self._added(number, key)
            del self._free[-1:]
            self.keys[number], self._numbers[key], self._counts[number] = key, number, 0
        self._counts[number] += 1
        return number

    def release(self, number: int) -> None:
        self._counts[number] -= 1
        if not self._counts[number]:
            key = self.keys.pop(number)
            del self._numbers[key]
            self._free.append(number)
            self._removed(number, key)

    def _added(self, number: int, key: Key) -> None: ...

    def _removed(self, number: int, key: Key) -> None: ...
