from structure.guard import Guard


class Captain(Guard):
    rank = 1
