"""Ricochet: six seats, bolts that bounce once, and first to ten. Bots sit wherever no player does.
Each match is on another field.

Offline, as a host that prints an invite, and as a guest:

framework run demo/arena
framework run demo/arena --host
framework run demo/arena --join INVITE
"""

from arena_bots import BotControls
from arena_effects import Effects
from arena_field import CENTRE, LAYOUTS, PADS, STARTS, Field
from arena_fighter import FULL_HEALTH, RADIUS, Fighter
from arena_hud import MAX_CHAT_LENGTH, Scoreboard
from arena_menu import MAX_NAME_LENGTH
from arena_props import Bolt, Pickup

import framework as fw

GOAL = 10
HOST = 1
SEATS = {
    "Azure": "#4cc9ff",
    "Coral": "#ff6b6b",
    "Lime": "#9be564",
    "Amber": "#ffb84c",
    "Orchid": "#c792ff",
    "Rose": "#ff8ad4",
}
RESPAWN_SECONDS, SHIELD_SECONDS, SPREAD_SECONDS, PICKUP_SECONDS, INTERVAL_SECONDS = 2, 1.5, 8, 7, 5
CHAT_GAP_SECONDS = 0.5
NEWS = fw.Color("#aab4dd")


class Arena(fw.Node2D):
    """Every peer builds the same scene. Only the host applies the rules, and an offline game is its own host."""

    layout = 0
    seating: tuple[tuple[int, str], ...] = ()
    """The player and the name in each seat, from the match before."""
    winner = -1
    """The seat that has won, between matches."""
    _played = 0.0

    def _ready(self) -> None:
        self.field, self.effects = self.add_child(Field(layout=self.layout)), self.add_child(Effects())
        self.fighters = [
            self.add_child(Fighter(name=name, title=name, color=fw.Color(color), position=start, effects=self.effects))
            for (name, color), start in zip(SEATS.items(), STARTS, strict=True)
        ]
        for fighter in self.fighters:
            fighter.fired.connect(self._on_fired)
        self.pickups = self.add_child(fw.MultiplayerSpawner(spawn_function=self._make_pickup))
        self.add_child(fw.MultiplayerSynchronizer(properties=["winner"]))
        self.add_child(Scoreboard(fighters=self.fighters, goal=GOAL))
        self.hud = self.get_node("/root/Hud")
        self.menu = self.hud.menu
        self.hud.submitted.connect(lambda text: self.say.rpc_id(HOST, text))
        self.menu.renamed.connect(lambda name: self.rename.rpc_id(HOST, name))
        self.menu.left.connect(self._take_charge)

        self._deadlines: dict[tuple[str, object], float] = {}
        api = self.multiplayer
        api.shared_scenes = [Arena]
        api.peer_connected.connect(self._on_peer_connected)
        api.peer_disconnected.connect(self._on_peer_disconnected)
        api.seat_released.connect(self._on_seat_released)
        api.connected_to_server.connect(self._on_joined)
        api.connection_failed.connect(self._on_cut_off)
        api.server_disconnected.connect(self._on_cut_off)
        if api.is_server() and self.seating:
            self._carry_on()
        elif api.is_server():
            self._take_charge()

    def _process(self, delta: float) -> None:
        if 0 <= self.winner < len(self.fighters):
            winner = self.fighters[self.winner]
            self.hud.banner.text, self.hud.banner.font_color = f"{winner.title} wins!", winner.color
        else:
            is_down = any(each.is_local_player and not each.health for each in self.fighters)
            self.hud.banner.text, self.hud.banner.font_color = "Back in a moment…" * is_down, NEWS

    def fighter_of(self, peer_id: int) -> Fighter | None:
        return next((each for each in self.fighters if each.player_id == peer_id), None)

    # Seats

    def _take_charge(self) -> None:
        for fighter in self.fighters:
            self._vacate(fighter)
        if not self.multiplayer.is_dedicated_server:
            self._seat_player(HOST)
            self.rename.rpc_id(HOST, self.menu.name_field.text)
        self._start_match()

    def _carry_on(self) -> None:
        for fighter, (peer_id, title) in zip(self.fighters, self.seating, strict=True):
            fighter.player_id, fighter.title = peer_id, title
            self._seat_bot(fighter)
            if peer_id == HOST or peer_id in self.multiplayer.get_peers():
                self._seat_player(peer_id)
        self._start_match()

    def _vacate(self, fighter: Fighter) -> None:
        fighter.player_id, fighter.title = 0, fighter.name
        self._seat_bot(fighter)

    def _seat_bot(self, fighter: Fighter) -> None:
        fighter.set_multiplayer_authority(HOST)
        fighter.controls = BotControls(field=self.field, rivals=self.fighters)
        fighter.is_bot = True

    def _seat_player(self, peer_id: int) -> Fighter:
        if (fighter := self.fighter_of(peer_id)) is None:
            fighter = next(each for each in self.fighters if not each.player_id)
            fighter.player_id, fighter.title, fighter.score = peer_id, f"Player {peer_id}", 0
        fighter.set_multiplayer_authority(peer_id)
        fighter.controls, fighter.is_bot = fighter.player_controls, False
        return fighter

    def _on_peer_connected(self, peer_id: int) -> None:
        if self.multiplayer.is_server():
            is_back, fighter = self.fighter_of(peer_id) is not None, self._seat_player(peer_id)
            if not is_back:
                self._respawn(fighter)
            self.multiplayer.multiplayer_peer.refuse_new_connections = all(each.player_id for each in self.fighters)
            self.announce.rpc(f"{fighter.title} {'is back' if is_back else 'joined'}", NEWS)

    def _on_peer_disconnected(self, peer_id: int) -> None:
        if self.multiplayer.is_seat_held(peer_id) and (fighter := self.fighter_of(peer_id)):
            self.announce.rpc(f"{fighter.title} was cut off, and a bot stands in", NEWS)
            self._seat_bot(fighter)

    def _on_seat_released(self, peer_id: int) -> None:
        if fighter := self.fighter_of(peer_id):
            self.announce.rpc(f"{fighter.title} left", NEWS)
            self._vacate(fighter)
            if peer := self.multiplayer.multiplayer_peer:
                peer.refuse_new_connections = False

    def _on_joined(self) -> None:
        for fighter in self.fighters:
            fighter.controls = fighter.player_controls  # only the one that the host gives us is heard
        self.rename.rpc_id(HOST, self.menu.name_field.text)

    def _on_cut_off(self) -> None:
        self._take_charge()
        self.menu.open(f"{self.multiplayer.disconnect_reason.message} You are playing offline.")

    # Chat. A client only asks: the host decides what is shown, and under whose name.

    @fw.rpc("any_peer", "call_local")
    def say(self, text: str) -> None:
        if (fighter := self._find_caller()) and not self._is_waiting("chat", fighter):
            self._wait("chat", fighter, CHAT_GAP_SECONDS)
            self.announce.rpc(f"{fighter.title}: {_tidy(text, MAX_CHAT_LENGTH)}", fighter.color)

    @fw.rpc("any_peer", "call_local")
    def rename(self, name: str) -> None:
        if fighter := self._find_caller():
            fighter.title = _tidy(name, MAX_NAME_LENGTH) or fighter.title

    @fw.rpc("call_local")
    def announce(self, text: str, color: fw.Color) -> None:
        self.hud.add_line(text, color)

    def _find_caller(self) -> Fighter | None:
        api = self.multiplayer
        return self.fighter_of(api.get_remote_sender_id()) if api.is_server() else None

    # Rules

    def _physics_process(self, delta: float) -> None:
        if not self.multiplayer.is_server():
            return
        self._played += delta
        if self.winner >= 0 and not self._is_waiting("interval"):
            seating = [(each.player_id, each.title) for each in self.fighters]
            self.multiplayer.change_scene(Arena, layout=(self.layout + 1) % len(LAYOUTS), seating=seating)
            return
        pickups = self.get_tree().get_nodes_in_group("pickups")
        for fighter in self.fighters:
            fighter.is_shielded = self._is_waiting("shield", fighter)
            fighter.has_spread = self._is_waiting("spread", fighter)
            if not fighter.health and not self._is_waiting("respawn", fighter):
                self._respawn(fighter)
            for pickup in pickups:
                if fighter.health and fighter.position.distance_to(pickup.position) < 2 * RADIUS:
                    self._collect(pickup, fighter)
        if not self._is_waiting("pickup"):
            self._wait("pickup", None, PICKUP_SECONDS)
            chance = self.get_tree().random
            if free_pads := [pad for pad in PADS if all(each.position != pad for each in pickups)]:
                self.pickups.spawn([chance.choice(("repair", "spread")), chance.choice(free_pads)])

    def _start_match(self) -> None:
        self.winner = -1
        self._deadlines.clear()
        self._wait("pickup", None, PICKUP_SECONDS / 2)
        for fighter, start in zip(self.fighters, STARTS, strict=True):
            fighter.score = 0
            self._respawn(fighter, start)

    def _respawn(self, fighter: Fighter, at: fw.Vector2 | None = None) -> None:
        others = [each.position for each in self.fighters if each is not fighter]
        fighter.position = at or max(STARTS, key=lambda start: min(map(start.distance_to, others)))
        facing = fighter.position.direction_to(CENTRE)
        fighter.motion = fighter.motion.replace(is_down=False, velocity=fw.Vector2.ZERO, facing=facing)
        fighter.health, fighter.is_shielded = FULL_HEALTH, True
        fighter.synchronizer.reset_interpolation()
        self._wait("shield", fighter, SHIELD_SECONDS)
        self._wait("spread", fighter, 0)

    def _on_fired(self, fighter: Fighter) -> None:
        self.effects.play("shot")
        muzzle = self.multiplayer.query_as_seen_by(fighter, lambda: fighter.position)
        for angle in (-0.2, 0, 0.2) if fighter.has_spread else (0,):
            direction = fighter.motion.facing.normalized().rotated(angle)
            bolt = Bolt(field=self.field, shooter=fighter, targets=self.fighters, direction=direction)
            bolt.position, bolt.rotation = muzzle + direction * (RADIUS - 2), direction.angle()
            bolt.struck.connect(self._on_struck)
            self.add_child(bolt).add_to_group("bolts")

    def _on_struck(self, bolt: Bolt, victim: Fighter) -> None:
        if not self.multiplayer.is_server() or self.winner >= 0:
            return
        victim.health -= 1
        victim.motion = victim.motion.replace(
            velocity=victim.velocity + bolt.direction * 260, is_down=not victim.health
        )
        if not victim.health:
            self._wait("respawn", victim, RESPAWN_SECONDS)
            bolt.shooter.score += 1
            if bolt.shooter.score >= GOAL:
                self.winner = self.fighters.index(bolt.shooter)
                self._wait("interval", None, INTERVAL_SECONDS)

    def _make_pickup(self, data: tuple[str, fw.Vector2]) -> Pickup:
        pickup = Pickup(kind=data[0], position=data[1])
        pickup.add_to_group("pickups")
        return pickup

    def _collect(self, pickup: Pickup, fighter: Fighter) -> None:
        if pickup.is_queued_for_deletion():
            return
        if pickup.kind == "repair":
            fighter.health = FULL_HEALTH
        else:
            self._wait("spread", fighter, SPREAD_SECONDS)
        self.show_collected.rpc(pickup.position)
        pickup.queue_free()

    @fw.rpc("call_local", "unreliable")
    def show_collected(self, position: fw.Vector2) -> None:
        self.effects.play("pickup")
        self.effects.burst(position, fw.Color.WHITE, 36)

    def _wait(self, what: str, who: object, seconds: float) -> None:
        self._deadlines[what, who] = self._played + seconds

    def _is_waiting(self, what: str, who: object = None) -> bool:
        return self._played < self._deadlines.get((what, who), 0)


def _tidy(text: str, length: int) -> str:
    """One line of it, with no control characters."""
    return "".join(each if each.isprintable() else " " for each in text[:length]).strip()
