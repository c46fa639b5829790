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
    from framework.scene.animation.animation import Animation, LoopMode, TrackType, UpdateMode
    from framework.scene.animation.easing import EaseType, TransitionType
    from framework.scene.animation.player import AnimationLibrary, AnimationPlayer
    from framework.scene.animation.tween import Tween, TweenPauseMode, TweenProcessMode
    from framework.scene.animation.tweeners import (
        CallbackTweener,
        MethodTweener,
        PropertyTweener,
        SubtweenTweener,
        Tweener,
    )
else:
    __getattr__ = lazy_names(
        __name__, "animation.tween", "animation.tweeners", "animation.animation", "animation.player"
    )

__all__ = [
    "TRACKED_POSE_STEP",
    "Animation",
    "AnimationLibrary",
    "AnimationPlayer",
    "CallbackTweener",
    "EaseType",
    "InputTrace",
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
