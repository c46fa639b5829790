extends CharacterBody2D

enum Mood { CALM, ANGRY }
signal shouted(words: String, loudness: int)

@export var speed := 100.0
@export var mood := Mood.CALM
@export var post: Node2D
@export var route: Array[Marker2D]
@export var loot: PackedScene
@export var weapon: Resource
@export var notes := {}


func hear(_a = null, _b = null, _c = null, _d = null):
	pass
