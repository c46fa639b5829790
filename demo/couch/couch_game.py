"""Windfall: up to four farmers fight over one orchard's apples. Bots take the empty seats."""

from math import ceil

from couch_farmer import Farmer
from couch_hud import Hud, Menu
from couch_lobby import Lobby
from couch_orchard import Orchard
from couch_style import NAMES, Band

import framework as fw


class Round(fw.Node):
    """A countdown, and a minute of play."""

    finished = fw.Signal[()]()

    time_left = 60.0

    def __init__(self, band: Band, hats: dict[int, str]) -> None:
        super().__init__()
        self.orchard = self.add_child(Orchard(band, list(hats)))
        self.farmers = {seat: self.orchard.add_child(Farmer(self.orchard, seat, hat)) for seat, hat in hats.items()}
        self.hud = self.add_child(Hud(list(self.farmers.values())))

    @property
    def is_running(self) -> bool:
        return self.orchard.process_mode is not fw.ProcessMode.DISABLED

    async def announce(self, *lines: str, sound: str, seconds: float) -> None:
        """Stops play while it shows each line."""
        self.orchard.process_mode = fw.ProcessMode.DISABLED
        for line in lines:
            self.hud.banner.text = line
            self.orchard.band.play(sound)
            await self.get_tree().create_timer(seconds, process_always=False)
        self.hud.banner.text = ""

    async def count_in(self) -> None:
        await self.announce("3", "2", "1", sound="tick", seconds=0.6)
        self.orchard.process_mode = fw.ProcessMode.INHERIT

    async def finish(self) -> None:
        await self.announce("Time!", sound="win", seconds=1.5)
        self.finished.emit()

    def _physics_process(self, delta: float) -> None:
        if self.is_running:
            self.time_left = max(self.time_left - delta, 0)
            if not self.time_left:
                self.start_coroutine(self.finish())
        self.hud.clock.text = str(ceil(self.time_left))

    def get_standings(self) -> list[Farmer]:
        return sorted(self.farmers.values(), key=lambda farmer: -farmer.crate.apples)


class Windfall(fw.Node):
    round: Round

    def _ready(self) -> None:
        self.unplugged: set[int] = set()
        self.band, self.menu = self.add_child(Band()), self.add_child(Menu())
        self.menu.popup.popup_hide.connect(self.carry_on)
        self.menu.lobby.pressed.connect(self.open_lobby)
        self.menu.quit.pressed.connect(self.get_tree().quit)
        self.lobby = self.add_child(Lobby(self.unplugged))
        self.lobby.all_ready.connect(self.play)

        self.input.accept_joins("ui_accept", max_players=len(NAMES))
        self.input.player_joined.connect(self.seat_filled)
        self.input.player_reconnected.connect(self.seat_filled)
        self.input.player_disconnected.connect(self.seat_emptied)
        self.open_lobby()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("pause") and not self.lobby.visible:
            self.menu.open("Paused", self.round.get_standings(), "Resume")

    def seat_filled(self, seat: int) -> None:
        self.unplugged.discard(seat)
        self.hand_out_controls()

    def seat_emptied(self, seat: int) -> None:
        self.unplugged.add(seat)
        self.hand_out_controls()

    def hand_out_controls(self) -> None:
        """Someone who joins or returns in the middle of a round takes over from the bot."""
        people = set() if self.lobby.visible else set(self.input.get_players()) - self.unplugged
        for seat, farmer in self.round.farmers.items():
            farmer.hand_to(bot=seat not in people)
        self.lobby.refresh()

    def open_lobby(self) -> None:
        self.lobby.open()
        self.new_round()

    def play(self) -> None:
        self.lobby.hide()
        self.new_round()

    def new_round(self) -> None:
        """Behind the lobby, the bots play one in silence."""
        for old in self.find_children(kind=Round):
            old.free()
        self.round = self.add_child(Round(self.band, self.lobby.get_hats()))
        self.round.finished.connect(self.show_results)
        self.band.is_muted = self.lobby.visible
        self.round.hud.bar.visible = not self.lobby.visible
        self.hand_out_controls()
        if not self.lobby.visible:
            self.round.start_coroutine(self.round.count_in())

    def show_results(self) -> None:
        if self.lobby.visible:
            self.call_deferred(self.new_round)
            return
        first, second, *_ = standings = self.round.get_standings()
        heading = "A draw!" if first.crate.apples == second.crate.apples else f"{NAMES[first.seat]} wins!"
        self.menu.open(heading, standings, "Play again")

    def carry_on(self) -> None:
        self.get_tree().paused = False
        if not self.round.time_left:
            self.new_round()
