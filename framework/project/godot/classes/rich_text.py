"""RichTextLabel and TextEdit."""

from __future__ import annotations

from framework.core.assets import ProjectFiles
from framework.project.godot.properties import Properties
from framework.project.scenes import load_resource
from framework.ui.enums import FocusMode, VisibleCharactersBehavior


def adapt_label(given: Properties) -> None:
    given.default("allow_unclosed_tags", True)
    given.default("focus_mode", FocusMode.ALL if given.peek("selection_enabled") else FocusMode.NONE)
    given.default("visible_characters_behavior", VisibleCharactersBehavior.CHARS_BEFORE_SHAPING)
    files = ProjectFiles()
    files.folder, files.load_resource = given.file.loader.folder, load_resource
    given.default("_fw_project_files", files)
    given.drop("threaded", "progress_bar_delay")  # it is always laid out at once
    given.rename("fit_content_height", "fit_content")
    if "visible_characters" in given:  # Godot saves both, and the ratio is rounded
        given.drop("visible_ratio")


def adapt_text_edit(given: Properties) -> None:
    given.default("tab_input_mode", True)
    given.default("caret_blink", False)
    given.default("caret_blink_interval", 0.65)
    for name in ("caret_multiple", "scroll_smooth"):
        if given.peek(name) is False:
            given.drop(name)
