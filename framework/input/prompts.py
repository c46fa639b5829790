"""What to call a binding on screen, given the device in use and the keyboard's layout."""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping

from framework.core import Signal
from framework.input import controls
from framework.input.binding import Binding
from framework.input.devices import DeviceKind
from framework.input.events import InputEventKey
from framework.input.keys import SPECIAL, Key
from framework.input.routes import Origin
from framework.input.seat import EVERYONE

CONTEXT = "control"
"""What a label is translated under, since the Back button of a gamepad is not that of a menu."""

_RARE = r"xr/|f\d+$|kp_|jis_|media|volume|(clear|help|back|forward|stop|refresh)$|pad/(paddle|misc)|mouse/.*\d"
_LABELS = {
    "escape": "Esc",
    "meta": {"darwin": "Cmd", "win32": "Win"}.get(sys.platform, "Super"),
    "mouse/left": "Left Click",
    "mouse/right": "Right Click",
    "mouse/middle": "Middle Click",
    **{f"mouse/xbutton{number}": f"Mouse {number + 3}" for number in range(1, 6)},
}
_BRANDED = (
    "a",
    "b",
    "x",
    "y",
    "left_shoulder",
    "right_shoulder",
    "left_trigger",
    "right_trigger",
    "back",
    "start",
)
_XBOX = ("A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start")
_PLAYSTATION = ("Cross", "Circle", "Square", "Triangle", "L1", "R1", "L2", "R2", "Share", "Options")
_NINTENDO = ("B", "A", "Y", "X", "L", "R", "ZL", "ZR", "Minus", "Plus")
_BRANDS = {
    **dict.fromkeys(("playstation", "dualshock", "dualsense", "sony", "ps3", "ps4", "ps5"), _PLAYSTATION),
    **dict.fromkeys(("nintendo", "switch", "joy-con"), _NINTENDO),
}


class Prompts:
    def __init__(self) -> None:
        self.changed: defaultdict[int, Signal[()]] = defaultdict(Signal)  # by player
        self.origin: Origin | None = None
        self.last_used: dict[int, tuple[DeviceKind, int]] = {}
        self.layout: dict[int, str] = {}
        self.translate: Callable[[str], str] = str
        self._layout_is_given = False

    def note_use(self, origin: Origin | None) -> None:
        assert origin is not None
        self.origin = kind, device, players = origin
        used = kind, device if kind is DeviceKind.JOYPAD else 0
        for player in (EVERYONE, *players):
            before, self.last_used[player] = self.last_used.get(player, (DeviceKind.KEYBOARD, 0)), used
            if before != used:
                self.changed[player].emit()

    def notify_all(self) -> None:
        for signal in list(self.changed.values()):
            signal.emit()

    def set_layout(self, labels: Mapping[int, str]) -> None:
        self._layout_is_given = True
        if labels != self.layout:
            self.layout = dict(labels)
            self.notify_all()

    def learn(self, event: InputEventKey) -> bool:
        """With no window to ask, the layout is learnt from key events. Returns whether this one was news."""
        position, letter = event.physical_keycode, event.keycode
        if self._layout_is_given or not (Key.SPACE < position < SPECIAL and Key.SPACE < letter < 0x110000):
            return False
        if self.layout.get(position, chr(position)) == chr(letter):
            return False
        self.layout[position] = chr(letter)
        self.notify_all()
        return True

    def label(self, binding: Binding, joypad_name: str) -> str:
        modifiers = [key for key, bit in controls.MODIFIER_BITS.items() if binding.modifiers & bit]
        return "+".join(self._control_label(control, joypad_name) for control in (*modifiers, *binding.controls))

    def _control_label(self, control: int, joypad_name: str) -> str:
        kind, index = controls.kind_of(control), controls.index_of(control)
        if kind in (controls.POSITION, controls.LETTER) and Key.SPACE < index < 0x110000:
            return self.layout.get(control, chr(index))
        name = controls.control_name(control)
        short = name.rpartition("/")[2]
        if name.startswith("pad/") and short in _BRANDED:
            brand = next((labels for word, labels in _BRANDS.items() if word in joypad_name.lower()), _XBOX)
            return self.translate(brand[_BRANDED.index(short)])
        return self.translate(_LABELS.get(name) or title(short))


def title(name: str) -> str:
    return name.replace("_", " ").title().replace("Dpad", "D-pad").replace("Kp ", "Keypad ")


def whole_label(name: str) -> str:
    """Of a stick, or of the mouse's movement."""
    return title(name.removeprefix("pad/").removeprefix("xr/").replace("/", " "))


def worded_labels() -> list[str]:
    """Those of keyboards, mice and gamepads that a translator may want to change."""
    names = (name for name in controls._names().values() if not re.match(_RARE, name))
    keys = (name for name in names if "/" in name or controls.control_named(name) not in range(Key.SPACE + 1, SPECIAL))
    labels = (_LABELS.get(name) or title(name.rpartition("/")[2]) for name in keys)
    wholes = map(whole_label, ("pad/left_stick", "pad/right_stick", "pad/dpad", "mouse/motion"))
    return [label for label in (*labels, *wholes, *_PLAYSTATION, *_NINTENDO) if re.search("[a-z]", label)]
