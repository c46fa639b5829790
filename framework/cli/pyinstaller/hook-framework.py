"""Tells PyInstaller about what the framework loads lazily, which it cannot see for itself."""

from importlib.util import find_spec

from PyInstaller.utils import hooks  # type: ignore[import-untyped]

excludedimports = ["framework.gym", "tkinter"]
hiddenimports = hooks.collect_submodules("framework", lambda name: not name.startswith("framework.gym"), "ignore")
datas = hooks.collect_data_files("framework") + hooks.collect_data_files("font_roboto")
binaries = hooks.collect_dynamic_libs("xr", search_patterns=["*.dll", "*.dylib", "*.so*"]) if find_spec("xr") else []
