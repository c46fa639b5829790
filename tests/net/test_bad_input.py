"""A peer is untrusted: what it gets wrong is dropped and counted, and the game goes on."""

import struct
import tracemalloc
import zlib
from contextlib import suppress
from pathlib import Path

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framework as fw
from framework.movement.fields import pack_input
from framework.net.session import limits
from framework.net.session.link import Received
from framework.net.session.messages import FIELDS, Kind, decode, decode_snapshot, encode
from framework.net.session.packing import DecodeError, pack, unpack
from tests.support.network import Level, Party, create_tree, send_raw

pytestmark = pytest.mark.net

RUN = pack_input(fw.InputState(fw.Vector2.RIGHT))
LEVEL = "/root/Level"
OWN_PAWN, OTHERS_PAWN = 1, 3  # the ids that the first two heroes get

finite = st.floats(allow_nan=False, allow_infinity=False)
leaves = (
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | finite | st.text(max_size=8) | st.binary(max_size=9)
)
values = st.recursive(
    leaves | st.builds(fw.Vector2, finite, finite),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2) | st.integers(0, 3), inner, max_size=3)
    ),
    max_leaves=8,
)
plausible = {
    int: st.integers(-1, 6) | st.integers(-(2**63), 2**64 - 1),
    str: st.sampled_from(
        [LEVEL, f"{LEVEL}/Hero2", f"{LEVEL}/Hero2/MultiplayerSynchronizer", "say", "free", "", "../.."]
    ),
    bytes: st.binary(max_size=20) | values.map(lambda value: zlib.compress(pack([[1, [value]]]), wbits=-15)),
    list: st.lists(values | st.just(RUN), max_size=4),
    dict: st.dictionaries(st.integers(-1, 2), values, max_size=2),
    object: values,
}
messages = st.one_of(
    st.tuples(*(plausible[each] for each in fields.values())).map(lambda chosen, kind=kind: encode(kind, *chosen))
    for kind, fields in FIELDS.items()
)


@st.composite
def damaged(draw):
    data = bytearray(draw(messages))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        data[start : start + draw(st.integers(0, 2))] = draw(st.binary(max_size=3))
    return bytes(data)


@settings(max_examples=500)
@given(st.binary(max_size=200) | damaged())
def test_the_decoder_raises_only_its_own_error(data):
    with suppress(DecodeError):
        decode_snapshot(data)
    with suppress(DecodeError):
        kind, fields = decode(data)
        assert decode(encode(kind, *fields)) == (kind, fields)


@given(values)
def test_plain_values_survive(value):
    assert unpack(pack(value)) == value


@settings(max_examples=60)
@given(st.lists(messages | damaged(), min_size=5, max_size=15))
def test_no_message_stops_a_host_or_a_client(batch):
    party = Party(2)
    for data in batch:
        send_raw(party.client, data)
    party.step(8)
    party.scenes[2].say.rpc("still here")
    party.step(2)
    assert party.scenes[0].said[-1] == (3, "still here")
    to_victim = party.clients[1].multiplayer.multiplayer_peer.link.other_end
    for data in batch:
        to_victim.send(data, reliable=True)
    party.step(8)


def test_bombs_allocate_little():
    tracemalloc.start()
    try:
        for data in (
            b"\xdc\xea\x60" * 20_000,
            b"\xdc\x04\x00" * 20_000,
            b"\xdd\xff\xff\xff\xff",
            b"\xdb\xff\xff\xff\xff",
        ):
            with pytest.raises(DecodeError):
                decode(data)
        with pytest.raises(DecodeError):
            decode_snapshot(zlib.compress(bytes(5_000_000), wbits=-15))
        assert tracemalloc.get_traced_memory()[1] < 12_000_000
    finally:
        tracemalloc.stop()


def call(*arguments, path=LEVEL, name="say"):
    return msgpack.packb([int(Kind.CALL), 0, 0, path, name, list(arguments)])


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        pytest.param(b"", "malformed", id="empty"),
        pytest.param(b"\xc1", "malformed", id="not msgpack"),
        pytest.param(call("hi") + b"\0", "malformed", id="trailing bytes"),
        pytest.param(call("x" * 70_000), "oversized", id="oversized"),
        pytest.param(call(nested(40)), "malformed", id="deep"),
        pytest.param(call(float("nan")), "malformed", id="NaN"),
        pytest.param(call(msgpack.ExtType(0, struct.pack("<dd", 0, 1e999))), "malformed", id="inf vector"),
        pytest.param(call(msgpack.Timestamp(1)), "malformed", id="timestamp"),
        pytest.param(call(name="queue_free"), "not_rpc", id="unmarked method"),
        pytest.param(call(name="__class__"), "not_rpc", id="dunder"),
        pytest.param(call("hi", path="/root/Nowhere"), "unknown_node", id="no such node"),
        pytest.param(call(5), "bad_arguments", id="wrong type"),
        pytest.param(call("a", "b"), "bad_arguments", id="wrong count"),
        pytest.param(encode(Kind.FORGET, 1), "malformed", id="the host's message"),
        pytest.param(encode(Kind.HELLO, b"", []), "malformed", id="second greeting"),
        pytest.param(encode(Kind.INPUT, OTHERS_PAWN, 900, [RUN]), "not_authority", id="another's pawn"),
        pytest.param(encode(Kind.CLIENT_STATE, OWN_PAWN, 9, {0: 999}, 0, []), "not_authority", id="its own health"),
        pytest.param(encode(Kind.INPUT, OWN_PAWN, 900, [struct.pack("<Bff", 0, 1, 1)]), "bad_input", id="long move"),
        pytest.param(encode(Kind.INPUT, OWN_PAWN, 900, [b"\0" + b"\xff" * 8]), "bad_input", id="NaN move"),
        pytest.param(encode(Kind.INPUT, OWN_PAWN, 900, [RUN, "123456789"]), "bad_input", id="text as input"),
        pytest.param(encode(Kind.INPUT, OWN_PAWN, 900, [RUN] * 200), "malformed", id="long run of ticks"),
    ],
)
def test_a_bad_message_is_dropped_and_counted(data, fault):
    party, reports = Party(2), []
    party.host.multiplayer.message_dropped.connect(lambda *report: reports.append(report))
    send_raw(party.client, data)
    party.step(10)
    assert party.host.multiplayer.dropped == {fault: 1} and reports == [(2, fault)]
    assert party.host.multiplayer.get_peers() == [2, 3] and not party.clients[1].multiplayer.dropped
    assert not any(scene.said for scene in party.scenes)
    assert [party.scenes[0].hero(peer_id).position.x for peer_id in (2, 3)] == [40, 60]


def test_a_persistent_offender_is_disconnected_and_the_others_play_on(caplog):
    party = Party(2)
    party.clients[1].input.set_key(fw.Key.D, True)
    for _ in range(90):
        if party.client.multiplayer.has_multiplayer_peer():
            send_raw(party.client, call(name="\x1b[2Jfree"))
        party.step()
    assert party.client.multiplayer.disconnect_reason is fw.DisconnectReason.BAD_MESSAGES
    assert party.host.multiplayer.get_peers() == [3] and party.scenes[0].hero(3).position.x > 300
    assert len(caplog.records) == 2 and "\x1b" not in caplog.text


@pytest.mark.parametrize(("size", "count"), [(1, 3_000), (60_000, 100)])
def test_a_flood_is_cut_off(size, count):
    party = Party(2)
    for _ in range(count):
        send_raw(party.client, Kind.CALL, 1, 0, LEVEL, "say", ["x" * size])  # without waiting for credit
    party.step(3)
    assert len(party.scenes[0].said) <= limits.BURST_SECONDS * min(600, limits.BYTES_PER_SECOND / size)
    assert party.host.multiplayer.dropped["too_fast"] and party.host.multiplayer.get_peers() == [3]


@pytest.mark.parametrize("ticks_per_frame", [1.2, 3])
def test_extra_ticks_buy_no_speed(ticks_per_frame):
    party = Party()
    party.client.paused = True  # so that only the forged input arrives
    hero, sent = party.scenes[0].hero(2), 100
    start = hero.ticks
    for frame in range(1, 601):
        due = 100 + int(frame * ticks_per_frame)
        if party.client.multiplayer.has_multiplayer_peer():
            send_raw(party.client, Kind.INPUT, OWN_PAWN, sent, [RUN] * (due - sent))
        party.step()
        sent = due
        assert hero.ticks - start <= frame + 18
    assert party.host.multiplayer.dropped["too_many_ticks"] > 50
    assert party.host.multiplayer.get_peers() == ([2] if ticks_per_frame < 2 else [])


def test_trickling_input_buys_no_slow_motion():
    party = Party()
    party.client.paused = True
    hero = party.scenes[0].hero(2)
    for tick in range(100, 160):
        send_raw(party.client, Kind.INPUT, OWN_PAWN, tick, [RUN])
        party.step(10)
    assert hero.ticks > 560


def test_a_call_that_raises_for_a_client_does_not_stop_the_host(caplog):
    class Careless(Level):
        @fw.rpc("any_peer")
        def pick(self, index):
            self.said.append("ab"[index])

    party = Party(2, Careless)
    party.scenes[1].pick.rpc(5)
    party.scenes[1].pick.rpc(1)
    party.step(3)
    assert party.scenes[0].said == party.scenes[2].said == ["b"]
    assert party.host.multiplayer.dropped == {"call_failed": 1} and "IndexError: string index" in caplog.text


def test_a_clients_call_that_raises_after_an_await_stops_nobody(caplog):
    class Careless(Level):
        @fw.rpc("any_peer")
        async def pick(self, index):
            await self.get_tree().process_frame
            self.said.append("ab"[index])

    party = Party(2, Careless)
    party.scenes[1].pick.rpc(5)
    party.scenes[1].pick.rpc(1)
    party.step(5)
    assert party.scenes[0].said == party.scenes[2].said == ["b"]
    assert party.host.multiplayer.dropped == party.clients[1].multiplayer.dropped == {"call_failed": 1}
    assert "IndexError: string index" in caplog.text
    party.scenes[0].pick.rpc(5)
    with pytest.raises(IndexError):
        party.step(5)


@pytest.mark.parametrize("place", [(1e30, 0), (0, -1e30), (1e300, 1e300)])
def test_a_pawn_that_is_sent_far_away_freezes_nobody(place):
    party = Party(2)
    party.scenes[0].hero(2).position = place
    party.step(20)
    assert party.scenes[1].hero().position.x == pytest.approx(place[0])


def test_strangers_hold_few_seats_briefly_and_hear_nothing():
    party = Party(1)
    strangers = [party.network.create_client() for _ in range(limits.MAX_PENDING + 10)]
    strangers[0].link.send(call("no invite"), reliable=True)
    party.step(5)
    assert party.host.multiplayer.dropped == {"too_many_handshakes": 10, "malformed": 1}
    party.step(60 * limits.HANDSHAKE_SECONDS)
    assert not any(isinstance(event, Received) for each in strangers for event in each.poll(0))
    assert not party.scenes[0].said
    assert party.join().multiplayer.get_unique_id() == 3


def test_a_closed_door_turns_newcomers_away():
    party = Party(0)
    party.host.multiplayer.multiplayer_peer.refuse_new_connections = True
    tree = create_tree(party.network.create_client())
    party.step(5)
    assert tree.multiplayer.disconnect_reason is fw.DisconnectReason.SERVER_FULL


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "multiplayer.md").read_text(encoding="utf-8")
    table = page.partition("## Limits")[2]
    for name, value in vars(limits).items():
        assert not name.isupper() or f"{value:,}" in table, name
