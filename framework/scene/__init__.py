"""Nodes, the tree, the frame and the order of dispatch."""

from framework.scene.coroutines import Task
from framework.scene.node import Node
from framework.scene.processing import TRACKED_POSE_STEP, ProcessMode
from framework.scene.timer import SceneTreeTimer, Timer
from framework.scene.trace import InputTrace
from framework.scene.tree import SceneTree
from framework.scene.viewport import SubViewport, Viewport, Window

__all__ = [
    "TRACKED_POSE_STEP",
    "InputTrace",
    "Node",
    "ProcessMode",
    "SceneTree",
    "SceneTreeTimer",
    "SubViewport",
    "Task",
    "Timer",
    "Viewport",
    "Window",
]
