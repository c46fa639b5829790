"""The game in these tests' recordings. The stored ones were made from it, so it must go on behaving the same."""

import framework as fw


class Main(fw.Node2D):
    dashes = luck = turn = elapsed = interruptions = 0

    def _ready(self):
        floor = self.add_child(fw.StaticBody2D(position=(0, 300)))
        floor.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(1e6, 20))))
        self.hero = self.add_child(fw.Pawn2D(name="Hero", position=(100, 270), controls=fw.InputController()))
        self.hero.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(16, 24))))
        self.name_field = self.add_child(fw.LineEdit(position=(400, 0), size=(200, 40)))
        self.password = self.add_child(fw.LineEdit(position=(400, 100), size=(200, 40), secret=True))
        self.get_tree().root.focus_exited.connect(self.count_interruption)
        self.input.set_key(fw.Key.F1, True)

    def count_interruption(self):
        self.interruptions += 1

    def _unhandled_input(self, event):
        self.dashes += event.is_action_pressed("dash")
        if event.is_action_pressed("jump"):
            self.luck += self.get_tree().random.random()
            self.input.action_press("dash")
            self.input.action_release("dash")
        if event.is_action_pressed("crash"):
            raise RuntimeError("the game crashed")

    def _process(self, delta):
        self.turn += self.input.get_vec2_action("look").x
        self.elapsed += delta

    def summary(self):
        return repr([self.hero.get_state(), self.dashes, self.luck, self.turn, self.elapsed, self.interruptions])
