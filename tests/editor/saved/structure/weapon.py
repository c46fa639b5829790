import framework as fw


class Weapon(fw.Resource):
    damage = 1
    tint = fw.Color.WHITE
