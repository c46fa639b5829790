"""The constants of Controls, with Godot's names."""

from enum import IntEnum, IntFlag

from framework.text.enums import AutowrapMode as AutowrapMode
from framework.text.enums import JustificationFlag as JustificationFlag
from framework.text.enums import LineBreakFlag as LineBreakFlag
from framework.text.enums import OverrunBehavior as OverrunBehavior
from framework.text.enums import StructuredTextParser as StructuredTextParser
from framework.text.enums import TextDirection as TextDirection


class MouseFilter(IntEnum):
    """STOP takes mouse events, PASS sees them and hands them on, and IGNORE is not there for the mouse."""

    STOP = 0
    PASS = 1
    IGNORE = 2


class FocusMode(IntEnum):
    """CLICK takes focus from the mouse and `grab_focus`; ALL also from Tab, arrows and gamepads."""

    NONE = 0
    CLICK = 1
    ALL = 2


class SizeFlags(IntFlag):
    """EXPAND asks a container for spare room. The others say how to sit in the room that it gives."""

    SHRINK_BEGIN = 0
    FILL = 1
    EXPAND = 2
    EXPAND_FILL = 3
    SHRINK_CENTER = 4
    SHRINK_END = 8


class AlignmentMode(IntEnum):
    """Where a box container puts its children when none of them expands."""

    BEGIN = 0
    CENTER = 1
    END = 2


class HorizontalAlignment(IntEnum):
    """Where text sits across. FILL widens the spaces of a Label's lines, and is LEFT elsewhere."""

    LEFT = 0
    CENTER = 1
    RIGHT = 2
    FILL = 3


class VerticalAlignment(IntEnum):
    """Where text sits from top to bottom. FILL spreads a Label's lines out."""

    TOP = 0
    CENTER = 1
    BOTTOM = 2
    FILL = 3


class Side(IntEnum):
    """An edge of a rectangle."""

    LEFT = 0
    TOP = 1
    RIGHT = 2
    BOTTOM = 3


class GrowDirection(IntEnum):
    """Which edge gives way when a Control needs more room than its offsets allow."""

    BEGIN = 0
    END = 1
    BOTH = 2


class LayoutPreset(IntEnum):
    """The usual sets of anchors."""

    TOP_LEFT = 0
    TOP_RIGHT = 1
    BOTTOM_LEFT = 2
    BOTTOM_RIGHT = 3
    CENTER_LEFT = 4
    CENTER_TOP = 5
    CENTER_RIGHT = 6
    CENTER_BOTTOM = 7
    CENTER = 8
    LEFT_WIDE = 9
    TOP_WIDE = 10
    RIGHT_WIDE = 11
    BOTTOM_WIDE = 12
    VCENTER_WIDE = 13
    HCENTER_WIDE = 14
    FULL_RECT = 15


class RecursiveBehavior(IntEnum):
    """Whether the mouse, or the focus, works on a Control and those below it. INHERITED follows its parent."""

    INHERITED = 0
    DISABLED = 1
    ENABLED = 2


class LayoutDirection(IntEnum):
    """Which side a Control's layout begins on. INHERITED is that of the Control above it, or else of the language."""

    INHERITED = 0
    APPLICATION_LOCALE = LOCALE = 1
    LTR = 2
    RTL = 3
    SYSTEM_LOCALE = 4


class VisibleCharactersBehavior(IntEnum):
    """Whether a Label leaves its hidden characters out before it is laid out, or only when it is drawn."""

    CHARS_BEFORE_SHAPING = 0
    CHARS_AFTER_SHAPING = 1
    GLYPHS_AUTO = 2
    GLYPHS_LTR = 3
    GLYPHS_RTL = 4


class BuiltInTheme(IntEnum):
    """The look that a Control has behind all its themes. INHERIT is that of its parent, or of the scene above it."""

    INHERIT = 0
    FRAMEWORK = 1
    GODOT = 2


class ScrollMode(IntEnum):
    """Whether a ScrollContainer scrolls one way, and when it shows the bar. RESERVE is AUTO with its room kept."""

    DISABLED = 0
    AUTO = 1
    SHOW_ALWAYS = 2
    SHOW_NEVER = 3
    RESERVE = 4


class StretchMode(IntEnum):
    """How a TextureRect fits its texture into its rectangle."""

    SCALE = 0
    TILE = 1
    KEEP = 2
    KEEP_CENTERED = 3
    KEEP_ASPECT = 4
    KEEP_ASPECT_CENTERED = 5
    KEEP_ASPECT_COVERED = 6


class ExpandMode(IntEnum):
    """Whether a TextureRect is at least as large as its texture. The FIT modes take one side from the other."""

    KEEP_SIZE = 0
    IGNORE_SIZE = 1
    FIT_WIDTH = 2
    FIT_WIDTH_PROPORTIONAL = 3
    FIT_HEIGHT = 4
    FIT_HEIGHT_PROPORTIONAL = 5


class FillMode(IntEnum):
    """Which way a ProgressBar fills. It begins on the side that the layout does."""

    BEGIN_TO_END = 0
    END_TO_BEGIN = 1
    TOP_TO_BOTTOM = 2
    BOTTOM_TO_TOP = 3


class TickPosition(IntEnum):
    """Which side of a slider's track its ticks are on."""

    BOTTOM_RIGHT = 0
    TOP_LEFT = 1
    BOTH = 2
    CENTER = 3


class MouseButtonMask(IntFlag):
    """A set of mouse buttons."""

    LEFT = 1
    RIGHT = 2
    MIDDLE = 4
    MB_XBUTTON1 = 128
    MB_XBUTTON2 = 256


class ActionMode(IntEnum):
    """Whether a button acts on the way down or on the way up."""

    BUTTON_PRESS = 0
    BUTTON_RELEASE = 1


class AspectStretchMode(IntEnum):
    """Which side of an AspectRatioContainer its children match. FIT keeps them inside it, and COVER fills it."""

    WIDTH_CONTROLS_HEIGHT = 0
    HEIGHT_CONTROLS_WIDTH = 1
    FIT = 2
    COVER = 3


class LastWrapAlignmentMode(IntEnum):
    """Where the last line of a flow container goes. INHERIT aligns it like the others."""

    INHERIT = 0
    BEGIN = 1
    CENTER = 2
    END = 3


class DraggerVisibility(IntEnum):
    """Whether a split container's bars show a grabber. With HIDDEN_COLLAPSED they take no room either."""

    VISIBLE = 0
    HIDDEN = 1
    HIDDEN_COLLAPSED = 2


class TitlePosition(IntEnum):
    """Where a FoldableContainer has its title."""

    TOP = 0
    BOTTOM = 1


class UnderlineMode(IntEnum):
    """When a LinkButton is underlined."""

    ALWAYS = 0
    ON_HOVER = 1
    NEVER = 2


class TextureFillMode(IntEnum):
    """Which way a TextureProgressBar fills. The BILINEAR modes grow from the middle."""

    LEFT_TO_RIGHT = 0
    RIGHT_TO_LEFT = 1
    TOP_TO_BOTTOM = 2
    BOTTOM_TO_TOP = 3
    CLOCKWISE = 4
    COUNTER_CLOCKWISE = 5
    BILINEAR_LEFT_AND_RIGHT = 6
    BILINEAR_TOP_AND_BOTTOM = 7
    CLOCKWISE_AND_COUNTER_CLOCKWISE = 8


class ColorModeType(IntEnum):
    """The channels that a ColorPicker's sliders set. LINEAR is red, green and blue as amounts of light."""

    RGB = 0
    HSV = 1
    LINEAR = RAW = 2


class PickerShapeType(IntEnum):
    """The shape that a ColorPicker shows its colours in."""

    HSV_RECTANGLE = 0
    HSV_WHEEL = 1
    VHS_CIRCLE = 2
    NONE = 4


class InlineAlignment(IntEnum):
    """How a picture or a table stands in a line. The first point is its own, and the second that of the text."""

    TOP = 0
    CENTER_TO_TOP = 1
    BOTTOM_TO_TOP = 2
    BASELINE_TO_TOP = 3
    TOP_TO_CENTER = 4
    CENTER = 5
    BOTTOM_TO_CENTER = 6
    BASELINE_TO_CENTER = 7
    TOP_TO_BASELINE = 8
    CENTER_TO_BASELINE = 9
    BOTTOM_TO_BASELINE = 10
    BASELINE = 11
    TOP_TO_BOTTOM = 12
    CENTER_TO_BOTTOM = 13
    BOTTOM = 14
    BASELINE_TO_BOTTOM = 15


class ImageUpdateMask(IntFlag):
    """What `RichTextLabel.update_image` changes."""

    TEXTURE = 1
    SIZE = 2
    COLOR = 4
    ALIGNMENT = 8
    REGION = 16
    PAD = 32
    TOOLTIP = 64
    WIDTH_IN_PERCENT = 128


class ListType(IntEnum):
    """What marks the items of a list in a RichTextLabel."""

    NUMBERS = 0
    LETTERS = 1
    ROMAN = 2
    DOTS = 3


class MetaUnderline(IntEnum):
    """When a link is underlined."""

    NEVER = 0
    ALWAYS = 1
    ON_HOVER = 2


class LineWrappingMode(IntEnum):
    """Whether a TextEdit wraps lines at its edge."""

    NONE = 0
    BOUNDARY = 1


class CaretType(IntEnum):
    """The shape of a TextEdit's caret."""

    LINE = 0
    BLOCK = 1


class SearchFlags(IntFlag):
    """How `TextEdit.search` looks."""

    MATCH_CASE = 1
    WHOLE_WORDS = 2
    BACKWARDS = 4
