import framework as fw


class Loot(fw.Resource):
    worth = 1


class Coin(fw.Area2D):
    taken = fw.Signal[int]()

    loot: Loot | None = None
    spin = 2.0

    def _on_body_entered(self, body):
        self.taken.emit(self.loot.worth)
        self.queue_free()


class Gem(Coin):
    colour = fw.Color.RED


class SlowCoin(Coin):
    spin = 0.5


class Score(fw.Node):
    points = 0


class Tree(fw.Sprite2D):
    height = 4
