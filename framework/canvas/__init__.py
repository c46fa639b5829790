"""2D nodes, as plain data."""

from framework.canvas.font import Font
from framework.canvas.item import CanvasItem, CanvasLayer
from framework.canvas.node2d import Node2D
from framework.canvas.texture import Texture2D

__all__ = ["CanvasItem", "CanvasLayer", "Font", "Node2D", "Texture2D"]
