extends "res://structure/guard.gd"

@export var rank := 1
