extends Node2D

signal rang

@export var pitch := 1.0


func ring():
	pass
