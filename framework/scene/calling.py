"""The loop over a game's hooks. It is left out of the kernel, since Python calls Python faster than C does."""

from collections.abc import Callable, Iterable


def call_each(hooks: Iterable[Callable[[float], object]], delta: float) -> None:
    for hook in hooks:
        hook(delta)
