"""The one OpenXR action set: an action for each control, which the game's own input map then binds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import xr

from framework.platform.openxr.profiles import EYE_GAZE_PATH, EYE_GAZE_PROFILE, PROFILES
from framework.platform.openxr.runtime import Runtime
from framework.xr import Hand

BUTTONS = "primary", "secondary", "menu", "thumbstick_click"
_TYPES = {
    "trigger": xr.ActionType.FLOAT_INPUT,
    "grip": xr.ActionType.FLOAT_INPUT,
    "thumbstick": xr.ActionType.VECTOR2F_INPUT,
    **dict.fromkeys(BUTTONS, xr.ActionType.BOOLEAN_INPUT),
    "aim_pose": xr.ActionType.POSE_INPUT,
    "grip_pose": xr.ActionType.POSE_INPUT,
    "haptic": xr.ActionType.VIBRATION_OUTPUT,
}
_HANDS = "/user/hand/left", "/user/hand/right"


class Actions:
    def __init__(self, runtime: Runtime, session: Any, profiles: Iterable[str]) -> None:
        self._runtime, self._session = runtime, session
        self.set = xr.create_action_set(runtime.instance, xr.ActionSetCreateInfo("game", "Game"))
        self.hands = [runtime.path(each) for each in _HANDS]
        self.by_name = {name: self._create(name, kind, self.hands) for name, kind in _TYPES.items()}
        for profile in profiles:
            self._suggest(
                profile,
                [
                    (name, f"{_HANDS[hand]}/{where if isinstance(where, str) else where[hand]}")
                    for name, where in PROFILES[profile].items()
                    for hand in Hand
                ],
            )
        if runtime.tracks_eyes:
            self.by_name["eye_gaze"] = self._create("eye_gaze", xr.ActionType.POSE_INPUT, [])
            self._suggest(EYE_GAZE_PROFILE, [("eye_gaze", EYE_GAZE_PATH)])
        xr.attach_session_action_sets(session, xr.SessionActionSetsAttachInfo(action_sets=[self.set]))

    def create_space(self, name: str, hand: Hand | None = None) -> Any:
        where = xr.NULL_PATH if hand is None else self.hands[hand]
        return xr.create_action_space(self._session, xr.ActionSpaceCreateInfo(self.by_name[name], where))

    def get_profile(self, hand: Hand) -> str:
        path = xr.get_current_interaction_profile(self._session, self.hands[hand]).interaction_profile
        return xr.path_to_string(self._runtime.instance, path).removeprefix("/interaction_profiles/") if path else ""

    def vibrate(self, hand: Hand, amplitude: float, seconds: float, frequency: float) -> None:
        target = xr.HapticActionInfo(self.by_name["haptic"], self.hands[hand])
        if amplitude:
            duration = round(seconds * 1e9) or xr.MIN_HAPTIC_DURATION
            xr.apply_haptic_feedback(self._session, target, xr.HapticVibration(duration, frequency, amplitude))
        else:
            xr.stop_haptic_feedback(self._session, target)

    def _create(self, name: str, kind: Any, hands: list[Any]) -> Any:
        label = name.replace("_", " ").capitalize()
        return xr.create_action(
            self.set,
            xr.ActionCreateInfo(
                action_name=name, localized_action_name=label, action_type=kind, subaction_paths=hands or None
            ),
        )

    def _suggest(self, profile: str, bindings: list[tuple[str, str]]) -> None:
        path = self._runtime.path
        xr.suggest_interaction_profile_bindings(
            self._runtime.instance,
            xr.InteractionProfileSuggestedBinding(
                path(f"/interaction_profiles/{profile}"),
                suggested_bindings=[xr.ActionSuggestedBinding(self.by_name[name], path(to)) for name, to in bindings],
            ),
        )
