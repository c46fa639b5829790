"""Nodes, the tree, the frame and the order of dispatch."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names
from framework.scene.coroutines import Task
from framework.scene.node import Node
from framework.scene.node_class import TRACKED_POSE_STEP, ProcessMode
from framework.scene.timer import SceneTreeTimer, Timer, TimerProcessCallback
from framework.scene.trace import InputTrace
from framework.scene.tree import SceneTree
from framework.scene.viewport import SubViewport, Viewport, Window

if TYPE_CHECKING:
    from framework.scene.animation.animation import Animation
    from framework.scene.animation.easing import EaseType, TransitionType
    from framework.scene.animation.keys import FindMode, InterpolationType, LoopMode, TrackType, UpdateMode
    from framework.scene.animation.library import AnimationLibrary
    from framework.scene.animation.mix import AnimationCallbackModeDiscrete
    from framework.scene.animation.mixer import (
        AnimationCallbackModeMethod,
        AnimationCallbackModeProcess,
        AnimationMixer,
    )
    from framework.scene.animation.player import AnimationPlayer
    from framework.scene.animation.tween import Tween, TweenPauseMode, TweenProcessMode
    from framework.scene.animation.tweeners import (
        CallbackTweener,
        MethodTweener,
        PropertyTweener,
        SubtweenTweener,
        Tweener,
    )
else:
    _ANIMATION = "tween", "tweeners", "animation", "library", "mixer", "player"
    __getattr__ = lazy_names(__name__, *(f"animation.{name}" for name in _ANIMATION))

__all__ = [
    "TRACKED_POSE_STEP",
    "Animation",
    "AnimationCallbackModeDiscrete",
    "AnimationCallbackModeMethod",
    "AnimationCallbackModeProcess",
    "AnimationLibrary",
    "AnimationMixer",
    "AnimationPlayer",
    "CallbackTweener",
    "EaseType",
    "FindMode",
    "InputTrace",
    "InterpolationType",
    "LoopMode",
    "MethodTweener",
    "Node",
    "ProcessMode",
    "PropertyTweener",
    "SceneTree",
    "SceneTreeTimer",
    "SubViewport",
    "SubtweenTweener",
    "Task",
    "Timer",
    "TimerProcessCallback",
    "TrackType",
    "TransitionType",
    "Tween",
    "TweenPauseMode",
    "TweenProcessMode",
    "Tweener",
    "UpdateMode",
    "Viewport",
    "Window",
]
