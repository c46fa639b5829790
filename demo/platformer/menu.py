"""The menu that shows while paused, and after a race."""

import framework as fw

from .hud import THEME


class Menu(fw.CanvasLayer):
    def _ready(self) -> None:
        self.layer, self.process_mode = 2, fw.ProcessMode.ALWAYS
        self.popup = self.add_child(fw.Popup(theme=THEME, exclusive=True))
        self.popup.popup_hide.connect(lambda: setattr(self.get_tree(), "paused", False))
        column = self.popup.add_child(fw.VBoxContainer(separation=10, custom_minimum_size=(280, 0)))
        self.heading = column.add_child(fw.Label(theme_type_variation="HeaderLarge"))
        self.details = column.add_child(fw.Label())
        self.heading.horizontal_alignment = self.details.horizontal_alignment = fw.HorizontalAlignment.CENTER

        self.controls = self.add_child(fw.RebindMenu(theme=THEME, visible=False))
        choices = {"Resume": self.popup.hide, "Race again": self.restart, "Controls": self.controls.show}
        self.buttons = {text: column.add_child(fw.Button(text=text)) for text in (*choices, "Quit")}
        for text, choose in (choices | {"Quit": self.get_tree().quit}).items():
            self.buttons[text].pressed.connect(choose)
        self.buttons["Resume"].shortcut = fw.Shortcut(events=[fw.InputEventAction(action="pause")])

    def open(self, heading: str = "Paused", details: str = "", focus: str = "Resume") -> None:
        self.heading.text, self.details.text, self.details.visible = heading, details, bool(details)
        self.get_tree().paused = True
        self.popup.popup_centered()
        self.buttons[focus].grab_focus()

    def restart(self) -> None:
        self.popup.hide()
        self.get_tree().reload_current_scene()
