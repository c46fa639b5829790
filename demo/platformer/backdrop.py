"""The sky, and the layers that drift behind the level."""

import framework as fw

from .effects import picture


class Backdrop(fw.Node2D):
    def _ready(self) -> None:
        sky = self.add_child(fw.Parallax2D(scroll_scale=(0, 0)))
        sky.add_child(fw.Sprite2D(texture=picture("sky"), centered=False, scale=(120, 1)))
        for name, pace, drift in (("far_peaks", 0.08, 0), ("clouds", 0.15, -8), ("near_peaks", 0.25, 0)):
            layer = self.add_child(fw.Parallax2D(scroll_scale=(pace, 0), autoscroll=(drift, 0), repeat_size=(960, 0)))
            layer.add_child(fw.Sprite2D(texture=picture(name), centered=False))
