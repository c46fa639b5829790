"""Tells PyInstaller about what the framework loads lazily, which it cannot see for itself."""

from PyInstaller.utils import hooks  # type: ignore[import-untyped]

excludedimports = ["framework.gym", "tkinter"]
hiddenimports = hooks.collect_submodules("framework", lambda name: not name.startswith("framework.gym"), "ignore")
datas = hooks.collect_data_files("framework") + hooks.collect_data_files("font_roboto")
