extends Resource

@export var damage := 1
@export var tint := Color.WHITE
