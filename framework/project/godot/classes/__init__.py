"""What Godot saves in another way than our classes take it. A module here is loaded when a file first needs it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from framework.core import Resource
from framework.core.subclassing import is_engine_class
from framework.input import InputEvent
from framework.scene import Node
from framework.scene.source import Source

if TYPE_CHECKING:
    from framework.project.godot.properties import Properties

ADAPTERS: dict[str, str] = {
    "AnimatedSprite2D": "sprite_frames.adapt_animated_sprite",
    "Animation": "animations.adapt_animation",
    "AnimationLibrary": "animations.adapt_library",
    "AnimationMixer": "animations.adapt_mixer",
    "AnimationPlayer": "animations.adapt_player",
    "TileMapLayer": "tiles.adapt_layer",
}
"""By a class of ours: a function that is given the `Properties` of each such node or resource, subclasses' first."""

MAKERS = {
    "Curve2D": "curves.make_curve_2d",
    "SpriteFrames": "sprite_frames.make_sprite_frames",
    "TileSet": "tiles.make_tile_set",
    "TileSetAtlasSource": "tiles.make_atlas_source",
}
"""By a resource class of Godot's: a function that makes ours from its `Properties`. What it leaves is set by name."""


def node_class(name: str, source: Source) -> type[Node]:
    return _engine_class(name, Node, source)


def maker_of(name: str, source: Source) -> Callable[..., Any]:
    """A function from `MAKERS`, or else our class of that name."""
    return _function(MAKERS[name]) if name in MAKERS else _engine_class(name, Resource | InputEvent, source)


def adapt(given: Properties, kind: type) -> None:
    for adapter in _adapters_of(kind):
        adapter(given)


@lru_cache(maxsize=512)
def _adapters_of(kind: type) -> list[Callable[[Properties], None]]:
    names = (base.__name__ for base in kind.__mro__ if is_engine_class(base))
    return [_function(ADAPTERS[name]) for name in names if name in ADAPTERS]


def _function(path: str) -> Callable[..., Any]:
    module, _, name = path.partition(".")
    function: Callable[..., Any] = getattr(import_module(f"{__name__}.{module}"), name)
    return function


def _engine_class(name: str, base: Any, source: Source) -> type[Any]:
    kind = getattr(import_module("framework"), name, None) if name[:1].isupper() else None
    if not (isinstance(kind, type) and issubclass(kind, base)):
        source.fail(f'the {"node" if base is Node else "resource"} class "{name}" is not supported')
    return kind
