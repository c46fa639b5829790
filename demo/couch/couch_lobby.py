"""The lobby, where each player has a card and a focus of their own."""

from couch_style import COLORS, GOLD, HATS, NAMES, THEME, Figure

import framework as fw
from framework import HorizontalAlignment

RULES = (
    "Shake the trees, raid your rivals' crates,\nand run them over with a tractor.\n"
    "The fullest crate after a minute wins."
)


def centered(text: str = "", **properties: object) -> fw.Label:
    return fw.Label(text=text, horizontal_alignment=HorizontalAlignment.CENTER, **properties)


class Card(fw.PanelContainer):
    """Everything in it belongs to its `player`: only their devices work its buttons."""

    changed = fw.Signal[()]()

    def __init__(self, seat: int) -> None:
        super().__init__(player=seat, custom_minimum_size=(190, 335))
        self.seat = seat
        column = self.add_child(fw.VBoxContainer(separation=6))
        column.add_child(centered(NAMES[seat], theme_type_variation="HeaderMedium", font_color=COLORS[seat]))
        stage = column.add_child(fw.Control(custom_minimum_size=(0, 88)))
        self.figure = stage.add_child(Figure(COLORS[seat], HATS[seat - 1], position=(82, 72), scale=(2, 2)))

        self.invitation = column.add_child(fw.ActionPrompt(action="ui_accept", template="Press {}\nto join"))
        self.invitation.horizontal_alignment, self.invitation.font_size = HorizontalAlignment.CENTER, 20
        if seat > 2:
            self.invitation.device_kind, self.invitation.template = fw.DeviceKind.JOYPAD, "Press {} on a\npad to join"
        self.status = column.add_child(centered(theme_type_variation="Caption"))

        self.choices = column.add_child(fw.VBoxContainer(separation=6))
        steering = self.choices.add_child(fw.ActionPrompt(action="move", theme_type_variation="Caption"))
        steering.horizontal_alignment = HorizontalAlignment.CENTER
        self.ready_button = self.choices.add_child(fw.CheckButton(text="Ready"))
        self.ready_button.toggled.connect(lambda _: self.changed.emit())
        self.hat_button = self.choices.add_child(fw.Button(text=f"Hat: {self.figure.hat}"))
        self.hat_button.pressed.connect(self.change_hat)
        self.bots_button = self.choices.add_child(fw.Button())
        self.choices.add_child(fw.Button(text="Leave")).pressed.connect(self.leave)

    def change_hat(self) -> None:
        self.figure.hat = HATS[(HATS.index(self.figure.hat) + 1) % len(HATS)]
        self.figure.queue_redraw()
        self.hat_button.text = f"Hat: {self.figure.hat}"

    def leave(self) -> None:
        self.input.leave()
        self.ready_button.button_pressed = False
        self.changed.emit()

    def refresh(self, is_taken: bool, is_unplugged: bool, has_bots: bool) -> None:
        self.bots_button.text = "Bots: on" if has_bots else "Bots: off"
        has_choices = is_taken and not is_unplugged
        self.invitation.visible, self.choices.visible, self.status.visible = not is_taken, has_choices, not has_choices
        self.status.text = "Pad unplugged.\nThe seat is kept." if is_unplugged else "or a bot plays" if has_bots else ""
        self.figure.modulate = fw.Color(1, 1, 1) if is_taken else fw.Color(0.6, 0.6, 0.6)
        if has_choices and not any(button.has_focus(self.seat) for button in self.find_children(kind=fw.Button)):
            self.ready_button.grab_focus()


class Lobby(fw.CanvasLayer):
    all_ready = fw.Signal[()]()

    has_bots = True

    def __init__(self, unplugged: set[int]) -> None:
        super().__init__(layer=2)
        self.unplugged = unplugged
        column = self.add_child(fw.VBoxContainer(theme=THEME, separation=12, anchors_preset=fw.LayoutPreset.CENTER))
        sign = column.add_child(fw.PanelContainer()).add_child(fw.VBoxContainer(separation=8))
        sign.add_child(centered("Windfall", theme_type_variation="HeaderLarge", font_size=44, font_color=GOLD))
        sign.add_child(centered(RULES))
        self.invitation = sign.add_child(fw.HBoxContainer(separation=8, alignment=fw.AlignmentMode.CENTER))
        self.invitation.add_child(fw.Label(text="To join, press", font_size=20))
        for seat, kind in ((1, None), (2, None), (3, fw.DeviceKind.JOYPAD)):
            prompt = fw.ActionPrompt(action="ui_accept", player=seat, device_kind=kind, theme_type_variation="KeyCap")
            prompt.template, prompt.font_size = "{} on a pad" if kind else "{}", 18
            self.invitation.add_child(prompt)
        self.row = column.add_child(fw.HBoxContainer(separation=14))
        self.cards = {seat: self.row.add_child(Card(seat)) for seat in NAMES}
        for card in self.cards.values():
            card.changed.connect(self.refresh)
            card.bots_button.pressed.connect(self.toggle_bots)

    def toggle_bots(self) -> None:
        self.has_bots = not self.has_bots
        self.refresh()

    def get_hats(self) -> dict[int, str]:
        """A hat for each seat that plays. Even with bots off, a lone player gets a rival."""
        players = self.input.get_players()
        seats = sorted(self.cards, key=lambda seat: seat not in players)
        playing = seats if self.has_bots or self.visible else seats[: max(len(players), 2)]
        return {seat: self.cards[seat].figure.hat for seat in playing}

    def open(self) -> None:
        self.show()
        for card in self.cards.values():
            card.ready_button.set_pressed_no_signal(False)
        self.refresh()

    def refresh(self) -> None:
        if not self.visible:
            return
        players = self.input.get_players()
        self.row.visible, self.invitation.visible = bool(players), not players
        for seat, card in self.cards.items():
            card.refresh(seat in players, seat in self.unplugged, self.has_bots)
        present = set(players) - self.unplugged
        if present and all(self.cards[seat].ready_button.button_pressed for seat in present):
            self.all_ready.emit()
