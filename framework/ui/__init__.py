"""Controls: layout, widgets, themes, focus, and the menus that every game needs."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names

if TYPE_CHECKING:
    from framework.ui.colors.picker import ColorPicker, ColorPickerButton
    from framework.ui.containers.aspect import AspectRatioContainer
    from framework.ui.containers.box import BoxContainer, GridContainer, HBoxContainer, VBoxContainer
    from framework.ui.containers.container import CenterContainer, Container, MarginContainer, PanelContainer
    from framework.ui.containers.flow import FlowContainer, HFlowContainer, VFlowContainer
    from framework.ui.containers.foldable import FoldableContainer, FoldableGroup
    from framework.ui.containers.scroll import ScrollContainer
    from framework.ui.containers.split import HSplitContainer, SplitContainer, VSplitContainer
    from framework.ui.control.control import Control
    from framework.ui.devtools.commands import CommandLineError, Commands
    from framework.ui.devtools.debugger import InputDebugger
    from framework.ui.enums import (
        ActionMode,
        AlignmentMode,
        AspectStretchMode,
        AutowrapMode,
        BuiltInTheme,
        CaretType,
        ColorModeType,
        DraggerVisibility,
        ExpandMode,
        FillMode,
        FocusMode,
        GrowDirection,
        HorizontalAlignment,
        ImageUpdateMask,
        InlineAlignment,
        JustificationFlag,
        LastWrapAlignmentMode,
        LayoutDirection,
        LayoutPreset,
        LineBreakFlag,
        LineWrappingMode,
        ListType,
        MetaUnderline,
        MouseButtonMask,
        MouseFilter,
        OverrunBehavior,
        PickerShapeType,
        RecursiveBehavior,
        ScrollMode,
        SearchFlags,
        Side,
        SizeFlags,
        StretchMode,
        StructuredTextParser,
        TextDirection,
        TextureFillMode,
        TickPosition,
        TitlePosition,
        UnderlineMode,
        VerticalAlignment,
        VisibleCharactersBehavior,
    )
    from framework.ui.lists.enums import (
        CloseButtonDisplayPolicy,
        DropModeFlags,
        IconMode,
        ItemSelectMode,
        TabPosition,
        TreeCellMode,
        TreeSelectMode,
    )
    from framework.ui.lists.item_list import ItemList
    from framework.ui.lists.tree import Tree
    from framework.ui.lists.tree_item import TreeItem
    from framework.ui.menus.bar import MenuBar
    from framework.ui.menus.button import MenuButton
    from framework.ui.rebinding.rebind_list import RebindList
    from framework.ui.rebinding.rebind_menu import RebindMenu
    from framework.ui.rich_text.effects import CharFXTransform, RichTextEffect
    from framework.ui.rich_text.label import RichTextLabel
    from framework.ui.tabs.bar import TabBar
    from framework.ui.tabs.container import TabContainer
    from framework.ui.text_edit.text_edit import TextEdit
    from framework.ui.theme.label_style import LabelSettings
    from framework.ui.theme.palette import Palette
    from framework.ui.theme.stylebox import StyleBox, StyleBoxEmpty, StyleBoxFlat, StyleBoxLine, StyleBoxTexture
    from framework.ui.theme.theme import Theme
    from framework.ui.widgets.base_button import BaseButton, ButtonGroup
    from framework.ui.widgets.button import Button
    from framework.ui.widgets.check_box import CheckBox, CheckButton
    from framework.ui.widgets.decoration import ColorRect, HSeparator, Panel, ReferenceRect, TextureRect, VSeparator
    from framework.ui.widgets.dialogs import AcceptDialog, ConfirmationDialog
    from framework.ui.widgets.label import Label
    from framework.ui.widgets.line_edit import LineEdit
    from framework.ui.widgets.link_button import LinkButton
    from framework.ui.widgets.nine_patch_rect import NinePatchRect
    from framework.ui.widgets.option_button import OptionButton
    from framework.ui.widgets.popup import Popup, PopupPanel
    from framework.ui.widgets.popup_menu import PopupMenu
    from framework.ui.widgets.prompt import ActionPrompt
    from framework.ui.widgets.range import ProgressBar, Range
    from framework.ui.widgets.scroll_bar import HScrollBar, ScrollBar, VScrollBar
    from framework.ui.widgets.shortcut import Shortcut
    from framework.ui.widgets.slider import HSlider, Slider, VSlider
    from framework.ui.widgets.spin_box import SpinBox
    from framework.ui.widgets.texture_button import TextureButton
    from framework.ui.widgets.texture_progress_bar import TextureProgressBar
else:
    __getattr__ = lazy_names(
        __name__,
        *("devtools.commands", "enums", "theme.stylebox", "theme.theme", "widgets.label", "containers.container"),
        *("containers.box", "widgets.decoration", "widgets.base_button", "widgets.button", "widgets.prompt"),
        *(
            "widgets.check_box",
            "widgets.line_edit",
            "widgets.range",
            "widgets.slider",
            "widgets.scroll_bar",
            "containers.scroll",
            "widgets.popup",
        ),
        *("widgets.dialogs", "widgets.option_button", "rebinding.rebind_menu", "devtools.debugger"),
        *("widgets.texture_button", "widgets.nine_patch_rect", "widgets.texture_progress_bar", "widgets.link_button"),
        *("containers.flow", "containers.aspect", "containers.split", "containers.foldable"),
        *("widgets.spin_box", "colors.picker"),
        *("lists.enums", "menus.button", "lists.item_list", "tabs.container", "menus.bar", "lists.tree"),
        *("rich_text.effects", "rich_text.label", "text_edit.text_edit"),
    )

__all__ = [
    "AcceptDialog",
    "ActionMode",
    "ActionPrompt",
    "AlignmentMode",
    "AspectRatioContainer",
    "AspectStretchMode",
    "AutowrapMode",
    "BaseButton",
    "BoxContainer",
    "BuiltInTheme",
    "Button",
    "ButtonGroup",
    "CaretType",
    "CenterContainer",
    "CharFXTransform",
    "CheckBox",
    "CheckButton",
    "CloseButtonDisplayPolicy",
    "ColorModeType",
    "ColorPicker",
    "ColorPickerButton",
    "ColorRect",
    "CommandLineError",
    "Commands",
    "ConfirmationDialog",
    "Container",
    "Control",
    "DraggerVisibility",
    "DropModeFlags",
    "ExpandMode",
    "FillMode",
    "FlowContainer",
    "FocusMode",
    "FoldableContainer",
    "FoldableGroup",
    "GridContainer",
    "GrowDirection",
    "HBoxContainer",
    "HFlowContainer",
    "HScrollBar",
    "HSeparator",
    "HSlider",
    "HSplitContainer",
    "HorizontalAlignment",
    "IconMode",
    "ImageUpdateMask",
    "InlineAlignment",
    "InputDebugger",
    "ItemList",
    "ItemSelectMode",
    "JustificationFlag",
    "Label",
    "LabelSettings",
    "LastWrapAlignmentMode",
    "LayoutDirection",
    "LayoutPreset",
    "LineBreakFlag",
    "LineEdit",
    "LineWrappingMode",
    "LinkButton",
    "ListType",
    "MarginContainer",
    "MenuBar",
    "MenuButton",
    "MetaUnderline",
    "MouseButtonMask",
    "MouseFilter",
    "NinePatchRect",
    "OptionButton",
    "OverrunBehavior",
    "Palette",
    "Panel",
    "PanelContainer",
    "PickerShapeType",
    "Popup",
    "PopupMenu",
    "PopupPanel",
    "ProgressBar",
    "Range",
    "RebindList",
    "RebindMenu",
    "RecursiveBehavior",
    "ReferenceRect",
    "RichTextEffect",
    "RichTextLabel",
    "ScrollBar",
    "ScrollContainer",
    "ScrollMode",
    "SearchFlags",
    "Shortcut",
    "Side",
    "SizeFlags",
    "Slider",
    "SpinBox",
    "SplitContainer",
    "StretchMode",
    "StructuredTextParser",
    "StyleBox",
    "StyleBoxEmpty",
    "StyleBoxFlat",
    "StyleBoxLine",
    "StyleBoxTexture",
    "TabBar",
    "TabContainer",
    "TabPosition",
    "TextDirection",
    "TextEdit",
    "TextureButton",
    "TextureFillMode",
    "TextureProgressBar",
    "TextureRect",
    "Theme",
    "TickPosition",
    "TitlePosition",
    "Tree",
    "TreeCellMode",
    "TreeItem",
    "TreeSelectMode",
    "UnderlineMode",
    "VBoxContainer",
    "VFlowContainer",
    "VScrollBar",
    "VSeparator",
    "VSlider",
    "VSplitContainer",
    "VerticalAlignment",
    "VisibleCharactersBehavior",
]
