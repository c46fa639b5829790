"""`Input`: what a node knows as `self.input`."""

from __future__ import annotations

from collections.abc import Mapping

from framework.core import Signal
from framework.core.godot_globals import NoSingleton
from framework.input.action_queries import ActionQueries
from framework.input.axes import Axis, axis_source, name_of_directions
from framework.input.binding import Binding, BindingLike
from framework.input.device_queries import DeviceQueries
from framework.input.devices import DeviceKind
from framework.input.injection import Injection
from framework.input.input_map import BindingSlot, axis_parts
from framework.input.pipeline import Pipeline
from framework.input.prompts import title
from framework.input.seat import EVERYONE
from framework.input.seating import Invitation


class Input(ActionQueries, DeviceQueries, Injection, metaclass=NoSingleton):
    """The state of the controls, for all devices together or for one local player."""

    def __init__(self, pipeline: Pipeline, player: int = EVERYONE, family: dict[int, Input] | None = None) -> None:
        super().__init__(pipeline, player)
        self._router = pipeline.router
        self._family = {} if family is None else family
        self._family[player] = self

    def push_context(self, name: str) -> None:
        """Puts a context on top. On the tree's own `Input`, it does so for every player."""
        self._pipeline.input_map.get_context(name)
        self._pipeline.contexts.append((name, self.player))
        self._pipeline.switch_context()

    def pop_context(self, name: str | None = None) -> str:
        """Removes the context that this `Input` pushed last, or its last with this name, and returns the name."""
        contexts = self._pipeline.contexts
        for index in reversed(range(len(contexts))):
            if contexts[index][1] == self.player and name in (None, contexts[index][0]):
                popped = contexts.pop(index)[0]
                self._pipeline.switch_context()
                return popped
        raise IndexError("no context has been pushed" if name is None else f'context "{name}" has not been pushed')

    def get_contexts(self) -> list[str]:
        """The pushed contexts, from the bottom up."""
        return list(self._seat.contexts)

    def for_player(self, player: int) -> Input:
        """The `Input` of a local player, counted from 1. Player 1 starts with the keyboard and mouse."""
        return self._family.get(player) or Input(self._pipeline, player, self._family)

    def get_players(self) -> list[int]:
        """The players who have joined or been given a device, those waiting for their gamepad included."""
        return self._pipeline.seating.players()

    def is_waiting_for_joypad(self) -> bool:
        """Whether this player's gamepad has been unplugged, and their seat is being kept."""
        return self._pipeline.seating.is_waiting(self._one_player())

    def get_keyboard_player(self) -> int:
        """The player who has the mouse and the common keys, or 0 if nobody has."""
        return self._pipeline.seating.keyboard_player

    def assign_joypad(self, device: int) -> None:
        """Gives this player a gamepad. If it is unplugged, the seat waits and takes it back."""
        self._pipeline.seating.assign_joypad(self._one_player(), device)

    def assign_keyboard(self) -> None:
        """Gives this player the mouse, and the keys that are not another player's own."""
        self._pipeline.seating.assign_keyboard(self._one_player())

    def leave(self) -> None:
        """Gives up this player's devices and seat."""
        self._pipeline.seating.leave(self._one_player())

    def accept_joins(self, action: str | None = None, max_players: int = 4) -> None:
        """From now on, a device with no seat takes one by pressing `action`, or any button. Nothing sees that press."""
        if action is not None:
            self._pipeline.require(action)
        self._pipeline.seating.invitation = Invitation(action, max_players)

    def stop_accepting_joins(self) -> None:
        """Undoes `accept_joins`."""
        self._pipeline.seating.invitation = None

    @property
    def player_joined(self) -> Signal[int]:
        """Emitted with the player who pressed to join."""
        return self._pipeline.seating.joined

    @property
    def player_disconnected(self) -> Signal[int]:
        """Emitted with the player whose gamepad was unplugged."""
        return self._pipeline.seating.disconnected

    @property
    def player_reconnected(self) -> Signal[int]:
        """Emitted with the player who has a gamepad again."""
        return self._pipeline.seating.reconnected

    @property
    def prompts_changed(self) -> Signal[()]:
        """Emitted when labels may have changed: another device, layout, binding or context."""
        return self._pipeline.prompts.changed[self.player]

    def get_last_device_kind(self) -> DeviceKind:
        """The kind of device that this player used last."""
        return self._last_device()[0]

    def get_action_label(self, action: str, kind: DeviceKind | None = None) -> str:
        """What to tell the player to press, such as "Z" or "Cross". It is empty if nothing is bound.

        It is for the last-used kind of device, or another if that has no binding; or for `kind` alone.
        """
        self._pipeline.require(action)
        kinds = [kind] if kind else [self.get_last_device_kind(), *DeviceKind]
        return next(filter(None, (self._label(action, each) for each in kinds)), "")

    def get_binding_label(self, binding: BindingLike) -> str:
        """A binding as the player's layout or gamepad labels it."""
        return self._pipeline.prompts.label(Binding.of(binding), self.get_joy_name(self._last_device()[1]))

    def set_keyboard_layout(self, labels: Mapping[int, str]) -> None:
        """Gives the label of each key position. A window does this; without one it is learnt from events."""
        self._pipeline.prompts.set_layout(labels)

    def get_keyboard_layout(self) -> dict[int, str]:
        """The labels that are known for key positions."""
        return dict(self._pipeline.prompts.layout)

    def set_text_input(self, active: bool, secret: bool = False) -> None:
        """Says whether a text field has focus. While one has, every key polls as released."""
        self._pipeline.set_typing(active, secret)

    def is_text_input_active(self) -> bool:
        """Whether a text field has focus."""
        return self._router.is_typing

    def is_text_input_secret(self) -> bool:
        """Whether that field is a secret one, whose keys nothing may show or store."""
        return self._pipeline.is_typing_secret

    def _one_player(self) -> int:
        if self.player == EVERYONE:
            raise ValueError("say which player: input.for_player(2).assign_joypad(device)")
        return self.player

    def _last_device(self) -> tuple[DeviceKind, int]:
        pads = self.get_connected_joypads()
        first = DeviceKind.JOYPAD if self.player and pads else DeviceKind.KEYBOARD
        kind, device = self._pipeline.prompts.last_used.get(self.player, (first, -1))
        return kind, device if kind is DeviceKind.JOYPAD and device >= 0 else next(iter(pads), 0)

    def _label(self, action: str, kind: DeviceKind) -> str:
        input_map = self._pipeline.input_map
        if axis := input_map.get_axis(action):
            return self._axis_label(action, axis, kind)
        for context in (*self._seat.active_contexts(), *input_map.get_contexts(), None):
            for player in (self.player, EVERYONE, *input_map.get_players()):
                for binding in input_map.get_bindings(BindingSlot(action, context, player)):
                    if binding.device_kind is kind:
                        return self.get_binding_label(binding)
        return ""

    def _axis_label(self, name: str, axis: Axis, kind: DeviceKind) -> str:
        """A whole stick or the mouse by its name, or else its directions one by one."""
        input_map = self._pipeline.input_map
        pairs = list(zip(axis_parts(name), axis.actions, strict=False))
        directions = [[each for each in pair if each and input_map.has_action(each)] for pair in pairs]
        bound = [
            {
                each.controls[0]
                for action in actions
                for each in input_map.get_bindings(action)
                if each.device_kind is kind
            }
            for actions in directions[: 4 if axis.is_vector else 2]
        ]
        mouse = (each for each in axis.bindings if kind is DeviceKind.KEYBOARD and axis_source(each).relative)
        if whole := next(mouse, None) or name_of_directions(bound):
            return title(whole.removeprefix("pad/").removeprefix("xr/").replace("/", " "))
        left, right, up, down = (
            next(filter(None, (self._label(action, kind) for action in actions)), "") for actions in directions
        )
        return "/".join(filter(None, (up, left, down, right)))
