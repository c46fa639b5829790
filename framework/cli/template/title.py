"""The title screen. Its widgets are in title.yaml, and they translate their own text."""

from game import Game

import framework as fw


class Title(fw.CenterContainer):
    def _ready(self) -> None:
        self.get_node("Menu/Name").text = self.get_tree().root.title
        self.get_node("Menu/Play").grab_focus()  # so that the keyboard and a gamepad work
        self.options = self.add_child(fw.OptionsMenu(visible=False))
        self.get_tree().service(fw.TranslationServer).translation_changed.connect(self.show_best)
        self.show_best()

    def show_best(self) -> None:
        saved = self.get_tree().service(fw.Saves).load(default={"best": 0})
        self.get_node("Menu/Best").text = self.tr("Best: {count}").format(count=saved["best"])

    def play(self) -> None:
        self.get_tree().change_scene_to_node(Game())

    def open_options(self) -> None:
        self.options.show()

    def quit(self) -> None:
        self.get_tree().quit()
