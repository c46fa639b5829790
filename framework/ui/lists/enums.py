"""The constants of lists, trees and tabs, with Godot's names."""

from enum import IntEnum, IntFlag


class ItemSelectMode(IntEnum):
    """How many of an ItemList's items can be selected. MULTI adds with Ctrl or Shift, and TOGGLE with any click."""

    SINGLE = 0
    MULTI = 1
    TOGGLE = 2


class IconMode(IntEnum):
    """Whether an ItemList's icons are above their text or before it."""

    TOP = 0
    LEFT = 1


class TreeSelectMode(IntEnum):
    """What can be selected in a Tree: one cell, one whole row, or any number of cells."""

    SINGLE = 0
    ROW = 1
    MULTI = 2


class TreeCellMode(IntEnum):
    """What a Tree's cell shows. RANGE is a number or, if the cell has text, one of the choices that commas divide."""

    STRING = 0
    CHECK = 1
    RANGE = 2
    ICON = 3
    CUSTOM = 4


class DropModeFlags(IntFlag):
    """Where in a Tree something that is dragged may be dropped."""

    DISABLED = 0
    ON_ITEM = 1
    INBETWEEN = 2


class TabPosition(IntEnum):
    """Which side of a TabContainer its tabs are on."""

    TOP = 0
    BOTTOM = 1


class CloseButtonDisplayPolicy(IntEnum):
    """Which of a TabBar's tabs have a button to close them."""

    SHOW_NEVER = 0
    SHOW_ACTIVE_ONLY = 1
    SHOW_ALWAYS = 2
