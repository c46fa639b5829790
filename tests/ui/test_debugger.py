import pytest

import framework as fw


@pytest.fixture
def commands(tree):
    return tree.service(fw.Commands)


@pytest.fixture
def debugger(root, game):
    return root.add_child(fw.InputDebugger(name="Debugger"))


def test_words_become_the_types_that_a_command_asks_for(commands):
    def give(item: str, count: int = 1, weight=0.5, shiny: "bool | None" = None):
        return repr((item, count, weight, shiny))

    commands.register("Give", give, "Gives things.")
    assert commands.run('GIVE "king\'s #1 C:\\key" 3 2 on') == repr(("king's #1 C:\\key", 3, 2.0, True))
    assert commands.run("help give") == "give <item> [count] [weight] [shiny]  -  Gives things."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sped 1", 'did you mean "speed"'),
        ("speed", "usage: speed <factor>"),
        ("speed 1 2", "usage"),
        ("speed fast", "factor must be a number"),
        ("speed nan", "factor must be a number"),
        ('speed "1', "quote"),
        ("1+1", "unknown command"),
    ],
)
def test_a_bad_line_says_what_is_wrong(commands, line, message):
    def speed(factor: float):
        raise AssertionError

    commands.register("speed", speed)
    with pytest.raises(fw.CommandLineError, match=message):
        commands.run(line)


def test_a_nodes_command_goes_with_it(root, commands):
    node = root.add_child(fw.Node(name="Hero"))
    commands.register("where", node.get_path)
    assert commands.run("where") == "/root/Hero"
    node.free()
    assert "where" not in commands.get_names()


def test_it_costs_nothing_while_off(tree, driver, debugger):
    driver.tap("f12", "f12")
    assert not tree.input_traced.has_connections() and debugger.get_children() == []


def test_the_overlay_names_actions_node_and_stage_and_changes_nothing(root, driver, game, debugger):
    root.add_child(fw.Panel(name="Hud", size=(100, 100)))
    driver.tap("f12")
    for x in range(20):
        driver.move_mouse((x, 5))
    driver.press("mouse/left", "w")
    assert debugger.get_trace_lines() == [
        "mouse moved to 19, 5 -> taken by /root/Hud in _gui_input",
        "mouse/left pressed [fire] -> taken by /root/Hud in _gui_input",
        "w pressed [up] -> unhandled",
    ]
    driver.release("mouse/left")
    driver.click(debugger.get_node("Trace"))
    assert game.polled == {"up", "fire"}


def test_the_overlay_never_shows_a_secret(root, driver, debugger):
    debugger.tracing = True
    field = root.add_child(fw.LineEdit(secret=True))
    field.grab_focus()
    driver.type("q`z")
    assert field.text == "q`z" and not debugger.is_console_open()
    assert {line.partition(" ->")[0] for line in debugger.get_trace_lines()} == {"(secret key)"}


def test_the_console_runs_commands_while_paused_and_the_game_hears_nothing(tree, driver, game, debugger, commands):
    commands.register("swap", lambda *words: " ".join(reversed(words)))
    tree.paused = True
    driver.type("`sw\twest east\nnonsense\n")
    driver.tap("up", "up", "enter")
    assert debugger.get_console_lines()[1:] == [
        *("> swap west east", "east west"),
        *("> nonsense", debugger.get_console_lines()[4]),
        *("> swap west east", "east west"),
    ]
    assert "unknown command" in debugger.get_console_lines()[4]
    driver.type("`")
    assert not debugger.is_console_open() and (game.events, game.polled) == ([], set())
    driver.tap("w")
    assert game.polled == {"up"}


def test_the_built_in_commands(root, driver, debugger):
    root.add_child(fw.Button(name="Play")).grab_focus()
    driver.type("`focus\nbindings\ntree\ntree Gmae\ntrace_input on\n")
    lines = debugger.get_console_lines()
    assert {"shared focus: /root/Play", "jump: space, pad/a", "/root/Game  (Game)"} <= set(lines)
    assert any('did you mean "Game"' in line for line in lines) and debugger.tracing
    driver.type("clear\n")
    assert debugger.get_console_lines() == []


def test_the_console_opens_over_a_modal_popup(root, driver, debugger):
    dialog = root.add_child(fw.AcceptDialog())
    dialog.popup_centered()
    driver.type("`help\n")
    driver.tap("escape")
    assert len(debugger.get_console_lines()) > 5 and dialog.get_ok_button().has_focus()


def test_keys_that_give_only_their_position_work_it(root, driver):
    def tap(key):
        driver.send(fw.InputEventKey(physical_keycode=key, pressed=True), fw.InputEventKey(physical_keycode=key))

    debugger = root.add_child(fw.InputDebugger())
    root.add_child(fw.LineEdit()).grab_focus()
    tap(fw.Key.F12)
    assert debugger.tracing
    debugger.open_console()
    driver.type("help\n")
    tap(fw.Key.UP)
    assert root.gui_get_focus_owner().text == "help"
