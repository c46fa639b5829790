"""Local players: who has which device, who may join, and who is waiting for their gamepad to return."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from framework.core import Signal
from framework.input.devices import DeviceKind
from framework.input.events import InputEventJoypadConnection
from framework.input.seat import EVERYONE, Seat

MAX_PLAYERS = 64


def require_player(player: int) -> None:
    if not 0 <= player <= MAX_PLAYERS:
        raise ValueError(f"players are numbered from 1 to {MAX_PLAYERS}, and there is no player {player}")


class Joypad(NamedTuple):
    name: str = ""
    guid: str = ""


class Invitation(NamedTuple):
    action: str | None
    max_players: int


class Seating:
    def __init__(self, new_seat: Callable[[int], Seat]) -> None:
        self.grew = Signal[()]()
        self.changed = Signal[()]()  # a device has another owner
        self.joined = Signal[int]()
        self.disconnected = Signal[int]()
        self.reconnected = Signal[int]()
        self.seats = [new_seat(EVERYONE)]
        self.joypads: dict[int, Joypad] = {}
        self.unplugged: set[int] = set()
        self.joypad_players: dict[int, int] = {}
        self.keyboard_player = 1
        self.keyboard_users: set[int] = set()  # those who joined by a key, or were given the keyboard
        self.invitation: Invitation | None = None
        self._waiting: list[tuple[int, int, Joypad]] = []  # player, and the device and pad they lost
        self._new_seat = new_seat

    def seat(self, player: int) -> Seat:
        require_player(player)
        if player >= len(self.seats):
            self.seats += map(self._new_seat, range(len(self.seats), player + 1))
            self.grew.emit()
        return self.seats[player]

    def owns(self, player: int, kind: DeviceKind, device: int) -> bool:
        if player == EVERYONE:
            return True
        if kind is DeviceKind.JOYPAD:
            return self.joypad_players.get(device) == player
        return player == (self.keyboard_player if kind is DeviceKind.KEYBOARD else 1)

    def players(self) -> list[int]:
        """Those who have a device, or a seat kept for them."""
        waiting = (player for player, _, _ in self._waiting)
        return sorted({*self.joypad_players.values(), *self.keyboard_users, *waiting})

    def assign_joypad(self, player: int, device: int) -> None:
        self.seat(player)
        self._waiting = [each for each in self._waiting if each[0] != player]
        self.joypad_players[device] = player
        self.changed.emit()

    def assign_keyboard(self, player: int) -> None:
        self.seat(player)
        self.keyboard_users = self.keyboard_users - {self.keyboard_player} | {player}
        self.keyboard_player = player
        self.changed.emit()

    def leave(self, player: int) -> None:
        self._waiting = [each for each in self._waiting if each[0] != player]
        self.joypad_players = {device: who for device, who in self.joypad_players.items() if who != player}
        self.keyboard_users.discard(player)
        if self.keyboard_player == player:
            self.keyboard_player = EVERYONE
        self.changed.emit()

    def plug(self, event: InputEventJoypadConnection) -> None:
        device, pad = event.device, Joypad(event.name, event.guid)
        self.unplugged.discard(device)
        self.joypads[device] = pad
        # Pads of one model share a guid, so the old device number breaks the tie.
        claims = sorted((lost != device, player) for player, lost, old in self._waiting if old.guid in ("", pad.guid))
        if claims and device not in self.joypad_players:
            self.assign_joypad(claims[0][1], device)
            self.reconnected.emit(claims[0][1])

    def unplug(self, device: int) -> None:
        self.unplugged.add(device)
        pad = self.joypads.pop(device, Joypad())
        if player := self.joypad_players.pop(device, None):
            self._waiting.append((player, device, pad))
            self.changed.emit()
            self.disconnected.emit(player)

    def is_waiting(self, player: int) -> bool:
        return any(each[0] == player for each in self._waiting)

    def try_join(self, kind: DeviceKind, device: int, key_owners: list[int], keyed: list[int]) -> bool:
        """Seats whoever made this press, if they have no seat.

        `key_owners` have bindings of their own on it. `keyed` have any, so a pad leaves their seats till last.
        """
        assert self.invitation is not None
        taken = self.players()
        free = [player for player in range(1, self.invitation.max_players + 1) if player not in taken]
        if kind is DeviceKind.JOYPAD and device not in self.joypad_players:
            if self._waiting:
                player = self._waiting[0][0]
                self.assign_joypad(player, device)
                self.reconnected.emit(player)
                return True
            if not free:
                return False
            self.assign_joypad(player := min(free, key=keyed.__contains__), device)
        elif kind is DeviceKind.KEYBOARD and (owners := [player for player in key_owners if player in free]):
            self.keyboard_users.add(player := owners[0])
        elif kind is DeviceKind.KEYBOARD and free and not key_owners and not self.keyboard_users:
            self.assign_keyboard(player := free[0])
        else:
            return False
        self.joined.emit(player)
        return True
