"""Events, bindings and actions. Nothing here knows about nodes or windows."""

from framework.input.axes import Axis
from framework.input.binding import Binding
from framework.input.callbacks import DispatchRule
from framework.input.devices import (
    CursorShape,
    DeviceKind,
    JoyAxis,
    JoyButton,
    MouseButton,
    MouseMode,
    XRAxis,
    XRButton,
)
from framework.input.events import (
    InputEvent,
    InputEventAction,
    InputEventAxis,
    InputEventComposition,
    InputEventFocusLost,
    InputEventJoypadButton,
    InputEventJoypadConnection,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouse,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventPress,
    InputEventReleaseAll,
    InputEventScreen,
    InputEventScreenDrag,
    InputEventScreenTouch,
    InputEventWithModifiers,
    InputEventXRButton,
    InputEventXRMotion,
)
from framework.input.input import Input
from framework.input.input_map import BindingSlot, InputMap
from framework.input.keys import Key, KeyLocation
from framework.input.scope import CallbackHandle, InputBindingScope, ProviderHandle
from framework.input.triggers import Triggers

__all__ = [
    "Axis",
    "Binding",
    "BindingSlot",
    "CallbackHandle",
    "CursorShape",
    "DeviceKind",
    "DispatchRule",
    "Input",
    "InputBindingScope",
    "InputEvent",
    "InputEventAction",
    "InputEventAxis",
    "InputEventComposition",
    "InputEventFocusLost",
    "InputEventJoypadButton",
    "InputEventJoypadConnection",
    "InputEventJoypadMotion",
    "InputEventKey",
    "InputEventMouse",
    "InputEventMouseButton",
    "InputEventMouseMotion",
    "InputEventPress",
    "InputEventReleaseAll",
    "InputEventScreen",
    "InputEventScreenDrag",
    "InputEventScreenTouch",
    "InputEventWithModifiers",
    "InputEventXRButton",
    "InputEventXRMotion",
    "InputMap",
    "JoyAxis",
    "JoyButton",
    "Key",
    "KeyLocation",
    "MouseButton",
    "MouseMode",
    "ProviderHandle",
    "Triggers",
    "XRAxis",
    "XRButton",
]
