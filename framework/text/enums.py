"""The constants of text, with Godot's names."""

from enum import IntEnum, IntFlag


class TextDirection(IntEnum):
    """Which way a paragraph runs. AUTO goes by its first letter, and INHERITED by the Control's layout."""

    AUTO = 0
    LTR = 1
    RTL = 2
    INHERITED = 3


class StructuredTextParser(IntEnum):
    """What kind of text it is, so that the parts of a path, an address or a list stay in order in any script."""

    DEFAULT = 0
    URI = 1
    FILE = 2
    EMAIL = 3
    LIST = 4
    GDSCRIPT = 5
    CUSTOM = 6


class AutowrapMode(IntEnum):
    """ARBITRARY breaks anywhere and WORD between words. WORD_SMART also breaks a word that fits no line."""

    OFF = 0
    ARBITRARY = 1
    WORD = 2
    WORD_SMART = 3


class OverrunBehavior(IntEnum):
    """How a line that is too long is cut: at a letter or a word, and with or without an ellipsis."""

    NO_TRIMMING = 0
    TRIM_CHAR = 1
    TRIM_WORD = 2
    TRIM_ELLIPSIS = 3
    TRIM_WORD_ELLIPSIS = 4
    TRIM_ELLIPSIS_FORCE = 5
    TRIM_WORD_ELLIPSIS_FORCE = 6


class LineBreakFlag(IntFlag):
    """Where lines may break, and whether the spaces there are dropped. A line break in the text always counts."""

    NONE = 0
    MANDATORY = 1
    WORD_BOUND = 2
    GRAPHEME_BOUND = 4
    ADAPTIVE = 8
    TRIM_EDGE_SPACES = 16
    TRIM_INDENT = 32
    TRIM_START_EDGE_SPACES = 64
    TRIM_END_EDGE_SPACES = 128


class JustificationFlag(IntFlag):
    """How lines are filled, by lengthening Arabic's joins or widening spaces, and which are left alone."""

    NONE = 0
    KASHIDA = 1
    WORD_BOUND = 2
    TRIM_EDGE_SPACES = 4
    AFTER_LAST_TAB = 8
    CONSTRAIN_ELLIPSIS = 16
    SKIP_LAST_LINE = 32
    SKIP_LAST_LINE_WITH_VISIBLE_CHARS = 64
    DO_NOT_SKIP_SINGLE_LINE = 128


DEFAULT_FONT_SIZE = 16
WORDS = LineBreakFlag.MANDATORY | LineBreakFlag.WORD_BOUND
TRIMS = LineBreakFlag.TRIM_START_EDGE_SPACES | LineBreakFlag.TRIM_END_EDGE_SPACES
FILLS = JustificationFlag.KASHIDA | JustificationFlag.WORD_BOUND
