"""Nodes, the tree, the frame and the order of dispatch."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names
from framework.scene.coroutines import Task
from framework.scene.node import Node
from framework.scene.node_class import TRACKED_POSE_STEP, AutoTranslateMode, ProcessMode
from framework.scene.timer import SceneTreeTimer, Timer, TimerProcessCallback
from framework.scene.trace import InputTrace
from framework.scene.tree import SceneTree
from framework.scene.viewport import SubViewport, Viewport, Window
from framework.scene.window_settings import ContentScaleAspect, ContentScaleMode, ContentScaleStretch, WindowMode

if TYPE_CHECKING:
    from framework.scene.animation.animation import Animation
    from framework.scene.animation.easing import EaseType, TransitionType
    from framework.scene.animation.graph.blend_tree import AnimationNodeBlendTree
    from framework.scene.animation.graph.blends import (
        AnimationNodeAdd2,
        AnimationNodeAdd3,
        AnimationNodeBlend2,
        AnimationNodeBlend3,
        AnimationNodeSub2,
        AnimationNodeTimeScale,
        AnimationNodeTimeSeek,
    )
    from framework.scene.animation.graph.clip import AnimationNodeAnimation, PlayMode
    from framework.scene.animation.graph.machine_playback import AnimationNodeStateMachinePlayback
    from framework.scene.animation.graph.node import AnimationNode, AnimationNodeSync, AnimationRootNode
    from framework.scene.animation.graph.one_shot import AnimationNodeOneShot, MixMode, OneShotRequest
    from framework.scene.animation.graph.spaces import (
        AnimationNodeBlendSpace1D,
        AnimationNodeBlendSpace2D,
        BlendSpaceMode,
    )
    from framework.scene.animation.graph.state_machine import (
        AdvanceMode,
        AnimationNodeStateMachine,
        AnimationNodeStateMachineTransition,
        StateMachineType,
        SwitchMode,
    )
    from framework.scene.animation.graph.switch import AnimationNodeTransition
    from framework.scene.animation.keys import FindMode, InterpolationType, LoopMode, TrackType, UpdateMode
    from framework.scene.animation.library import AnimationLibrary
    from framework.scene.animation.mixer import (
        AnimationCallbackModeDiscrete,
        AnimationCallbackModeMethod,
        AnimationCallbackModeProcess,
        AnimationMixer,
    )
    from framework.scene.animation.player import AnimationPlayer
    from framework.scene.animation.tree import AnimationTree
    from framework.scene.animation.tween import Tween, TweenPauseMode, TweenProcessMode
    from framework.scene.animation.tweeners import (
        CallbackTweener,
        MethodTweener,
        PropertyTweener,
        SubtweenTweener,
        Tweener,
    )
    from framework.scene.translation.pseudolocalization import Pseudolocalization
    from framework.scene.translation.server import TranslationServer
    from framework.scene.translation.translation import Translation, translatable
else:
    _ANIMATION = "tween", "tweeners", "animation", "library", "mixer", "player", "tree"
    _GRAPH = "blends", "one_shot", "switch", "blend_tree", "spaces", "state_machine", "machine_playback", "clip"
    _in_animation = lazy_names(
        __name__, *(f"animation.{name}" for name in _ANIMATION), *(f"animation.graph.{name}" for name in _GRAPH)
    )
    _in_translation = lazy_names(__name__, "translation.translation", "translation.server")

    def __getattr__(name):
        return (_in_translation if name.startswith(("Translat", "translat", "Pseudo")) else _in_animation)(name)


__all__ = [
    "TRACKED_POSE_STEP",
    "AdvanceMode",
    "Animation",
    "AnimationCallbackModeDiscrete",
    "AnimationCallbackModeMethod",
    "AnimationCallbackModeProcess",
    "AnimationLibrary",
    "AnimationMixer",
    "AnimationNode",
    "AnimationNodeAdd2",
    "AnimationNodeAdd3",
    "AnimationNodeAnimation",
    "AnimationNodeBlend2",
    "AnimationNodeBlend3",
    "AnimationNodeBlendSpace1D",
    "AnimationNodeBlendSpace2D",
    "AnimationNodeBlendTree",
    "AnimationNodeOneShot",
    "AnimationNodeStateMachine",
    "AnimationNodeStateMachinePlayback",
    "AnimationNodeStateMachineTransition",
    "AnimationNodeSub2",
    "AnimationNodeSync",
    "AnimationNodeTimeScale",
    "AnimationNodeTimeSeek",
    "AnimationNodeTransition",
    "AnimationPlayer",
    "AnimationRootNode",
    "AnimationTree",
    "AutoTranslateMode",
    "BlendSpaceMode",
    "CallbackTweener",
    "ContentScaleAspect",
    "ContentScaleMode",
    "ContentScaleStretch",
    "EaseType",
    "FindMode",
    "InputTrace",
    "InterpolationType",
    "LoopMode",
    "MethodTweener",
    "MixMode",
    "Node",
    "OneShotRequest",
    "PlayMode",
    "ProcessMode",
    "PropertyTweener",
    "Pseudolocalization",
    "SceneTree",
    "SceneTreeTimer",
    "StateMachineType",
    "SubViewport",
    "SubtweenTweener",
    "SwitchMode",
    "Task",
    "Timer",
    "TimerProcessCallback",
    "TrackType",
    "TransitionType",
    "Translation",
    "TranslationServer",
    "Tween",
    "TweenPauseMode",
    "TweenProcessMode",
    "Tweener",
    "UpdateMode",
    "Viewport",
    "Window",
    "WindowMode",
    "translatable",
]
