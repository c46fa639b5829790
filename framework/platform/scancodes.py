"""Each system's numbers for the positions on a keyboard."""

from framework.input import Key, KeyLocation
from framework.platform.keyboard import Position

_SIDES = {"<": KeyLocation.LEFT, ">": KeyLocation.RIGHT}


def _table(runs: dict[int, str]) -> dict[int, Position]:
    """Each run names the keys from its number on. A dot skips a number, and < or > gives a key's side."""
    return {
        first + offset: (
            Key[f"DIGIT_{name}" if name.isdigit() else name.lstrip("<>")],
            _SIDES.get(name[0], KeyLocation.UNSPECIFIED),
        )
        for first, run in runs.items()
        for offset, name in enumerate(run.split())
        if name != "."
    }


def typing_keys(table: dict[int, Position]) -> dict[int, Key]:
    """The positions whose label depends on the layout."""
    return {code: key for code, (key, _) in table.items() if Key.SPACE < key <= Key.SECTION}


# Linux and Windows both keep the numbers of the first PC keyboards. SECTION is the extra key beside left Shift.
_PC = {
    1: "ESCAPE 1 2 3 4 5 6 7 8 9 0 MINUS EQUAL BACKSPACE TAB Q W E R T Y U I O P BRACKETLEFT BRACKETRIGHT ENTER",
    29: "<CTRL A S D F G H J K L SEMICOLON APOSTROPHE QUOTELEFT <SHIFT BACKSLASH Z X C V B N M COMMA PERIOD SLASH",
    54: ">SHIFT KP_MULTIPLY <ALT SPACE CAPSLOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 . SCROLLLOCK",
    71: "KP_7 KP_8 KP_9 KP_SUBTRACT KP_4 KP_5 KP_6 KP_ADD KP_1 KP_2 KP_3 KP_0 KP_PERIOD . . SECTION F11 F12",
}

EVDEV = _table(
    _PC
    | {
        69: "NUMLOCK",
        89: "UNDERSCORE . . . JIS_KANA . . KP_ENTER >CTRL KP_DIVIDE PRINT >ALT",
        102: "HOME UP PAGEUP LEFT RIGHT END DOWN PAGEDOWN INSERT DELETE . VOLUMEMUTE VOLUMEDOWN VOLUMEUP",
        117: "KP_EQUAL . PAUSE . . . . YEN <META >META MENU STOP",
        138: "HELP",
        158: "BACK FORWARD . . . MEDIANEXT MEDIAPLAY MEDIAPREVIOUS MEDIASTOP",
        173: "REFRESH",
        183: "F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24",
    }
)

# 0x100 marks an extended key.
WINDOWS = _table(
    _PC
    | {
        0x45: "PAUSE",
        0x54: "PRINT",
        0x59: "KP_EQUAL",
        0x64: "F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 . JIS_KANA . . UNDERSCORE . . F24",
        0x7D: "YEN",
        0x110: "MEDIAPREVIOUS",
        0x119: "MEDIANEXT . . KP_ENTER >CTRL . . VOLUMEMUTE . MEDIAPLAY . MEDIASTOP",
        0x12E: "VOLUMEDOWN . VOLUMEUP . . . . KP_DIVIDE . PRINT >ALT",
        0x145: "NUMLOCK PAUSE HOME UP PAGEUP . LEFT . RIGHT . END DOWN PAGEDOWN INSERT DELETE",
        0x15B: "<META >META MENU",
        0x167: "REFRESH STOP FORWARD BACK",
    }
)

# Windows' other numbers, which name a key's meaning, for those that no layout moves.
WINDOWS_VIRTUAL_KEYS = _table(
    {
        0x08: "BACKSPACE TAB . . CLEAR ENTER . . <SHIFT <CTRL <ALT PAUSE CAPSLOCK",
        0x1B: "ESCAPE . . . . SPACE PAGEUP PAGEDOWN END HOME LEFT UP RIGHT DOWN . . . PRINT INSERT DELETE HELP",
        0x5B: "<META >META MENU . . KP_0 KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 KP_8 KP_9",
        0x6A: "KP_MULTIPLY KP_ADD . KP_SUBTRACT KP_PERIOD KP_DIVIDE",
        0x70: " ".join(f"F{number}" for number in range(1, 25)),
        0x90: "NUMLOCK SCROLLLOCK",
        0xA0: "<SHIFT >SHIFT <CTRL >CTRL <ALT >ALT BACK FORWARD REFRESH STOP",
        0xAD: "VOLUMEMUTE VOLUMEDOWN VOLUMEUP MEDIANEXT MEDIAPREVIOUS MEDIASTOP MEDIAPLAY",
        0x10D: "KP_ENTER . . . >CTRL >ALT",
    }
)

MACOS = _table(
    {
        0x00: "A S D F H G Z X C V SECTION B Q W E R Y T 1 2 3 4 6 5 EQUAL 9 7 MINUS 8 0 BRACKETRIGHT O",
        0x20: "U BRACKETLEFT I P ENTER L J APOSTROPHE K SEMICOLON BACKSLASH COMMA SLASH N M PERIOD",
        0x30: "TAB SPACE QUOTELEFT BACKSPACE . ESCAPE >META <META <SHIFT CAPSLOCK <ALT <CTRL >SHIFT >ALT >CTRL",
        0x40: "F17 KP_PERIOD . KP_MULTIPLY . KP_ADD . NUMLOCK VOLUMEUP VOLUMEDOWN VOLUMEMUTE KP_DIVIDE KP_ENTER",
        0x4E: "KP_SUBTRACT F18 F19 KP_EQUAL KP_0 KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 F20 KP_8 KP_9 YEN UNDERSCORE",
        0x60: "F5 F6 F7 F3 F8 F9 JIS_EISU F11 JIS_KANA F13 F16 F14 . F10 MENU F12",
        0x71: "F15 INSERT HOME PAGEUP DELETE F4 END F2 PAGEDOWN F1 LEFT RIGHT DOWN UP",
    }
)
