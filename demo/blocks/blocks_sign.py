"""A signpost with ordinary Controls on it."""

from blocks_scenery import Sky
from blocks_sheep import add_box

import framework as fw


class Sign(fw.Node3D):
    def __init__(self, sky: Sky, ground: fw.Vector3) -> None:
        super().__init__(position=ground, rotation=(0, -0.55, 0))
        add_box(self, "#70523a", (0.16, 1.2, 0.12), (0, 0.6, -0.04))
        add_box(self, "#70523a", (2.1, 1.3, 0.1), (0, 1.65, 0))
        self.panel = self.add_child(fw.Panel3D(width=2, resolution=(400, 240), position=(0, 1.65, 0.06), mouse_reach=7))
        self.panel.viewport.clear_color = fw.Color("#3a2b20")
        margin = self.panel.viewport.add_child(fw.MarginContainer(margin=22, anchors_preset=fw.LayoutPreset.FULL_RECT))
        column = margin.add_child(fw.VBoxContainer(separation=10))
        column.add_child(fw.Label(text="Crystal Island", theme_type_variation="HeaderLarge", font_color="#ffe2a8"))
        column.add_child(fw.Label(text="Dig up the eight crystals.\nSheep follow whoever holds leaves.", font_size=21))
        row = column.add_child(fw.HBoxContainer())
        row.add_child(fw.Label(text="Drag for the time of day", font_size=17, font_color="#d9bd94"))
        row.add_spacer()
        self.shadows = row.add_child(fw.CheckButton(text="Shadows", focus_mode=fw.FocusMode.NONE))
        self.shadows.toggled.connect(lambda is_on: sky.sun.set("shadow_enabled", is_on))
        # With no focus, they leave Space, Tab and the sticks to the game.
        self.slider = column.add_child(
            fw.HSlider(min_value=6, max_value=18, step=0.1, value=sky.hour, focus_mode=fw.FocusMode.NONE)
        )
        self.slider.custom_minimum_size = fw.Vector2(0, 40)
        self.slider.value_changed.connect(sky.set_hour)
