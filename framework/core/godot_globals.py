"""What to write in place of those of Godot's global names that Python, or a tree, already has a way to say."""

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
