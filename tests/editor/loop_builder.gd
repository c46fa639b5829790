# Does what a person would do in the editor with the stubs of loop/, and saves level.tscn and the project's settings.
extends SceneTree

var level := Node2D.new()


func add(node: Node, title: String, parent: Node = level) -> Node:
	node.name = title
	parent.add_child(node)
	node.owner = level
	return node


func add_shape(size: Vector2, parent: Node) -> void:
	var shape := RectangleShape2D.new()
	shape.size = size
	add(CollisionShape2D.new(), "Shape", parent).shape = shape


func _init() -> void:
	for each in ProjectSettings.get_global_class_list():
		assert(load(each.path).can_instantiate())
	assert(InputMap.action_get_events("save game")[0].as_text() == "Ctrl+S")

	level.name = "Level"
	var ground: StaticBody2D = add(StaticBody2D.new(), "Ground")
	ground.position = Vector2(160, 110)
	add_shape(Vector2(320, 10), ground)

	var gem: Coin = add(Gem.new(), "Gem")
	gem.position = Vector2(100, 100)
	gem.loot = Loot.new()
	gem.loot.worth = 5
	add_shape(Vector2(8, 8), gem)
	add(SlowCoin.new(), "Slow").spin = 2.0
	add(PyTree.new(), "Oak").height = 9

	var hero: Hero = add(Hero.new(), "Hero")
	hero.position = Vector2(20, 100)
	add_shape(Vector2(8, 8), hero)
	hero.controls = add(InputController.new(), "Controls", hero)
	hero.movement = PlatformerMovement.new()
	hero.movement.speed = 120
	hero.lives = 5
	hero.reach = 4
	hero.title += "!"
	hero.tint = Color.BLUE
	hero.home *= 10
	hero.mood = 1
	hero.powers = 6
	hero.side = "right"
	hero.route = [Vector2(1, 2), Vector2(3, 4)]
	hero.favourite = gem
	hero.friends = [ground, gem]
	gem.body_entered.connect(gem._on_body_entered, CONNECT_PERSIST)
	gem.taken.connect(hero._on_coin_taken.bind("shiny"), CONNECT_PERSIST)

	var drone: Pawn2D = add(Pawn2D.new(), "Drone")
	drone.movement = TopDownMovement.new()

	var packed := PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://level.tscn")
	ProjectSettings.set_setting("layer_names/2d_physics/layer_1", "ground")
	ProjectSettings.save()
	level.free()
	quit()
