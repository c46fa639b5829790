"""Small nodes that write down what they see."""

import framework as fw


def bind(tree, context=None, **actions):
    """Adds actions, each given as one binding or a list of them."""
    for name, bindings in actions.items():
        tree.input_map.add_action(name, bindings=bindings, context=context)


def add(parent, kind=fw.Node, **members):
    """Adds a node of a new subclass. Functions become its methods, and the rest its properties."""
    methods = {name: value for name, value in members.items() if callable(value)}
    properties = {name: value for name, value in members.items() if name not in methods}
    return getattr(parent, "root", parent).add_child(type("Probe", (kind,), methods)(**properties))


class Watcher(fw.Node):
    """Logs one action: `+`, `-` and `x` (canceled) for its events, and the edges that each clock sees."""

    def __init__(self, action, **properties):
        super().__init__(**properties)
        self.action = action
        self.events, self.frames, self.ticks = "", "", ""

    def _unhandled_input(self, event):
        if event.is_action_pressed(self.action):
            self.events += "+"
        if event.is_action_released(self.action):
            self.events += "x" if event.canceled else "-"

    def _process(self, delta):
        self.frames += self.edges()

    def _physics_process(self, delta):
        self.ticks += self.edges()

    def edges(self):
        pressed, released = self.input.is_action_just_pressed, self.input.is_action_just_released
        return "+" * pressed(self.action) + "-" * released(self.action)


def watch(tree, action, **properties):
    return tree.root.add_child(Watcher(action, **properties))
