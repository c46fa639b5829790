import framework as fw


class Crystal(fw.Area2D):
    """The gate opens when none is left."""

    taken = fw.Signal[()]()

    def _on_body_entered(self, body: fw.Node2D) -> None:
        self.remove_from_group("crystals")
        self.taken.emit()
        self.queue_free()
