"""Chooses the form that the kernel runs in: compiled if that was built from these very sources, else interpreted."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from zlib import crc32

FOLDER = os.path.join(os.path.dirname(__file__), "_compiled")
SUFFIX = EXTENSION_SUFFIXES[0]
MANIFEST = f"manifest{SUFFIX}.txt"


def stamp_of(source: str) -> str:
    with open(source, "rb") as file:
        return str(crc32(file.read()))


class _CompiledModules(frozenset[str]):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self:
            return None
        path = os.path.join(FOLDER, name + SUFFIX)
        spec = ModuleSpec(name, ExtensionFileLoader(name, path), origin=path)
        spec.has_location = True
        return spec


def _is_current(module: str, stamp: str) -> bool:
    source = os.path.join(os.path.dirname(__file__), *module.split(".")[1:]) + ".py"
    return hasattr(sys, "frozen") or (os.path.isfile(source) and stamp_of(source) == stamp)


def _load() -> str:
    """It is all of the modules or none, since they call into each other. Returns why not, if it is none."""
    if os.environ.get("FRAMEWORK_INTERPRETED"):
        return "FRAMEWORK_INTERPRETED is set"
    if not os.path.isfile(manifest := os.path.join(FOLDER, MANIFEST)):
        return "it was not compiled during the install, which needs a C compiler and Python's headers"
    with open(manifest, encoding="utf-8") as file:
        stamps = dict(line.split() for line in file)
    if not all(map(_is_current, stamps, stamps.values())):
        return "its source has changed since it was compiled, so install it again"
    sys.meta_path.insert(0, _CompiledModules(stamps))
    return ""


why_interpreted = _load()
"""Empty when the kernel is compiled."""
