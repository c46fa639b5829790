"""A game laid out in Godot's editor. Open it there with `framework editor demo/grotto`."""

import framework as fw


class Grotto(fw.Node2D):
    """Counts the crystals, and opens the gate."""

    gate: fw.AnimatedSprite2D
    message: fw.Label
    farewell = "Daylight! Press R to play again."

    def _ready(self) -> None:
        self.count_crystals()

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("restart"):
            self.get_tree().reload_current_scene()

    def count_crystals(self) -> None:
        left = len(self.get_tree().get_nodes_in_group("crystals"))
        self.message.text = f"Crystals to find: {left}" if left else "The gate is open."
        if not left:
            self.gate.play("open")

    def _on_crystal_taken(self) -> None:
        self.get_node("%Chime", fw.AudioStreamPlayer).play()
        self.count_crystals()

    def _on_gate_body_entered(self, body: fw.Node2D) -> None:
        if self.gate.animation == "open":
            self.message.text = self.farewell
            body.queue_free()
