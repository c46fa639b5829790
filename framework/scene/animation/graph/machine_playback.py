"""`AnimationNodeStateMachinePlayback`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import Object, Signal

if TYPE_CHECKING:
    from framework.scene.animation.graph.machine import MachineRunner


class AnimationNodeStateMachinePlayback(Object):
    """Steers one state machine of one tree: `tree["parameters/playback"]`. It takes effect in the next frame."""

    state_started = Signal[str]()
    """Emitted with a state's name as it is entered."""
    state_finished = Signal[str]()
    """Emitted with a state's name once a transition from it has faded it out."""

    _fw_machine: MachineRunner
    _fw_prefix = ""
    """For a group's, what the names of its states start with."""

    def travel(self, to_node: str, reset_on_teleport: bool = True) -> None:
        """Goes to a state by the shortest chain of transitions or, if there is none, at once."""
        machine = self._fw_machine
        machine.travel_to = machine.routes.state_for(self._fw_prefix + to_node)
        machine.resets_on_teleport, machine.stops = reset_on_teleport, False

    def start(self, node: str, reset: bool = True) -> None:
        """Goes to a state at once."""
        machine = self._fw_machine
        machine.start_at = machine.routes.state_for(self._fw_prefix + node)
        machine.travel_to, machine.path, machine.resets, machine.stops = "", (), reset, False

    def next(self) -> None:
        """Takes the transition that it is waiting for, without waiting for the state or the fade to end."""
        self._fw_machine.skips = True

    def stop(self) -> None:
        """Plays nothing, until `start` or `travel`."""
        self._fw_machine.stops = True

    def is_playing(self) -> bool:
        """Whether it has started, and has not been stopped."""
        return self._fw_machine.is_playing

    def get_current_node(self) -> str:
        """The state that it is in, or is fading into."""
        return self._fw_own_name(self._fw_machine.current)

    def get_fading_from_node(self) -> str:
        """The state that it is fading out of, or ""."""
        return self._fw_own_name(self._fw_machine.fading_from)

    def get_travel_path(self) -> list[str]:
        """The states that it has yet to travel through."""
        return [name for name in dict.fromkeys(map(self._fw_own_name, self._fw_machine.path)) if name]

    def get_current_play_position(self) -> float:
        """Seconds into the current state's animation."""
        return self._fw_machine.now.position

    def get_current_length(self) -> float:
        """The length of the current state's animation."""
        return self._fw_machine.now.length

    def _fw_own_name(self, state: str) -> str:
        return state.removeprefix(self._fw_prefix).partition("/")[0] if state.startswith(self._fw_prefix) else ""
