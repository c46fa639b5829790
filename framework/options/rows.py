"""The Controls that show one option each."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from framework.options.options import Options
from framework.ui.containers.box import HBoxContainer
from framework.ui.enums import HorizontalAlignment, SizeFlags
from framework.ui.widgets.check_box import CheckButton
from framework.ui.widgets.label import Label
from framework.ui.widgets.option_button import OptionButton
from framework.ui.widgets.slider import HSlider
from framework.ui.words import verbatim


class Switch(CheckButton):
    def __init__(self, options: Options, option: str) -> None:
        super().__init__(size_flags_horizontal=SizeFlags.SHRINK_BEGIN)
        self._fw_options, self._fw_option = options, option
        self.toggled.connect(self._fw_set_option)

    def _fw_show_option(self) -> None:
        self.set_pressed_no_signal(bool(self._fw_options.get_value(self._fw_option)))

    def _fw_set_option(self, is_on: bool) -> None:
        self._fw_options.set_value(self._fw_option, is_on)


class Chooser(OptionButton):
    def __init__(self, options: Options, option: str) -> None:
        super().__init__()
        self._fw_options, self._fw_option = options, option
        self._fw_choices: Mapping[Any, str] = {}
        self.item_selected.connect(self._fw_set_option)

    def _fw_show_option(self) -> None:
        if self.items != (texts := list(self._fw_choices.values())):
            self.items = texts
        value = self._fw_options.get_value(self._fw_option)
        self.selected = next((index for index, each in enumerate(self._fw_choices) if each == value), -1)

    def _fw_set_option(self, index: int) -> None:
        self._fw_options.set_value(self._fw_option, list(self._fw_choices)[index])


class Level(HSlider):
    """From 0 to 1, or to a default above that. A drag is heard at once, and saved when it ends."""

    def __init__(self, options: Options, option: str) -> None:
        super().__init__(max_value=1, step=0.05, size_flags_horizontal=SizeFlags.EXPAND_FILL)
        self.size_flags_vertical = SizeFlags.SHRINK_CENTER
        self._fw_options, self._fw_option = options, option
        self._fw_percent = verbatim(Label(horizontal_alignment=HorizontalAlignment.RIGHT, custom_minimum_size=(48, 0)))
        self.value_changed.connect(self._fw_set_option)
        self.drag_ended.connect(self._fw_save_option)

    def _fw_beside_its_value(self) -> HBoxContainer:
        box = HBoxContainer()
        box.add_child(self)
        box.add_child(self._fw_percent)
        return box

    def _fw_show_option(self) -> None:
        value = self._fw_options.get_value(self._fw_option)
        value = value if isinstance(value, int | float) else 0.0
        self.max_value = max(1, value, self._fw_options._defaults.get(self._fw_option, 0))
        self.set_value_no_signal(value)
        self._fw_percent.text = f"{value:.0%}"

    def _fw_set_option(self, value: float) -> None:
        self._fw_options._choose(self._fw_option, round(value, 6))
        if self._fw_dragged is None:
            self._fw_options._save()

    def _fw_save_option(self, _: bool) -> None:
        self._fw_options._save()
