"""The scores, each player's prompts, and the menu."""

from couch_farmer import Farmer
from couch_lobby import centered
from couch_style import COLORS, INK, NAMES, OUTLINED, THEME

import framework as fw
from framework import LayoutPreset

ON_FOOT = {"grab": "Hold: grab", "get_in": "Ride"}
AT_THE_WHEEL = {"boost": "Boost", "get_out": "Get out"}


class Scoreboard(fw.VBoxContainer):
    """Its prompts are below a `player`, so they name that player's keys or pad."""

    def __init__(self, farmer: Farmer) -> None:
        super().__init__(player=farmer.seat, separation=0, size=(210, 0))
        self.farmer = farmer
        self.score = self.add_child(centered(font_size=22, font_color=COLORS[farmer.seat]))
        self.score.theme_overrides = {"bold": True}
        self.note = self.add_child(centered(theme_type_variation="Caption"))
        self.on_foot, self.at_the_wheel = self.add_prompts(ON_FOOT), self.add_prompts(AT_THE_WHEEL)

    def add_prompts(self, hints: dict[str, str]) -> fw.Control:
        row = self.add_child(fw.HBoxContainer(separation=5, alignment=fw.AlignmentMode.CENTER))
        for action, hint in hints.items():
            row.add_child(fw.ActionPrompt(action=action, theme_type_variation="KeyCap", font_size=12))
            row.add_child(fw.Label(text=hint, font_size=13))
        return row

    def _process(self, delta: float) -> None:
        farmer = self.farmer
        self.score.text = f"{NAMES[farmer.seat]}  {farmer.crate.apples}"
        self.note.visible = farmer.is_bot
        self.note.text = "Unplugged: a bot stands in" if farmer.seat in self.input.get_players() else "Bot"
        self.on_foot.visible = not farmer.is_bot and not farmer.tractor
        self.at_the_wheel.visible = not farmer.is_bot and bool(farmer.tractor)


class Hud(fw.CanvasLayer):
    def __init__(self, farmers: list[Farmer]) -> None:
        super().__init__()
        self.bar = self.add_child(fw.ColorRect(color=INK, size=(960, 60), theme=THEME))
        self.boards = {farmer.seat: self.bar.add_child(Scoreboard(farmer)) for farmer in farmers}
        for seat, board in self.boards.items():
            board.position = ({1: 0, 3: 215, 4: 535, 2: 750}[seat], 3)
        self.clock = self.bar.add_child(centered(font_size=36, position=(430, 8), size=(100, 0)))
        self.banner = self.add_child(centered(font_size=80, theme=THEME, theme_overrides=OUTLINED))
        self.banner.set_anchors_and_offsets_preset(LayoutPreset.CENTER)


class Menu(fw.CanvasLayer):
    """For a pause and for the results. It has no `player`, so anyone can work it."""

    def __init__(self) -> None:
        super().__init__(layer=3, process_mode=fw.ProcessMode.ALWAYS)
        self.popup = self.add_child(fw.Popup(theme=THEME, exclusive=True))
        column = self.popup.add_child(fw.VBoxContainer(separation=10, custom_minimum_size=(280, 0)))
        self.heading = column.add_child(centered(theme_type_variation="HeaderLarge"))
        self.standings = column.add_child(centered(font_size=20))
        self.play, self.lobby, self.quit = (column.add_child(fw.Button(text=text)) for text in ("", "Lobby", "Quit"))
        self.play.shortcut = fw.Shortcut(events=[fw.InputEventAction(action="pause")])
        for button in (self.play, self.lobby):
            button.pressed.connect(self.popup.hide)

    def open(self, heading: str, farmers: list[Farmer], play_text: str) -> None:
        self.heading.text, self.play.text = heading, play_text
        self.standings.text = "\n".join(f"{NAMES[each.seat]}: {each.crate.apples}" for each in farmers)
        self.get_tree().paused = True
        self.popup.popup_centered()
        self.play.grab_focus()
