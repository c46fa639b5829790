extends SceneTree
## Instances, inheritance, scripts, connections and every kind of value.

const FOLDER := "res://structure/"


func _initialize() -> void:
	var sword: Resource = load(FOLDER + "weapon.gd").new()
	sword.damage = 7
	sword.tint = Color.RED
	ResourceSaver.save(sword, FOLDER + "sword.tres")
	save(coin(), "coin")
	save(guard(), "guard")
	save(yard(), "yard")
	save(values(), "values")
	quit()


func coin() -> Node:
	var root := Sprite2D.new()
	root.name = "Coin"
	root.texture = load(FOLDER + "badge.png")
	return root


func guard() -> Node:
	var root := CharacterBody2D.new()
	root.name = "Guard"
	root.set_script(load(FOLDER + "guard.gd"))
	root.speed = 150.0
	root.loot = load(FOLDER + "coin.tscn")
	root.weapon = load(FOLDER + "sword.tres")
	root.add_to_group("guards", true)
	add(root, root, CollisionShape2D.new(), "Shape").shape = CircleShape2D.new()
	var reach: Node = add(root, root, CollisionShape2D.new(), "Reach")
	reach.shape = RectangleShape2D.new()
	reach.shape.resource_local_to_scene = true
	var badge: Node = add(root, add(root, root, Node2D.new(), "Body"), Sprite2D.new(), "Badge")
	badge.texture = load(FOLDER + "badge.png")
	badge.unique_name_in_owner = true
	add(root, root, Timer.new(), "Shift").timeout.connect(root.hear, CONNECT_PERSIST)
	return root


func yard() -> Node:
	var root := Node2D.new()
	root.name = "Yard"
	var gate: Node = add(root, root, Marker2D.new(), "Gate")
	var first: Node = add(root, root, instance("guard"), "First")
	first.position = Vector2(10, 20)
	first.mood = 1
	first.post = gate
	first.add_to_group("awake", true)
	first.set_meta("motto", "halt")
	first.route.assign([gate, add(root, root, Marker2D.new(), "Tower")])
	root.set_editable_instance(first, true)
	first.get_node("Body/Badge").flip_h = true
	first.get_node("Body").move_child(add(root, first.get_node("Body"), Node2D.new(), "Hat"), 0)
	var second: Node = add(root, root, instance("guard"), "Second")
	second.set_script(load(FOLDER + "captain.gd"))
	second.speed = 150.0
	second.rank = 3
	first.shouted.connect(second.hear.bind(5, "x"), CONNECT_PERSIST)
	second.shouted.connect(first.hear.unbind(1), CONNECT_PERSIST | CONNECT_ONE_SHOT | CONNECT_DEFERRED)
	first.get_node("Shift").timeout.connect(second.hear, CONNECT_PERSIST | CONNECT_APPEND_SOURCE_OBJECT)
	var bell: Node = add(root, root, Node2D.new(), "Bell")
	bell.set_script(load(FOLDER + "bell.gd"))
	bell.pitch = 2.0
	bell.rang.connect(first.hear, CONNECT_PERSIST)
	first.shouted.connect(bell.ring.unbind(2), CONNECT_PERSIST)
	second.shouted.connect(bell.hide.unbind(2), CONNECT_PERSIST)
	add(root, root, AudioStreamPlayer.new(), "Hum").stream = load(FOLDER + "hum.wav")
	var curve := Curve2D.new()
	curve.add_point(Vector2(1, 2), Vector2(3, 4), Vector2(5, 6))
	add(root, root, Path2D.new(), "Path").curve = curve
	return root


func values() -> Node:
	var root := Node.new()
	root.name = "Ünï [\"x\"] 名".validate_node_name()
	var all := {
		"text": "a \"quoted\" line\n[node] \\ ; ★ 😀\tend", "name": &"jump", "path": ^"../A:position:x",
		"whole": -9007199254740993, "small": 1e-20, "endless": [INF, -INF], "nothing": [null, true, false],
		"vectors": [Vector2(1.5, -2), Vector2i(1, 2), Vector3(1, 2, 3), Vector3i(1, 2, 3), Vector4(1, 2, 3, 4)],
		"boxes": [Rect2(1, 2, 3, 4), Rect2i(1, 2, 3, 4), AABB(Vector3(1, 2, 3), Vector3(4, 5, 6))],
		"colour": Color(0.25, 0.5, 0.75, 1), "turn": Quaternion(0, 1, 0, 0),
		"flat": Transform2D(Vector2(1, 2), Vector2(3, 4), Vector2(5, 6)),
		"solid": Transform3D(Vector3(1, 2, 3), Vector3(4, 5, 6), Vector3(7, 8, 9), Vector3(10, 11, 12)),
		"table": {Vector2i(0, 1): {"deep": [[]]}, 3: {}}, "typed": Array([1, 2], TYPE_INT, "", null),
		"typed_table": Dictionary({"a": 1.0}, TYPE_STRING, "", null, TYPE_FLOAT, "", null),
		"bytes": PackedByteArray(range(100)), "few_bytes": PackedByteArray([1, 2]),
		"packed": [PackedInt32Array([1]), PackedFloat32Array([0.5, 2]), PackedStringArray(["a", "b)"]),
			PackedVector2Array([Vector2(1, 2)]), PackedColorArray([Color.RED]), PackedVector3Array()],
	}
	for key in all:
		root.set_meta(key, all[key])
	return root


func instance(scene: String) -> Node:
	return load(FOLDER + scene + ".tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)


func add(root: Node, parent: Node, node: Node, name: String) -> Node:
	node.name = name
	parent.add_child(node)
	node.owner = root
	return node


func save(root: Node, name: String) -> void:
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, FOLDER + name + ".tscn")
	root.free()
