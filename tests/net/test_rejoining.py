"""A player who drops takes their seat and id back."""

import pytest

import framework as fw
from framework.net.session.link import DisconnectReason
from framework.net.session.seats import prove
from framework.net.transport.memory import MemoryLink
from tests.support.loopback import Loopback
from tests.support.network import BAD_LINK, Level, Party, create_tree

pytestmark = pytest.mark.net


def listen(tree):
    heard = []
    for name in ("peer_connected", "peer_disconnected", "seat_released"):
        getattr(tree.multiplayer, name).connect(lambda peer_id, name=name: heard.append((name, peer_id)))
    return heard


def drop(party):
    """The first client falls silent, until the host notices."""
    party.host.multiplayer.timeout = 1
    party.client.multiplayer.multiplayer_peer.kill()
    party.wait_until(lambda: 2 not in party.host.multiplayer.get_peers())
    party.host.multiplayer.timeout = 8


def join_with(party, secret):
    tree = create_tree(party.network.create_client())
    tree.multiplayer.seat_secret = secret
    party.wait_until(tree.multiplayer.get_unique_id)
    return tree


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_player_comes_back_and_plays_on(is_noticed):
    party = Party(2, max_clients=2, seed=1, **({} if is_noticed else BAD_LINK))
    heard, watched = listen(party.host), listen(party.clients[1])
    party.host.multiplayer.multiplayer_peer.refuse_new_connections = True
    if is_noticed:
        drop(party)
        assert party.host.multiplayer.is_seat_held(2)
    party.client.multiplayer.multiplayer_peer.kill()
    party.client.multiplayer.reconnect()
    party.client.input.set_key(fw.Key.D, True)
    party.step(150)
    assert party.client.multiplayer.get_unique_id() == 2 and not party.host.multiplayer.is_seat_held(2)
    assert heard == watched == [("peer_disconnected", 2), ("peer_connected", 2)]
    assert all(scene.hero(2).position.x > 100 for scene in party.scenes)


def test_a_pawn_that_was_kept_is_predicted_again():
    class Patient(Level):
        def _ready(self):
            self.spawner = self.add_child(fw.MultiplayerSpawner(spawn_function=self.make_hero))

    party = Party(1, Patient, seed=1, **BAD_LINK)
    kept = party.scenes[0].spawner.spawn(2)
    party.step(30)
    kept.health = 7
    drop(party)
    party.client.multiplayer.reconnect()
    party.client.input.set_key(fw.Key.D, True)
    party.step(90)
    own = party.scenes[1].hero(2)
    assert own.health == 7 and own.position.x > kept.position.x > 100 and own.synchronizer.corrections == 0


def test_a_transport_says_how_to_make_another_client():
    party = Party(1)
    first = party.client.multiplayer.multiplayer_peer
    with pytest.raises(NotImplementedError, match="cannot reconnect"):
        fw.MultiplayerPeer.create_again(first)
    party.client.multiplayer.multiplayer_peer = first.start_over()
    party.wait_until(party.client.multiplayer.get_unique_id)
    assert party.client.multiplayer.get_unique_id() == 2


def test_the_seat_is_held_against_newcomers_for_the_stated_time():
    party = Party(1, max_clients=1)
    heard, secret = listen(party.host), party.client.multiplayer.seat_secret
    party.host.multiplayer.rejoin_seconds = 2
    drop(party)
    for guess in ("", "0" * 32, secret[:-1], "é"):
        assert join_with(party, guess).multiplayer.disconnect_reason is DisconnectReason.SERVER_FULL
    party.step(100)
    assert heard == [("peer_disconnected", 2)]
    party.step(20)
    assert heard[1:] == [("seat_released", 2)] and join_with(party, secret).multiplayer.get_unique_id() == 3


def test_a_saved_secret_works_in_a_new_process_and_ends_the_old_connection():
    party = Party(1)
    assert join_with(party, party.client.multiplayer.seat_secret).multiplayer.get_unique_id() == 2
    assert party.client.multiplayer.disconnect_reason is DisconnectReason.REPLACED


@pytest.mark.parametrize("how", ["leaves", "is kicked", "is kicked while away", "has no time"])
def test_no_seat_is_held_for_a_player_who(how):
    party = Party(1, max_clients=1)
    heard, api = listen(party.host), party.host.multiplayer
    api.rejoin_seconds = 0 if how == "has no time" else 60
    if how in ("is kicked while away", "has no time"):
        drop(party)
    if how.startswith("is kicked"):
        api.disconnect_peer(2)
    party.client.multiplayer.multiplayer_peer = None
    party.step(3)
    assert heard == [("peer_disconnected", 2), ("seat_released", 2)]
    assert join_with(party, party.client.multiplayer.seat_secret).multiplayer.get_unique_id() == 3


def test_a_secret_goes_to_its_player_alone_and_never_back(monkeypatch):
    sent, send = [], MemoryLink.send
    monkeypatch.setattr(
        MemoryLink, "send", lambda link, *message: sent.append((link, message[0])) or send(link, *message)
    )
    party = Party(2)
    api = party.client.multiplayer
    api.reconnect()
    party.step(10)
    secret, proof = api.seat_secret, prove(api.seat_secret, api.multiplayer_peer.host_key)
    assert secret != party.clients[1].multiplayer.seat_secret and len(secret) == 32
    assert {link.address.tree for link, data in sent if secret.encode() in data} == {party.client}
    assert {link.address.tree for link, data in sent if proof in data} == {party.host}


def test_only_a_client_can_reconnect(tree):
    for each in (tree, Party(0).host):
        with pytest.raises(RuntimeError, match="only a client"):
            each.multiplayer.reconnect()


def test_over_quic():
    loopback = Loopback()
    try:
        first, _ = loopback.join(), loopback.join()
        first.multiplayer.multiplayer_peer.release()  # its socket goes, so the host hears no goodbye
        first.multiplayer.reconnect()
        loopback.wait_until(first.multiplayer.get_unique_id)
        loopback.step(5)
        assert first.multiplayer.get_unique_id() == 2 and first.current_scene.hero(2)
        assert loopback.server.host_key == loopback.invite.fingerprint != loopback.invite.secret
    finally:
        loopback.close()
