"""Ordinary Controls, on a panel in the world."""

from typing import Any

import framework as fw


class Options(fw.Panel3D):
    def __init__(self, rig: fw.XROrigin3D, **properties: Any) -> None:
        super().__init__(width=0.8, resolution=(320, 236), **properties)
        self.rig = rig

    def _ready(self) -> None:
        column = self.viewport.add_child(fw.PanelContainer(size=self.resolution)).add_child(fw.VBoxContainer())
        self.score = column.add_child(fw.Label(text="Score 0", font_size=32))
        self.gaze = column.add_child(fw.CheckButton(text="Gaze mode (B or Y)"))
        self.smooth = column.add_child(fw.CheckButton(text="Smooth turning"))
        column.add_child(fw.Label(text="Target speed"))
        self.speed = column.add_child(fw.HSlider(max_value=3, step=0.1, value=1, custom_minimum_size=(0, 32)))
        self.reset = column.add_child(fw.Button(text="Reset"))
        self.gaze.toggled.connect(self.rig.set_gaze_mode)
        self.rig.gaze_mode_changed.connect(self.gaze.set_pressed_no_signal)
        self.smooth.toggled.connect(self.set_smooth_turning)

    def show_score(self, score: int) -> None:
        self.score.text = f"Score {score}"

    def set_smooth_turning(self, is_smooth: bool) -> None:
        self.rig.turn_mode = fw.TurnMode.SMOOTH if is_smooth else fw.TurnMode.SNAP
