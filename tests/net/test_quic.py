"""The real transport, on 127.0.0.1. Time is passed in, so nothing here sleeps."""

import socket
from dataclasses import replace
from random import Random

import pytest

import framework as fw
from framework.net.session import limits
from framework.platform.quic import Invite, create_client, create_server
from framework.platform.quic.certificate import REQUEST, create_certificate
from framework.platform.quic.invite import parse_address
from tests.support.loopback import BadWire, Loopback
from tests.support.network import signals_of

pytestmark = pytest.mark.net


@pytest.fixture
def game():
    loopback = Loopback()
    yield loopback
    loopback.close()


@pytest.fixture
def stranger():
    with socket.socket(type=socket.SOCK_DGRAM) as opened:
        opened.bind(("127.0.0.1", 0))
        opened.settimeout(5)
        yield opened


def test_it_listens_on_loopback_and_plays(game):
    assert game.invite.address.host == "127.0.0.1"
    first, second = game.join(), game.join()
    first.current_scene.say.rpc("ж" * 30_000)
    first.input.set_key(fw.Key.D, True)
    game.step(40)
    first.input.release_all()
    game.step(60)
    assert second.current_scene.said == [(2, "ж" * 30_000)]
    assert len({tree.current_scene.hero(2).position for tree in game.trees}) == 1
    assert first.current_scene.hero().position.x > 150 and not first.current_scene.hero().synchronizer.corrections


@pytest.mark.parametrize("part", ["secret", "fingerprint"])
def test_a_wrong_invite_is_refused(game, part):
    tree = game.add(replace(game.invite, **{part: getattr(game.invite, part)[::-1]}))
    events = signals_of(tree)
    game.wait_until(lambda: events)
    assert events == ["invite_rejected", "connection_failed"] and not game.host.multiplayer.get_peers()


def test_it_plays_through_loss_below_quic(game):
    clients = game.add(), game.add()
    for seed, tree in enumerate(game.trees):
        BadWire(tree.multiplayer.multiplayer_peer, tree, seed)
    game.wait_until(lambda: all(len(tree.multiplayer.get_peers()) == 2 for tree in clients))
    game.step(120)
    player, peer_id = clients[0], clients[0].multiplayer.get_unique_id()
    for frame in range(900):
        player.input.set_key(fw.Key.SPACE, frame % 60 < 5)
        player.input.set_key(fw.Key.D, frame % 100 < 30)
        game.step()
    game.step(180)
    heroes = [tree.current_scene.hero(peer_id) for tree in game.trees]
    assert heroes[0].jumps == heroes[1].jumps == 15
    assert len({hero.position for hero in heroes}) == 1


def test_an_impostor_who_shows_the_right_certificate_never_learns_the_secret(game):
    configuration = game.server._configuration
    configuration.certificate, configuration.private_key = create_certificate()
    tree = game.join()
    assert tree.multiplayer.disconnect_reason is fw.DisconnectReason.WRONG_INVITE
    assert tree.multiplayer.bytes_sent == game.host.multiplayer.bytes_received == 0


def test_reasons_cross_the_wire(game):
    first, second, third = game.join(), game.join(), game.join()
    game.host.current_scene.say.rpc_id(2, "goodbye")
    game.host.multiplayer.disconnect_peer(2)
    game.wait_until(lambda: first.multiplayer.disconnect_reason)
    game.server.close()
    game.wait_until(lambda: second.multiplayer.disconnect_reason)
    reasons = [tree.multiplayer.disconnect_reason.name for tree in (first, second, third)]
    assert reasons == ["KICKED", "CLOSED", "SERVER_FULL"] and first.current_scene.said == [(1, "goodbye")]


def test_a_host_that_never_answers_is_named(game, stranger):
    tree = game.join(replace(game.invite, address=parse_address(f":{stranger.getsockname()[1]}")))
    assert tree.multiplayer.disconnect_reason is fw.DisconnectReason.NO_ANSWER


def test_an_oversized_message_is_skipped_and_the_stream_goes_on(game):
    client = game.join()
    client.multiplayer.multiplayer_peer.link.send(bytes(200_000), reliable=True)
    client.current_scene.say.rpc_id(1, "after")
    game.wait_until(lambda: game.host.current_scene.said)
    assert game.host.multiplayer.dropped == {"oversized": 1}


@pytest.mark.parametrize(
    "misuse",
    [
        lambda quic: quic.send_stream_data(4, b"another stream"),
        lambda quic: quic.stop_stream(0, 0),
    ],
)
def test_misusing_streams_ends_only_that_connection(game, misuse):
    bad, good = game.join(), game.join()
    misuse(bad.multiplayer.multiplayer_peer.link.connection)
    game.host.current_scene.say.rpc("to all")
    game.step(30)
    assert game.host.multiplayer.get_peers() == [3] and good.current_scene.said == [(1, "to all")]


def test_noise_on_the_port_is_ignored(game, stranger):
    client, chance = game.join(), Random(1)
    for size in [*range(40), *[1_200] * 200]:
        header = chance.choice([b"", b"\xc0\0\0\0\x01\x08", b"\xc0\0\0\0\0", b"\xf0\0\0\0\x01", b"\x40"])
        stranger.sendto((header + chance.randbytes(size))[:size], game.invite.address)
        game.step()
    client.current_scene.say.rpc_id(1, "fine")
    game.wait_until(lambda: game.host.current_scene.said)
    assert len(game.server._links) == 1


def test_the_certificate_is_smaller_than_the_request_for_it(game, stranger):
    stranger.sendto(REQUEST, game.invite.address)
    game.step()
    assert len(stranger.recv(2_048)) < len(REQUEST)


def test_one_machine_may_have_only_a_few_handshakes_going(game):
    idlers = [create_client(game.invite) for _ in range(limits.MAX_PENDING_PER_ADDRESS + 4)]
    for frame in range(8):
        for idler in idlers:
            list(idler.poll(frame / 60))
            idler.flush(frame / 60)
        game.step()
    for idler in idlers:
        idler.close()
    assert game.host.multiplayer.dropped["too_many_handshakes"] >= 4
    game.step(60 * (limits.HANDSHAKE_SECONDS + 3))
    assert not game.server._links and not game.server._by_id
    assert game.join().multiplayer.get_unique_id() == 2


@pytest.mark.parametrize("template", ["{}", " Invite: {}\r\n", '"{}".', "join <{}> now"])
def test_an_invite_is_found_in_pasted_text(game, template):
    text = str(game.invite)
    for form in (text, text.upper(), text[:70] + "\n  " + text[70:]):
        assert Invite.parse(template.format(form)) == game.invite
    assert game.invite.secret.hex() not in repr(game.invite) and repr(game.invite.secret) not in repr(game.invite)


def test_what_is_no_invite_says_why(game):
    with pytest.raises(ValueError, match="cut short"):
        create_client(str(game.invite)[:-1])
    with pytest.raises(ValueError, match="must start with"):
        create_client("127.0.0.1:7777")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("", "127.0.0.1:0"),
        (" 7777", "127.0.0.1:7777"),
        (":7777", "127.0.0.1:7777"),
        ("my-box.local:1", "my-box.local:1"),
        ("::1", "[::1]:0"),
        ("[::1]:9", "[::1]:9"),
    ],
)
def test_addresses_are_read_as_people_type_them(text, address):
    assert str(parse_address(text)) == address


@pytest.mark.parametrize("text", ["host:port", ":70000", "a b", "[::1"])
def test_a_bad_address_is_named(text):
    with pytest.raises(ValueError, match="is not an address"):
        parse_address(text)


def test_the_invite_can_name_another_address():
    server = create_server(public_address="game.example:7777")
    server.close()
    assert str(server.invite).startswith("framework://game.example:7777/")
