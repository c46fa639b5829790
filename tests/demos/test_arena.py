"""Ricochet, offline and with a party on a bad link."""

from pathlib import Path

import pytest

import framework as fw
from framework.platform.quic import create_client, create_server
from tests.support.network import BAD_LINK

pytestmark = pytest.mark.net

ARENA = Path(__file__).parents[2] / "demo" / "arena"


def start(peer=None, is_dedicated=False):
    project = fw.load_project(ARENA)
    tree = project.create_empty_tree(seed=1)
    tree.multiplayer.multiplayer_peer, tree.multiplayer.is_dedicated_server = peer, is_dedicated
    project.start(tree)
    return fw.Driver(tree)


def own_fighter(game):
    (fighter,) = (each for each in game.scene.fighters if each.is_local_player)
    return fighter


def chat(game):
    return [line.text for line in game.scene.hud.lines.get_children()]


def calm_bots(game):
    for fighter in game.scene.fighters:
        if fighter.is_bot:
            fighter.controls = fw.Controls()


def test_offline_you_move_dash_and_knock_a_bot_out():
    game = start()
    calm_bots(game)
    me, bot = own_fighter(game), game.scene.fighters[4]
    began = me.position
    game.press("d")
    game.wait(0.3)
    game.tap("space")
    game.release("d")
    assert me.velocity.x > 600 and me.position.x > began.x + 40
    game.wait(1.5)
    game.move_mouse(bot)
    game.press("mouse/left")
    game.wait_until(lambda: me.score == 1)
    game.release("mouse/left")
    assert bot.health == 0
    game.wait_until(lambda: bot.health == 3)


def test_typing_in_the_chat_does_not_play():
    game = start()
    calm_bots(game)
    began = own_fighter(game).position
    game.tap("enter")
    game.type("was dad\n")
    assert chat(game) == ["Player 1: was dad"] and own_fighter(game).position == began
    game.tap("enter", "escape")
    assert not game.scene.hud.entry.visible and not game.scene.menu.visible
    game.hold("d", 0.2)
    assert own_fighter(game).position != began


def test_the_menu_pauses_an_offline_game():
    game = start()
    game.tap("escape")
    before = [fighter.position for fighter in game.scene.fighters]
    game.wait(1)
    assert [fighter.position for fighter in game.scene.fighters] == before
    game.tap("escape")
    game.wait(1)
    assert [fighter.position for fighter in game.scene.fighters] != before


def test_bots_play_a_match_to_its_end_and_start_another():
    game = start(is_dedicated=True)
    for fighter in game.scene.fighters:
        fighter.score = 8
    game.wait_until(lambda: game.scene.winner >= 0, timeout=90)
    assert game.scene.hud.banner.text.endswith("wins!")
    game.wait_until(lambda: game.scene.winner < 0)
    assert not any(fighter.score for fighter in game.scene.fighters)


def test_players_take_seats_from_bots_chat_and_give_them_back():
    network = fw.MemoryNetwork(seed=3, **BAD_LINK)
    host, early = start(network.create_server()), start(network.create_client())
    network.step(300)
    late = start(network.create_client())
    network.step(90)
    calm_bots(host)
    late.scene.rename.rpc_id(1, "Zoë\n" + "!" * 99)
    late.scene.say.rpc_id(1, "hello")
    late.scene.announce.rpc("forged", fw.Color.RED)
    late.input.set_key(fw.Key.LEFT, True)
    network.step(60)
    late.input.release_all()
    network.step(400)
    games = host, early, late
    views = [[(f.title, f.is_bot, f.score, f.health, f.position) for f in game.scene.fighters] for game in games]
    assert views[0] == views[1] == views[2]
    assert [own_fighter(game).title for game in games] == ["Player 1", "Player 2", "Zoë !!!!!!!!"]
    assert all(chat(game)[-1] == "Zoë !!!!!!!!: hello" for game in games)
    assert host.scene.fighters[2].input_state == type(host.scene.fighters[2].input_state)()
    assert len({game.tree.get_node_count_in_group("pickups") for game in games}) == 1

    early.tree.multiplayer.multiplayer_peer.close()
    network.step(60)
    assert [fighter.is_bot for fighter in late.scene.fighters[:3]] == [False, True, False]

    host.tree.multiplayer.multiplayer_peer.kill()
    network.step(600)
    assert "lost" in late.scene.menu.notice.text and late.scene.menu.visible
    assert own_fighter(late).title == "Player 1"


def test_a_seventh_player_is_told_that_it_is_full():
    network = fw.MemoryNetwork()
    start(network.create_server())
    *_, last = [start(network.create_client()) for _ in range(6)]
    network.step(10)
    assert last.scene.menu.notice.text.startswith("The server is full.")


def test_the_menu_hosts_and_joins_over_quic():
    host, guest = start(), start()
    try:
        for game in (host, guest):
            game.tap("escape")
        guest.click(guest.scene.menu.find_child("Join"))
        assert "framework://" in guest.scene.menu.notice.text
        host.click(host.scene.menu.find_child("Host"))
        guest.scene.menu.invite_field.text = host.scene.menu.invite_field.text
        guest.click(guest.scene.menu.find_child("Join"))
        guest.wait_until(lambda: host.step() or chat(guest) == ["Player 2 joined"])
        guest.press("a")
        guest.wait_until(lambda: host.step() or host.scene.fighters[1].input_state.move_direction.x == -1)
        assert not guest.scene.menu.visible
        for button in ("Host", "Join"):
            host.click(host.scene.menu.find_child(button))
        assert host.tree.multiplayer.get_peers() == [2] and "your own invite" in host.scene.menu.notice.text
    finally:
        for game in (host, guest):
            game.tree.multiplayer.multiplayer_peer = None


@pytest.mark.parametrize("text", ["a", "was dé", "example.com", "0", "::"])
def test_stray_typing_in_the_menu_reaches_no_network(text, monkeypatch):
    game = start()
    monkeypatch.setattr("socket.getaddrinfo", lambda *address, **_: pytest.fail(f"it looked up {address}"))
    game.tap("escape")
    menu = game.scene.menu
    menu.address_field.text = menu.invite_field.text = text
    for button, words in (("Host", "Leave it empty"), ("Join", "framework://")):
        game.click(menu.find_child(button))
        assert words in menu.notice.text and not game.tree.multiplayer.has_multiplayer_peer()


def test_a_guests_bolt_hits_the_runner_that_it_is_seen_to_hit():
    network = fw.MemoryNetwork(latency=0.075, loss=0.1, seed=1)
    host, guest = start(network.create_server()), start(network.create_client())
    calm_bots(host)
    network.step(60)
    shooter, runner, seen = host.scene.fighters[1], host.scene.fighters[2], guest.scene.fighters[2]
    shooter.position, runner.position = (900, 334), (980, 100)
    runner.controls = fw.Controls(move_direction=fw.Vector2.DOWN)
    network.step(30)
    while seen.position.y < 300:
        network.step()
    guest.input.set_key(fw.Key.RIGHT, True)
    network.step(2)
    guest.input.release_all()
    network.step(40)
    assert runner.health == 2


def test_over_quic_a_guest_is_cut_off_comes_back_and_follows_to_the_next_field():
    server = create_server()
    host, guest = start(server), start(create_client(server.invite))
    try:
        guest.wait_until(lambda: host.step() or chat(guest) == ["Player 2 joined"])
        host.scene.fighters[1].score, guest.tree.multiplayer.timeout = 7, 0.5
        guest.wait_until(lambda: guest.scene.menu.visible)  # as the host has stalled
        guest.step()
        guest.click(guest.scene.menu.find_child("Reconnect"))
        guest.wait_until(lambda: host.step() or chat(guest)[-1] == "Player 2 is back")
        guest.wait_until(lambda: host.step() or guest.scene.fighters[1].is_local_player)
        guest.wait_until(lambda: host.step() or own_fighter(guest).score >= 7)
        host.scene.winner = 0
        guest.wait_until(lambda: host.step() or (guest.scene.layout == 1 and guest.scene.fighters[1].is_local_player))
        guest.wait_until(lambda: host.step() or guest.scene.field.shuttles[0].position.y > 20)
        assert own_fighter(guest).title == "Player 2" and chat(guest)[-1] == "Player 2 is back"
    finally:
        for game in (host, guest):
            game.tree.multiplayer.multiplayer_peer = None
