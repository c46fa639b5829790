"""Tells PyInstaller about what the framework loads lazily, which it cannot see for itself."""

from PyInstaller.utils import hooks  # type: ignore[import-untyped]

from framework import kernel

excludedimports = ["framework.gym", "tkinter", "watchfiles"]
hiddenimports = hooks.collect_submodules("framework", lambda name: not name.startswith("framework.gym"), "ignore")
datas = hooks.collect_data_files("framework", excludes=["_compiled"])
for font in ("open_sans", "noto_sans_arabic", "noto_sans_devanagari", "noto_sans_thai"):
    datas += hooks.collect_data_files(f"fontpkg_{font}")
datas += hooks.collect_data_files("font_roboto")
if not kernel.why_interpreted:  # a frozen game has no sources to check the compiled modules against
    datas.append((kernel.FOLDER, "framework/_compiled"))
