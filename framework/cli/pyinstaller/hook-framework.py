"""Tells PyInstaller about what the framework loads lazily, which it cannot see for itself."""

from PyInstaller.utils import hooks  # type: ignore[import-untyped]

from framework import kernel

excludedimports = ["framework.gym", "tkinter", "watchfiles"]
hiddenimports = hooks.collect_submodules("framework", lambda name: not name.startswith("framework.gym"), "ignore")
datas = hooks.collect_data_files("framework", excludes=["_compiled"])
datas += hooks.collect_data_files("font_roboto") + hooks.collect_data_files("fontpkg_open_sans")
if not kernel.why_interpreted:  # a frozen game has no sources to check the compiled modules against
    datas.append((kernel.FOLDER, "framework/_compiled"))
