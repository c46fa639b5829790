"""Finding the runtime and its headset, and calling it with as little Python as possible."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import xr

from framework.xr import XRUnavailableError

OPENGL, HEADLESS, CLOCK = "XR_KHR_opengl_enable", "XR_MND_headless", "XR_KHR_convert_timespec_time"
HANDS, EYES = "XR_EXT_hand_tracking", "XR_EXT_eye_gaze_interaction"
STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

_OR_SIMULATE = ", or use --xr-sim, which needs no headset."
_ADVICE = {
    xr.RuntimeUnavailableError: "No OpenXR runtime was found: install and start one, such as SteamVR or Monado",
    xr.RuntimeFailureError: "The OpenXR runtime is not running: start it and connect the headset",
    xr.FormFactorUnavailableError: "No headset was found: connect it and switch it on",
    xr.FormFactorUnsupportedError: "The OpenXR runtime does not drive headsets: make your headset's the active one",
}
_NO_OPENGL = "The OpenXR runtime does not accept OpenGL: make SteamVR, Meta's runtime or Monado the active one"
_NO_HEADLESS = "The OpenXR runtime cannot run without a window: leave out --headless"


@contextmanager
def silenced() -> Iterator[None]:
    """The loader and runtimes print pages about a fault that we put in a sentence. XR_LOADER_DEBUG shows them."""
    with ExitStack() as undo:
        if sys.stderr is not None and "XR_LOADER_DEBUG" not in os.environ:
            terminal = os.dup(2)
            undo.callback(os.close, terminal)
            undo.callback(os.dup2, terminal, 2)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield


@contextmanager
def starting_up() -> Iterator[None]:
    """Turns the runtime's refusals into advice."""
    try:
        with silenced():
            yield
    except xr.XrException as error:
        otherwise = f"The OpenXR runtime refused to start ({describe(error)}): restart it"
        raise XRUnavailableError(_ADVICE.get(type(error), otherwise) + _OR_SIMULATE) from error


def describe(error: Exception) -> str:
    return type(error).__name__.removesuffix("Error")


def check(result: int) -> None:
    """Raises for a raw call's failure. Positive results are only remarks."""
    if result < 0:
        raise xr.check_result(xr.Result(result))


class Runtime:
    """An OpenXR instance, with the headset that it offers."""

    def __init__(self, application: str, has_graphics: bool) -> None:
        offered = {each.extension_name.decode() for each in xr.enumerate_instance_extension_properties()}
        needed = {OPENGL} if has_graphics else {HEADLESS, CLOCK}
        if not needed <= offered:
            raise XRUnavailableError((_NO_OPENGL if has_graphics else _NO_HEADLESS) + _OR_SIMULATE)
        self._extensions = needed | (offered & {HANDS, EYES})
        name = application.encode()[: xr.MAX_APPLICATION_NAME_SIZE - 1].decode(errors="ignore") or "framework"
        self.instance = xr.create_instance(
            xr.InstanceCreateInfo(
                application_info=xr.ApplicationInfo(application_name=name, engine_name="framework"),
                enabled_extension_names=sorted(self._extensions),
            )
        )

    def find_headset(self) -> None:
        self.system = xr.get_system(self.instance)
        hands, eyes = xr.SystemHandTrackingPropertiesEXT(), xr.SystemEyeGazeInteractionPropertiesEXT()
        for extension, answer in (HANDS, hands), (EYES, eyes):
            if extension in self._extensions:
                self.bind("xrGetSystemProperties", self.instance, self.system, xr.SystemProperties(next=answer))()
        self.tracks_hands = bool(hands.supports_hand_tracking)
        self.tracks_eyes = bool(eyes.supports_eye_gaze_interaction)

    def path(self, text: str) -> Any:
        return xr.string_to_path(self.instance, text)

    def bind(self, function: str, *arguments: Any) -> Callable[[], int]:
        """A call with its arguments converted once. Structures go by reference, so they can be reused."""
        address = ctypes.cast(xr.get_instance_proc_addr(self.instance, function), ctypes.c_void_p).value or 0
        ready = (ctypes.byref(each) if isinstance(each, ctypes.Structure) else each for each in arguments)
        return partial(ctypes.CFUNCTYPE(ctypes.c_int)(address), *ready)

    def close(self) -> None:
        """Destroys the instance, and with it every other handle."""
        xr.destroy_instance(self.instance)
