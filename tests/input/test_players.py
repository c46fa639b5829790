import pytest

import framework as fw
from tests.support.probes import add, bind, watch


@pytest.fixture
def jumps(tree):
    bind(tree, jump=["space", "pad/a"])
    return [watch(tree, "jump", player=player) for player in (0, 1, 2)]


def test_a_subtree_hears_only_its_players_devices(tree, driver, jumps):
    tree.input.for_player(1).assign_joypad(0)
    tree.input.for_player(2).assign_joypad(1)
    seen = []
    child = add(jumps[2], _input=lambda self, event: seen.append(event.device))
    driver.press("pad/a", device=1)
    assert child.input.is_action_pressed("jump") and child.input.is_joy_button_pressed(1, fw.JoyButton.A)
    driver.tap("space", "pad/x")
    driver.move_mouse((4, 4))
    assert [each.events for each in jumps] == ["++-", "+-", "+"]
    assert [each.ticks for each in jumps] == ["+", "+-", "+"]
    assert seen == [1] and child.input.get_mouse_delta() == (0, 0)


def test_one_keyboard_can_be_split(tree, driver, jumps):
    tree.input_map.action_add_event("jump", "w", player=1)
    tree.input_map.action_add_event("jump", "up", player=2)
    tree.input.for_player(2).assign_joypad(0)
    driver.tap("w", "up", "up", "space", "pad/a")
    assert [each.events.count("+") for each in jumps] == [5, 1, 3]
    assert jumps[1].input.get_action_label("jump") == "W"


def test_a_seat_survives_unplugging_and_takes_its_pad_back(tree, driver, jumps):
    log = []
    tree.input.player_disconnected.connect(lambda player: log.append(-player))
    tree.input.player_reconnected.connect(log.append)
    for device, guid in enumerate("AB"):
        driver.plug(device, guid=guid)
        tree.input.for_player(device + 1).assign_joypad(device)
    driver.press("pad/a", device=0)
    driver.unplug(0)
    driver.tap("pad/a", device=1)
    driver.plug(5, guid="C")
    driver.plug(7, guid="A")
    driver.tap("pad/a", device=5)
    driver.tap("pad/a", device=7)
    assert [each.events for each in jumps[1:]] == ["+x+-", "+-"] and log == [-1, 1]


def test_press_to_join_swallows_its_press(tree, driver, jumps):
    joined = []
    tree.input.player_joined.connect(joined.append)
    tree.input.accept_joins("jump", max_players=2)
    driver.tap("pad/b", "pad/a", device=4)
    driver.tap("space")
    assert joined == tree.input.get_players() == [1, 2] and jumps[0].events == ""
    driver.tap("pad/a", device=6)
    driver.tap("space")
    assert joined == [1, 2] and [each.events for each in jumps[1:]] == ["", "+-"]


def test_each_player_has_contexts_and_triggers_of_their_own(tree, driver, jumps):
    tree.input_map.add_context("driving")
    tree.input_map.add_action("brake", bindings="pad/a", context="driving", triggers=fw.Triggers(hold=0.1))
    brakes = [watch(tree, "brake", player=player) for player in (1, 2)]
    for device in (0, 1):
        tree.input.for_player(device + 1).assign_joypad(device)
    jumps[2].input.push_context("driving")
    for device in (0, 1):
        driver.hold("pad/a", 0.2, device=device)
    assert [each.events for each in (*jumps[1:], *brakes)] == ["+-", "", "", "+-"]


def test_an_action_can_be_injected_for_one_player(tree, driver, jumps):
    jumps[2].input.action_press("jump")
    driver.step()
    assert [each.events for each in jumps] == ["+", "", "+"]


def test_player_is_a_number():
    with pytest.raises(TypeError, match="another name"):
        fw.Node().player = fw.Node()


@pytest.mark.parametrize("control", ["pad/a", "pad/right_trigger"])
def test_handing_over_a_pad_releases_it_where_it_was_pressed(tree, driver, jumps, control):
    tree.input_map.action_add_event("jump", "pad/right_trigger")
    tree.input.for_player(1).assign_joypad(0)
    raw = []
    add(jumps[1], _unhandled_input=lambda self, event: raw.append((event.is_pressed(), event.canceled)))
    driver.press(control)
    tree.input.for_player(2).assign_joypad(0)
    driver.release(control)
    assert [each.events for each in jumps] == ["+x", "+x", ""]
    assert jumps[2].frames == "" and raw == [(True, False), (False, True)]


def test_the_press_on_which_a_game_seats_a_player_is_not_theirs(tree, driver):
    bind(tree, jump="pad/a")
    seated = []

    def seat(self, event):
        if event.is_action_pressed("jump"):
            self.input.for_player(3).assign_joypad(event.device)
            seated.append(watch(tree, "jump", player=3))

    add(tree, _unhandled_input=seat)
    driver.tap("pad/a")
    assert (seated[0].events, seated[0].frames) == ("", "")


def test_a_new_seat_cancels_nothing(tree, driver):
    bind(tree, jump="space")
    driver.press("space")
    tree.input.for_player(2).assign_joypad(0)
    assert tree.input.is_action_pressed("jump") and tree.input.for_player(1).is_key_pressed(fw.Key.SPACE)


def test_one_player_cannot_consume_anothers_trigger(tree, driver):
    tree.input_map.add_action("revive", bindings="pad/a", triggers=fw.Triggers(hold=0.1))
    first, everyone = watch(tree, "revive", player=1), watch(tree, "revive")
    add(tree, player=2, _unhandled_input=lambda self, event: tree.root.set_input_as_handled())
    for player in (1, 2):
        tree.input.for_player(player).assign_joypad(player)
    with driver.together():
        driver.press("pad/a", device=1)
        driver.press("pad/a", device=2)
    driver.wait(0.2)
    assert first.events == everyone.events == "+"


def test_pads_leave_the_seats_of_a_split_keyboard_till_last(tree, driver, jumps):
    tree.input_map.action_add_event("jump", "w", player=1)
    tree.input_map.action_add_event("jump", "up", player=2)
    joined = []
    tree.input.player_joined.connect(joined.append)
    tree.input.accept_joins("jump")
    for control, device in ("pad/a", 0), ("pad/a", 1), ("w", 0), ("pad/a", 2):
        driver.tap(control, device=device)
    assert joined == [3, 4, 1, 2]
    driver.unplug(1)
    assert [player for player in joined if tree.input.for_player(player).is_waiting_for_joypad()] == [4]
