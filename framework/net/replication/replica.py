"""A client's copy of one of the host's synchronizers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from framework.control import Pawn
from framework.net.replication.interpolation import Interpolator
from framework.net.replication.prediction import Predictor
from framework.net.replication.state_sender import StateSender
from framework.net.replication.synced_state import Sample, SyncedState, assign
from framework.net.replication.synchronizer import MultiplayerSynchronizer
from framework.net.replication.values import from_plain
from framework.net.session.base import log
from framework.net.session.messages import Refusal
from framework.scene import Node

if TYPE_CHECKING:
    from framework.net.replication.presenter import Presenter

_NOT_THE_SENDER = (
    "this peer has authority over %r, but only the host's values are sent. "
    'Give it sent_by="authority" to trust this peer with them, or sent_by="server" if that is what you meant.'
)


@dataclass(eq=False)
class ReceivedState:
    """The latest word on a synchronizer, which this tree may not have yet."""

    id: int
    path: str
    signature: int
    authority: int
    values: dict[Any, Any]
    sample: list[Any]
    sample_tick: int = -1
    last_input_tick: int = 0
    replica: Replica | None = None


class Replica(SyncedState):
    """Applies what the host says to the local nodes. Its methods raise Refusal for values that do not fit."""

    predictor: Predictor | None = None
    interpolator: Interpolator | None = None
    sender: StateSender | None = None
    """In place of an interpolator, if this peer's values are the ones that count."""

    def __init__(self, synchronizer: MultiplayerSynchronizer) -> None:
        super().__init__(synchronizer)
        self._model = self.read_sample()

    def preview(self, received: ReceivedState) -> None:
        """Sets everything once, with no signals, so that the root's `_ready` can see it."""
        if self.get_signature() == received.signature:
            self._take_authority(received)
            Interpolator(self, self.read(received.sample), moves_pawn=True)
            assign(self.properties, received.values, is_from_host=True)

    def start(self, received: ReceivedState, presenter: Presenter) -> None:
        sample, pawn = self.read(received.sample), self.pawn
        self._take_authority(received)
        is_own = self.holder.is_multiplayer_authority()
        if is_own and self.is_sent_by_authority:
            self.sender = StateSender(self, received.values)
        else:
            self.interpolator = Interpolator(self, sample, moves_pawn=not is_own)
        if is_own and self.synchronizer.sent_by is None and not _is_part_of_a_pawn(self.root):
            log.warning(_NOT_THE_SENDER, self.synchronizer)
        if pawn is not None and is_own:
            pawn.set_state(sample.pawn_state)
            self.predictor = Predictor(pawn, self.synchronizer, presenter, received.last_input_tick, sample.teleports)
        if pawn is not None:
            pawn.driver = self.predictor.drive if self.predictor else _stand_still

    def stop(self, received: ReceivedState) -> None:
        if self.pawn is not None:
            self.pawn.driver = None
        if self.predictor is not None:
            received.last_input_tick = self.predictor.last_tick
            self.predictor.easing.stop()
        self.interpolator = self.sender = None  # they hold it, and so its nodes, in a cycle

    def read(self, plain: list[Any]) -> Sample:
        sample: Sample = _fit(self._model, plain)
        return sample

    def read_pawn_state(self, plain: list[Any]) -> Any:
        return _fit(self._model.pawn_state, plain)

    def set_values(self, values: dict[Any, Any]) -> None:
        if values and self.sender is None:
            assign(self.properties, values, is_from_host=True)
            self.announce(self.synchronizer.delta_synchronized)

    def _take_authority(self, received: ReceivedState) -> None:
        if self.holder.get_multiplayer_authority() != received.authority:
            self.holder.set_multiplayer_authority(received.authority)


def _is_part_of_a_pawn(node: Node | None) -> bool:
    return node is not None and (isinstance(node, Pawn) or _is_part_of_a_pawn(node.get_parent()))


def _fit(model: object, plain: list[Any]) -> Any:
    try:
        return from_plain(model, plain)
    except (TypeError, ValueError) as error:
        raise Refusal("bad_state", str(error), is_offence=False) from None  # the host may only be passing it on


def _stand_still(delta: float) -> None:
    """Snapshots move it."""
