"""`AnimationNodeTransition`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Property, UnknownNameError
from framework.core.conversions import not_negative
from framework.core.errors import unknown
from framework.scene.animation.channels import FAINT
from framework.scene.animation.graph.node import AnimationNodeSync, as_curve, checked_name
from framework.scene.animation.graph.runner import JUMPS, NO_TIME, PASSES, Runner, Timing, is_restart

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

    Curve = Any  # it is on a higher floor; a scene file finds the real class by this name


class Options(NamedTuple):
    auto_advance: bool = False
    break_loop_at_end: bool = False
    reset: bool = True


class _Switch(Runner):
    PARAMETERS = {"transition_request": str, "current_state": None, "current_index": None}  # noqa: RUF012
    current_index = 0
    previous: int | None = None
    fade_left = 0.0
    _request = ""

    @property
    def current_state(self) -> str:
        return str(self.node.get_input_name(self.current_index)) if self.node.get_input_count() else ""

    @current_state.setter
    def current_state(self, name: str) -> None:
        """For a saved tree."""
        self.current_index = max(self.node.find_input(name), 0)

    @property
    def transition_request(self) -> str:
        return self._request

    @transition_request.setter
    def transition_request(self, name: str) -> None:
        if name and self.node.find_input(name) < 0:
            raise UnknownNameError(unknown("input", name, self.node.inputs))
        self._request = name

    def link(self, graph: Graph, path: str, depth: int) -> None:
        count = self.node.get_input_count()
        if not 0 <= self.current_index < count or (self.previous or 0) >= count:
            self.current_index, self.previous = 0, None

    def run(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        node, inputs, resets = self.node, self.inputs, False
        if not inputs:
            return NO_TIME
        if self._request:
            wanted, self._request = int(node.find_input(self._request)), ""
            if wanted == self.current_index and node.allow_transition_to_self:
                self.previous = None
                if node.is_input_reset(wanted):
                    return inputs[wanted].play(graph, 0.0, delta, seek or JUMPS, weight)
            elif wanted not in (-1, self.current_index):
                self.previous, self.current_index, self.fade_left = self.current_index, wanted, node.xfade_time
                resets = node.is_input_reset(wanted) and not seek
        if seek and is_restart(time, seek):
            self.previous = None
        current, previous = self.current_index, self.previous
        for index, each in enumerate(inputs) if node.sync else ():
            if index not in (current, previous):
                each.play(graph, time, delta, seek, 0.0)
        if previous is None:
            timing = inputs[current].play(graph, time, delta, seek, weight)
            advances, breaks_loop, _ = node._fw_options[current]
            if advances and (timing.left_in_pass if breaks_loop else timing.left) <= node.xfade_time + FAINT:
                self._request = node.get_input_name((current + 1) % len(inputs))
            return timing
        old, new = self._shares()
        timing = inputs[current].play(graph, 0.0 if resets else time, delta, JUMPS if resets else seek, weight * new)
        inputs[previous].play(graph, time, delta, seek if node.sync or node.xfade_time else PASSES, weight * old)
        if not seek:
            self.previous = previous if self.fade_left > FAINT else None
            self.fade_left -= abs(delta)
        return timing

    def _shares(self) -> tuple[float, float]:
        """Neither is quite zero during a fade, so that the keys at its ends are met."""
        if not self.node.xfade_time:
            return 0.0, 1.0
        old = self.fade_left / self.node.xfade_time  # as in Godot, the last frame may go a little past zero
        old = old if self.node.xfade_curve is None else self.node.xfade_curve.sample(old)
        return old if abs(old) >= FAINT else FAINT, 1.0 - old if abs(1.0 - old) >= FAINT else FAINT


class AnimationNodeTransition(AnimationNodeSync):
    """Plays one of its inputs, and fades to another whose name is given to the parameter `transition_request`."""

    xfade_time = Property(0.0, not_negative)
    xfade_curve = Property["Curve | None"](None, as_curve)
    allow_transition_to_self = False
    """Whether asking for the current input starts it again."""

    _fw_options: tuple[Options, ...] = ()
    _fw_runner = _Switch

    @property
    def inputs(self) -> Sequence[str]:
        """The names of its inputs. The first plays at the start."""
        return self._fw_inputs

    @inputs.setter
    def inputs(self, names: Sequence[str]) -> None:
        self._fw_inputs = tuple(map(checked_name, names))
        self._fw_options = (*self._fw_options, *[Options()] * len(names))[: len(names)]
        self.emit_changed()

    @property
    def input_count(self) -> int:
        """How many inputs it has. New ones are called `state_0` and so on."""
        return len(self._fw_inputs)

    @input_count.setter
    def input_count(self, count: int) -> None:
        if not 0 <= count <= 1024:
            raise ValueError(f"input_count is from 0 to 1024, and cannot be {count}")
        self.inputs = [*self.inputs[:count], *(f"state_{index}" for index in range(len(self.inputs), count))]

    def add_input(self, name: str) -> None:
        """Adds an input."""
        self.inputs = [*self.inputs, name]

    def set_input_name(self, index: int, name: str) -> None:
        """Renames an input."""
        [*names] = self.inputs
        names[index] = name
        self.inputs = names

    def set_input_as_auto_advance(self, index: int, enable: bool) -> None:
        """Whether the next input takes over when this one ends."""
        self._fw_set_option(index, auto_advance=enable)

    def is_input_set_as_auto_advance(self, index: int) -> bool:
        """Whether the next input takes over when this one ends."""
        return self._fw_options[index].auto_advance

    def set_input_break_loop_at_end(self, index: int, enable: bool) -> None:
        """Whether, for that, a loop ends after one pass."""
        self._fw_set_option(index, break_loop_at_end=enable)

    def set_input_reset(self, index: int, enable: bool) -> None:
        """Whether an input starts from its beginning each time, as it does by default."""
        self._fw_set_option(index, reset=enable)

    def is_input_reset(self, index: int) -> bool:
        """Whether an input starts from its beginning each time."""
        return self._fw_options[index].reset

    def _fw_set_option(self, index: int, **change: bool) -> None:
        options = list(self._fw_options)
        options[index] = options[index]._replace(**change)
        self._fw_options = tuple(options)
        self.emit_changed()
