"""Conditions that decide when an interactor works. Any function that returns true or false is one."""

from __future__ import annotations

from collections.abc import Callable

Condition = Callable[[], object]


class ConditionGroup:
    """Several conditions as one, which can itself be a term of another. Call it for its answer."""

    def __init__(self, *terms: Condition) -> None:
        self._terms: list[Condition] = []
        for term in terms:
            self.add(term)

    def __call__(self) -> bool:
        raise NotImplementedError("use AllOf, AnyOf or NoneOf")

    def __bool__(self) -> bool:
        return self()

    @property
    def terms(self) -> tuple[Condition, ...]:
        """Its conditions, in the order that they are asked."""
        return tuple(self._terms)

    def add(self, term: Condition) -> None:
        """Adds a condition."""
        if not callable(term):
            raise TypeError(f"a condition is a function, such as grabber.is_holding without the (), and not {term!r}")
        if isinstance(term, ConditionGroup) and term._reaches(self):
            raise ValueError("a group of conditions cannot contain itself")
        self._terms.append(term)

    def remove(self, term: Condition) -> None:
        """Removes a condition, if it is there."""
        if term in self._terms:
            self._terms.remove(term)

    def _reaches(self, group: ConditionGroup) -> bool:
        return self is group or any(isinstance(term, ConditionGroup) and term._reaches(group) for term in self._terms)


class AllOf(ConditionGroup):
    """True while every term is, and so when it has none."""

    def __call__(self) -> bool:
        return all(term() for term in self._terms)


class AnyOf(ConditionGroup):
    """True while at least one term is."""

    def __call__(self) -> bool:
        return any(term() for term in self._terms)


class NoneOf(ConditionGroup):
    """True while no term is."""

    def __call__(self) -> bool:
        return not any(term() for term in self._terms)


def copy_of(term: Condition, copied: Callable[[Condition], Condition]) -> Condition:
    """For a duplicate of a branch, whose conditions ask its own nodes."""
    if isinstance(term, AllOf | AnyOf | NoneOf):
        return type(term)(*(copy_of(each, copied) for each in term.terms))
    return copied(term)
