"""What a peer may cost us. docs/multiplayer.md lists these, and a test keeps the two in step."""

MAX_MESSAGE_BYTES = 65_536
MAX_DATAGRAM_BYTES = 1_100  # fits in one QUIC packet on any path
MAX_ITEMS = 1_024
MAX_DEPTH = 16
MAX_PATH_BYTES = 1_024
MAX_MAGNITUDE = 4_294_967_296  # in a vector or a property of the engine: far outside any world
MAX_FLOAT = 1e100  # anywhere else. A game may make a place of it, so sums and squares must stay finite

MESSAGES_PER_SECOND = 600
BYTES_PER_SECOND = 262_144
BURST_SECONDS = 4  # a stalled host finds this much waiting, through no fault of the sender

MAX_BACKLOG_BYTES = 33_554_432
DRAIN_SECONDS = 60  # for a peer's backlog to hold up another peer, or a goodbye

MAX_OFFENCES = 60
OFFENCES_FORGIVEN_PER_SECOND = 2

DEFAULT_MAX_CLIENTS = 32
MAX_CLIENTS = 1_000
MAX_PENDING = 64
MAX_PENDING_PER_ADDRESS = 16
HANDSHAKE_SECONDS = 5

MAX_REPLICATED = 65_536


class Allowance:
    """A token bucket: it refills at `rate` a second, up to `capacity`, and starts full."""

    def __init__(self, rate: float, capacity: float) -> None:
        self._rate = rate
        self._capacity = self._left = capacity
        self._time = 0.0

    def spend(self, amount: float, now: float) -> bool:
        """Takes the amount, if there is that much."""
        left, self._time = self._left + (now - self._time) * self._rate, now
        if left > self._capacity:
            left = self._capacity
        self._left = left if amount > left else left - amount
        return amount <= left

    def refund(self, amount: float) -> None:
        self._left += amount
