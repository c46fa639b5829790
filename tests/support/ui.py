"""Shared parts of the UI's tests."""

import framework as fw


class Game(fw.Node):
    """Stands for gameplay: it keeps what reaches `_unhandled_input`, and the actions that ever polled as pressed."""

    def _ready(self):
        self.events, self.polled = [], set()
        self.process_mode = fw.ProcessMode.ALWAYS

    def _unhandled_input(self, event):
        if not isinstance(event, fw.InputEventMouseMotion):
            self.events.append(event)

    def _process(self, delta):
        for action in self.get_tree().input_map.get_actions():
            if not action.startswith("ui_") and (
                self.input.is_action_pressed(action) or self.input.is_action_just_pressed(action)
            ):
                self.polled.add(action)


def add_game(tree):
    for action, bindings in {
        "up": ["w", "pad/left_stick_up"],
        "down": ["s", "down", "pad/left_stick_down", "pad/dpad_down"],
        "right": ["d", "pad/left_stick_right"],
        "jump": ["space", "pad/a"],
        "interact": ["e", "pad/y"],
        "fire": ["mouse/left"],
        "zoom": ["mouse/wheel_down"],
        "pause": ["escape"],
    }.items():
        tree.input_map.add_action(action, bindings=bindings)
    return tree.root.add_child(Game(name="Game"))


def heard(signal):
    """A list that gets each emission: its one argument, or else the tuple of them."""
    log = []
    signal.connect(lambda *args: log.append(args[0] if len(args) == 1 else args))
    return log


def menu(parent, count=3, **properties):
    column = parent.add_child(fw.VBoxContainer(**properties))
    return [column.add_child(fw.Button(name=f"b{n}", text=f"Item {n}")) for n in range(count)]


def button_named(node, text):
    (found,) = [each for each in node.find_children(kind=fw.Button) if each.text == text and each.is_visible_in_tree()]
    return found


def translate(tree, locale, **messages):
    server, translation = tree.service(fw.TranslationServer), fw.Translation(locale=locale)
    for message, translated in messages.items():
        translation.add_message(message, translated)
    server.add_translation(translation)
    server.locale = locale
