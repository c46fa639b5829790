"""What to write in place of Godot's global functions and singletons."""

from collections.abc import Callable
from functools import wraps
from typing import Any

_RANDOM = "`self.get_tree().random.{}`, which recordings can replay,"
_IN_MATH = ("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sqrt", "floor", "ceil", "exp", "log", "fmod")

WRITTEN_AS = {
    "randf": _RANDOM.format("random()"),
    "randi": _RANDOM.format("getrandbits(32)"),
    "randf_range": _RANDOM.format("uniform(low, high)"),
    "randi_range": _RANDOM.format("randint(low, high)"),
    "randfn": _RANDOM.format("gauss(mean, deviation)"),
    "randomize": "as nothing, since every tree starts with a fresh seed",
    "seed": "`self.get_tree().seed = number`",
    "deg_to_rad": "`math.radians`",
    "rad_to_deg": "`math.degrees`",
    "is_equal_approx": "`math.isclose`",
    "load": "`load_scene(path)`, `Texture2D(path)` or `AudioStream(path)`",
    "preload": "`load_scene(path)`, `Texture2D(path)` or `AudioStream(path)`",
    "Engine": "`self.get_tree()`, as in `tree.time_scale` and `tree.frames`,",
    "Time": "`self.get_tree().time`",
    "RefCounted": "as a plain Python class",
    "Callable": "as a function, or a `functools.partial` of one,",
    **{name: f"`math.{name.lower()}`" for name in (*_IN_MATH, "PI", "TAU", "INF", "NAN")},
    **{f"{name}{kind}": f"`{name}`" for name in ("abs", "min", "max", "round", "clamp", "lerp") for kind in "fi"},
}


_INSTANCES = {"Input": "self.input", "InputMap": "self.get_tree().input_map"}


class NoSingleton(type):
    """For a class that Godot has one of: `Input.is_action_pressed("jump")` says where this tree's is."""

    def __getattribute__(cls, name: str) -> Any:
        member = super().__getattribute__(name)
        if name.startswith("_") or not callable(member) or hasattr(member, "__self__"):
            return member
        method: Callable[..., object] = member

        @wraps(method)
        def checked(*arguments: object, **named: object) -> object:
            if not (arguments and isinstance(arguments[0], cls)):
                kind = next(each for each in cls.__mro__ if each.__name__ in _INSTANCES).__name__
                raise TypeError(f"each tree has its own {kind}: in a node, write {_INSTANCES[kind]}.{name}(...)")
            return method(*arguments, **named)

        return checked
