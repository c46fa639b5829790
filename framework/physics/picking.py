"""Shows bodies and areas the mouse events that nothing else took."""

from framework.scene import SceneTree


class Picker:
    def __init__(self, tree: SceneTree) -> None: ...
