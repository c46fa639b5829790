"""`@rpc`, which marks the methods that other peers may call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Self, overload

from framework.core.errors import UnknownNameError, unknown
from framework.scene.coroutines import started

if TYPE_CHECKING:
    from framework.scene.node import Node

P = ParamSpec("P")

# The first of each kind is its default.
_OPTIONS = (
    ("authority", "any_peer", "server"),
    ("call_remote", "call_local"),
    ("reliable", "unreliable", "unreliable_ordered"),
)


class RemoteMethod(Generic[P]):
    """A method marked `@rpc`, with its options."""

    def __init__(self, function: Callable[Concatenate[Any, P], object], options: list[str]) -> None:
        self.function = self.__wrapped__ = function
        self.name = function.__name__
        self.__doc__ = function.__doc__
        self.callers, sync, self.transfer_mode = options
        self.is_call_local = sync == "call_local"

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, node: None, owner: type) -> Self: ...
    @overload
    def __get__(self, node: Node, owner: type) -> BoundRemoteMethod[P]: ...
    def __get__(self, node: Node | None, owner: type) -> Self | BoundRemoteMethod[P]:
        return self if node is None else BoundRemoteMethod(self, node)


class BoundRemoteMethod(Generic[P]):
    """One node's `@rpc` method. Calling it runs it here alone."""

    def __init__(self, method: RemoteMethod[P], node: Node) -> None:
        self.method, self.__self__ = method, node

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Any:
        return started(self.__self__, self.method.function(self.__self__, *arguments, **keywords))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BoundRemoteMethod) and self.method is other.method and self.__self__ is other.__self__

    def __hash__(self) -> int:
        return hash((self.method, self.__self__))

    def rpc(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        """Calls it on every other peer."""
        self.rpc_id(0, *arguments, **keywords)

    def rpc_id(self, peer_id: int, /, *arguments: P.args, **keywords: P.kwargs) -> None:
        """Calls it on one peer."""
        if keywords:
            raise TypeError(f"a remote call takes its arguments by position, not as {', '.join(keywords)}=")
        self.__self__.rpc_id(peer_id, self.method.name, *arguments)


@overload
def rpc(function: Callable[Concatenate[Any, P], object], /) -> RemoteMethod[P]: ...
@overload
def rpc(*options: str | int) -> Callable[[Callable[Concatenate[Any, P], object]], RemoteMethod[P]]: ...
def rpc(*options: Any) -> Any:
    """Lets other peers call a node's method. Give up to one option of each kind, in any order.

    Who may call: `"authority"` (the node's; the default), `"any_peer"` or `"server"`. Whether the caller runs it too:
    `"call_remote"` (no; the default) or `"call_local"`. How it travels: `"reliable"` (the default), `"unreliable"` or
    `"unreliable_ordered"`. Arguments from another peer must fit the method's annotations.
    """
    if len(options) == 1 and callable(options[0]):
        return rpc()(options[0])
    valid = [option for kind in _OPTIONS for option in kind]
    for option in options:
        if option not in valid and type(option) is not int:  # Godot's channel number: we have one channel
            raise UnknownNameError(unknown("rpc option", option, valid))
    chosen = [[option for option in kind if option in options] or [kind[0]] for kind in _OPTIONS]
    for rivals in chosen:
        if len(rivals) > 1:
            raise ValueError(f"@rpc takes only one of {' and '.join(rivals)}")
    return lambda function: RemoteMethod(function, [option for (option,) in chosen])


def find_remote_method(node: Node, name: str) -> RemoteMethod[...]:
    """Looks in the class alone, so that a name from a peer runs no property."""
    kind = type(node)
    method = getattr(kind, name, None)
    if isinstance(method, RemoteMethod):
        return method
    if callable(method):
        raise UnknownNameError(f"{kind.__name__}.{name} is not marked @rpc")
    marked = (each for base in kind.__mro__ for each, value in vars(base).items() if isinstance(value, RemoteMethod))
    raise UnknownNameError(unknown(f"{kind.__name__} @rpc method", name, marked))
