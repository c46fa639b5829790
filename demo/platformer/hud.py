"""The scores, the name field and the prompts."""

import framework as fw
from framework import Color, LayoutPreset

from .effects import INK, picture

THEME = fw.Theme.from_palette(fw.Palette(surface=INK, text=Color("#fff6e8"), accent=Color("#ff9442"), radius=4))
OUTLINED = {"outline_size": 5, "font_outline_color": INK, "bold": True}


class Hud(fw.CanvasLayer):
    def _ready(self) -> None:
        screen = self.add_child(fw.Control(theme=THEME, anchors_preset=LayoutPreset.FULL_RECT))

        scores = screen.add_child(fw.HBoxContainer(position=(14, 10)))
        scores.add_child(fw.TextureRect(texture=fw.AtlasTexture(picture("coin"), fw.Rect2(0, 0, 32, 32))))
        self.coins = scores.add_child(fw.Label(font_size=22, custom_minimum_size=(50, 0)))
        self.clock = scores.add_child(fw.Label(font_size=22))
        self.banner = screen.add_child(fw.Label(text="The AI is playing. Press any key to take over!", font_size=26))
        self.banner.horizontal_alignment = fw.HorizontalAlignment.CENTER
        self.banner.set_anchors_and_offsets_preset(LayoutPreset.TOP_WIDE)
        self.banner.position = (0, 76)
        for label in (self.coins, self.clock, self.banner):
            label.theme_overrides |= OUTLINED

        self.name_field = screen.add_child(fw.LineEdit(placeholder_text="Your name", max_length=14))
        self.name_field.custom_minimum_size, self.name_field.focus_mode = (170, 0), fw.FocusMode.CLICK
        self.name_field.set_anchors_and_offsets_preset(LayoutPreset.TOP_RIGHT, margin=12)
        self.name_field.text_submitted.connect(lambda _: self.name_field.release_focus())

        prompts = screen.add_child(fw.HBoxContainer(separation=6, alignment=fw.AlignmentMode.CENTER))
        hints = {"move_left": "", "move_right": "Run", "jump": "Jump", "sprint": "Sprint", "swap": "Swap"}
        for action, hint in (hints | {"rename": "Name", "pause": "Menu"}).items():
            prompts.add_child(fw.ActionPrompt(action=action, theme_type_variation="KeyCap"))
            if hint:
                prompts.add_child(fw.Label(text=f"{hint}   ", theme_overrides=OUTLINED | {"font_size": 14}))
        prompts.set_anchors_and_offsets_preset(LayoutPreset.BOTTOM_WIDE, margin=8)

    def _input(self, event: fw.InputEvent) -> None:
        is_click = isinstance(event, fw.InputEventMouseButton) and event.pressed
        if self.name_field.has_focus() and is_click and not self.name_field.is_hovered():
            self.name_field.release_focus()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if self.name_field.has_focus() and event.is_action_pressed("ui_cancel"):
            self.name_field.release_focus()
        elif event.is_action_pressed("rename"):
            self.name_field.grab_focus()
            self.name_field.select_all()
        else:
            return
        self.get_viewport().set_input_as_handled()
