"""Controls: layout, widgets, themes, focus, and the menus that every game needs."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names

if TYPE_CHECKING:
    from framework.ui.base_button import BaseButton, ButtonGroup
    from framework.ui.box import BoxContainer, GridContainer, HBoxContainer, VBoxContainer
    from framework.ui.button import Button, CheckBox, CheckButton
    from framework.ui.commands import CommandLineError, Commands
    from framework.ui.container import CenterContainer, Container, MarginContainer, PanelContainer
    from framework.ui.control import Control
    from framework.ui.debugger import InputDebugger
    from framework.ui.decoration import ColorRect, HSeparator, Panel, TextureRect, VSeparator
    from framework.ui.dialogs import AcceptDialog, ConfirmationDialog
    from framework.ui.enums import (
        ActionMode,
        AlignmentMode,
        AutowrapMode,
        ExpandMode,
        FillMode,
        FocusMode,
        GrowDirection,
        HorizontalAlignment,
        LayoutPreset,
        MouseFilter,
        ScrollMode,
        Side,
        SizeFlags,
        StretchMode,
        VerticalAlignment,
    )
    from framework.ui.label import Label
    from framework.ui.label_style import LabelSettings
    from framework.ui.line_edit import LineEdit
    from framework.ui.option_button import OptionButton, PopupMenu
    from framework.ui.palette import Palette
    from framework.ui.popup import Popup
    from framework.ui.prompt import ActionPrompt
    from framework.ui.range import ProgressBar, Range
    from framework.ui.rebind_list import RebindList
    from framework.ui.rebind_menu import RebindMenu
    from framework.ui.scroll import ScrollContainer
    from framework.ui.shortcut import Shortcut
    from framework.ui.slider import HSlider, Slider, VSlider
    from framework.ui.stylebox import StyleBox, StyleBoxEmpty, StyleBoxFlat, StyleBoxTexture
    from framework.ui.theme import Theme
else:
    __getattr__ = lazy_names(
        __name__,
        *("commands", "enums", "stylebox", "theme", "label", "container", "box", "decoration", "base_button", "button"),
        *("prompt", "line_edit", "range", "slider", "scroll", "popup", "dialogs", "option_button"),
        *("rebind_menu", "debugger"),
    )

__all__ = [
    "AcceptDialog",
    "ActionMode",
    "ActionPrompt",
    "AlignmentMode",
    "AutowrapMode",
    "BaseButton",
    "BoxContainer",
    "Button",
    "ButtonGroup",
    "CenterContainer",
    "CheckBox",
    "CheckButton",
    "ColorRect",
    "CommandLineError",
    "Commands",
    "ConfirmationDialog",
    "Container",
    "Control",
    "ExpandMode",
    "FillMode",
    "FocusMode",
    "GridContainer",
    "GrowDirection",
    "HBoxContainer",
    "HSeparator",
    "HSlider",
    "HorizontalAlignment",
    "InputDebugger",
    "Label",
    "LabelSettings",
    "LayoutPreset",
    "LineEdit",
    "MarginContainer",
    "MouseFilter",
    "OptionButton",
    "Palette",
    "Panel",
    "PanelContainer",
    "Popup",
    "PopupMenu",
    "ProgressBar",
    "Range",
    "RebindList",
    "RebindMenu",
    "ScrollContainer",
    "ScrollMode",
    "Shortcut",
    "Side",
    "SizeFlags",
    "Slider",
    "StretchMode",
    "StyleBox",
    "StyleBoxEmpty",
    "StyleBoxFlat",
    "StyleBoxTexture",
    "TextureRect",
    "Theme",
    "VBoxContainer",
    "VSeparator",
    "VSlider",
    "VerticalAlignment",
]
