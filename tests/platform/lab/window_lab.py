"""A game that notes what reaches it. Its left half is red, and its right half blue, with one white unit at (1, 1)."""

import framework as fw


class Lab(fw.Node2D):
    def _ready(self):
        self.events, self.pressed, self.notes = [], [], []
        root = self.get_tree().root
        for name in ("focus_entered", "focus_exited", "close_requested"):
            getattr(root, name).connect(lambda name=name: self.notes.append(name))

    def _input(self, event):
        self.events.append(event.get_properties())

    def _unhandled_input(self, event):
        self.pressed += [name for name in event.get_actions() if event.is_action_pressed(name) and name[:3] != "ui_"]

    def _draw(self):
        self.draw_rect(fw.Rect2(0, 0, 200, 300), fw.Color.RED)
        self.draw_rect(fw.Rect2(200, 0, 200, 300), fw.Color.BLUE)
        self.draw_rect(fw.Rect2(1, 1, 1, 1), fw.Color.WHITE)

    def take(self, name):
        taken = getattr(self, name)
        setattr(self, name, [])
        return taken
