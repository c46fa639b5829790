extends Node
## User args: WORKLOAD SIZE [lean]. Prints one JSON line. Workloads are defined in docs/performance.md.
## "lean" unbinds the built-in ui_* actions, which Godot otherwise matches against every event.

const BATCH_NS := 40_000_000
const BATCHES := 5

var press := key_event(KEY_A, true)
var release := key_event(KEY_A, false)


class Listener extends Node:
	var count := 0
	func _input(_event: InputEvent) -> void: count += 1
	func _unhandled_input(_event: InputEvent) -> void: count += 1


class Ticker extends Node2D:
	var count := 0
	func _process(_delta: float) -> void: count += 1


class Mover extends Node2D:
	var velocity := Vector2(0.3, 0.2)
	func _process(delta: float) -> void: position += velocity * delta


class MovingSprite extends Sprite2D:
	var velocity := Vector2(0.3, 0.2)
	func _process(delta: float) -> void: position += velocity * delta


class Walker extends CharacterBody2D:
	var direction := 1.0
	func _physics_process(delta: float) -> void:
		velocity.x = 120.0 * direction
		velocity.y += 980.0 * delta
		move_and_slide()
		if is_on_wall():
			direction = -direction


class Player extends Walker:
	var count := 0
	func _unhandled_input(_event: InputEvent) -> void: count += 1


class Turner extends Node2D:
	func _process(delta: float) -> void: rotation += delta


func _ready() -> void:
	var args := OS.get_cmdline_user_args()
	if "lean" in args:
		for action in InputMap.get_actions():
			InputMap.action_erase_events(action)
	var size := int(args[1])
	var value: float = await Callable(self, "bench_" + args[0]).call(size)
	print(JSON.stringify({
		"peer": "godot-lean" if "lean" in args else "godot", "workload": args[0], "size": size,
		"bytes_per_node" if args[0] == "memory" else "ns_per_op": snappedf(value, 0.1)}, "", false))
	get_tree().quit(0 if value > 0 else 1)


## CPU time of this thread. The short sleep makes the kernel bring the counter up to date.
func cpu_ns() -> int:
	OS.delay_usec(50)
	return int(FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0))


func rss_bytes() -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := ""
	while not line.begins_with("VmRSS"):
		line = status.get_line()
	return int(line) * 1024


## Best CPU ns per repetition of run(repetitions), after doubling up to a full batch.
func best(run: Callable) -> float:
	var reps := 1
	var times: Array[float] = []
	while times.size() < BATCHES:
		var start := cpu_ns()
		await run.call(reps)
		var spent := cpu_ns() - start
		if times.is_empty() and spent < BATCH_NS:
			reps *= 2
		else:
			times.append(float(spent) / reps)
	return times.min()


## The release build drops assert(), so a failed check poisons the result instead.
func checked(value: float, ok: bool) -> float:
	return value if ok else -1.0


func key_event(code: int, pressed: bool) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = code as Key
	event.pressed = pressed
	return event


func spawn(type: Variant, count: int) -> Array[Node]:
	var nodes: Array[Node] = []
	for i in count:
		nodes.append(type.new())
		add_child(nodes[i])
	return nodes


func frames(reps: int) -> void:
	for i in reps:
		await get_tree().process_frame


func taps(reps: int) -> void:
	for i in reps:
		Input.parse_input_event(press)
		Input.flush_buffered_events()
		Input.parse_input_event(release)
		Input.flush_buffered_events()


func bind_actions(count: int) -> void:
	for i in count:
		var action := StringName("a%d" % i)
		InputMap.add_action(action)
		for j in 3:
			InputMap.action_add_event(action, key_event(KEY_A if i + j == 0 else 1000 + 3 * i + j, false))


func with_box(body: CollisionObject2D, at: Vector2, size: Vector2) -> CollisionObject2D:
	var box := RectangleShape2D.new()
	box.size = size
	var shape := CollisionShape2D.new()
	shape.shape = box
	body.add_child(shape)
	body.position = at
	add_child(body)
	return body


func build_level(floors: int, tiles: int) -> void:
	for row in floors:
		for column in tiles:
			with_box(StaticBody2D.new(), Vector2(32 * column, 128 * row), Vector2(32, 32))
		for column: int in [0, tiles - 1]:
			with_box(StaticBody2D.new(), Vector2(32 * column, 128 * row - 32), Vector2(32, 32))


func add_walker(walker: Walker, i: int) -> Walker:
	walker.collision_layer = 2
	return with_box(walker, Vector2(64 + 7 * i, 128 * (i % 10) - 30), Vector2(16, 24))


func bench_dispatch(size: int) -> float:
	var nodes := spawn(Listener, size)
	await frames(1)
	taps(1)
	var ok: bool = nodes[0].count == 4
	return checked(await best(taps) / 2, ok)


func bench_dispatch_sparse(size: int) -> float:
	for i in size - 10:
		add_child(Node.new())
	return await bench_dispatch(10)


func bench_actions(size: int) -> float:
	await hold_key(size)
	var ok := Input.is_action_pressed(&"a0")
	return checked(await best(taps), ok and not Input.is_action_pressed(&"a0"))


func hold_key(actions: int) -> void:
	bind_actions(actions)
	await frames(1)
	Input.parse_input_event(press)
	Input.flush_buffered_events()


func bench_poll_pressed(size: int) -> float:
	await hold_key(size)
	return await best(func(reps: int) -> void:
		for i in reps:
			var _held := Input.is_action_pressed(&"a0"))


func bench_poll_axis(size: int) -> float:
	await hold_key(size)
	return await best(func(reps: int) -> void:
		for i in reps:
			var _axis := Input.get_axis(&"a0", &"a1"))


func bench_poll_vector(size: int) -> float:
	await hold_key(size)
	return await best(func(reps: int) -> void:
		for i in reps:
			var _vector := Input.get_vector(&"a0", &"a1", &"a2", &"a3"))


func bench_process(size: int) -> float:
	var nodes := spawn(Ticker, size)
	await frames(2)
	return checked(await best(frames), nodes[0].count > 0)


func bench_move(size: int) -> float:
	var nodes := spawn(Mover, size)
	await frames(2)
	return checked(await best(frames), nodes[0].position.x > 0)


func bench_churn(size: int) -> float:
	return await best(func(reps: int) -> void:
		for i in reps:
			for node in spawn(Ticker, size):
				node.free()
			await get_tree().process_frame) / size


func bench_characters(size: int) -> float:
	build_level(10, 48)
	var walkers: Array[Walker] = []
	for i in size:
		walkers.append(add_walker(Walker.new(), i))
	await frames(30)
	return checked(await best(frames), walkers.all(func(w: Walker) -> bool: return w.is_on_floor()))


func bench_joints(size: int) -> float:
	var last: Node
	for i in size:
		var at := Vector2(20 * (i % 10), 500 * (i / 10))
		if i % 10 == 0:
			last = with_box(StaticBody2D.new(), at - Vector2(20, 0), Vector2(8, 8))
		var link := with_box(RigidBody2D.new(), at, Vector2(16, 4))
		link.can_sleep = false
		var joint := PinJoint2D.new()
		joint.position = at - Vector2(10, 0)
		joint.node_a = last.get_path()
		joint.node_b = link.get_path()
		add_child(joint)
		last = link
	await frames(30)
	return await best(frames)


func bench_gravity_area(size: int) -> float:
	var area := with_box(Area2D.new(), Vector2.ZERO, Vector2(1e5, 1e5))
	area.gravity_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	area.linear_damp_space_override = Area2D.SPACE_OVERRIDE_REPLACE
	area.gravity_point = true
	area.gravity = 100
	area.linear_damp = 0
	for i in size:
		var radius := 100 + 30 * i
		with_box(RigidBody2D.new(), Vector2(radius, 0), Vector2(8, 8)).linear_velocity = Vector2(0, sqrt(100 * radius))
	await frames(30)
	return await best(frames)


func bench_shape_casts(size: int) -> float:
	var casts := spawn(ShapeCast2D, size)
	for i in size:
		with_box(StaticBody2D.new(), Vector2(32 * i, 50), Vector2(32, 32))
		casts[i].position.x = 32 * i
		casts[i].shape = CircleShape2D.new()
	await frames(30)
	return checked(await best(frames), casts[0].is_colliding())


func bench_remote_transforms(size: int) -> float:
	var targets := spawn(Node2D, size)
	for turner in spawn(Turner, size):
		var remote := RemoteTransform2D.new()
		remote.position.x = 10
		remote.remote_path = targets.pop_back().get_path()
		turner.add_child(remote)
	await frames(30)
	return await best(frames)


func bench_sprites(size: int) -> float:
	var image := Image.create_empty(2, 2, false, Image.FORMAT_RGBA8)
	image.fill(Color.WHITE)
	var texture := ImageTexture.create_from_image(image)
	var nodes := spawn(MovingSprite, size)
	for i in size:
		nodes[i].texture = texture
		nodes[i].position = Vector2(10 + 6 * (i % 100), 10 + 0.04 * i)
	await frames(5)
	return checked(await best(frames), Engine.get_frames_drawn() > 5)


func bench_steps(size: int) -> float:
	build_level(1, 8)
	var player: Player = add_walker(Player.new(), 0)
	spawn(Ticker, size)
	await frames(30)
	var ns := await best(func(reps: int) -> void:
		for i in reps:
			Input.parse_input_event(release if i & 1 else press)
			Input.flush_buffered_events()
			await get_tree().process_frame)
	return checked(ns, player.count > 0 and player.is_on_floor())


## Wall time from BENCH_T0 (Unix ns, set just before exec) to the end of the first frame.
func bench_startup(_size: int) -> float:
	await frames(2)
	return Time.get_unix_time_from_system() * 1e9 - float(OS.get_environment("BENCH_T0"))


func bench_startup_window(size: int) -> float:
	return checked(await bench_startup(size), Engine.get_frames_drawn() > 0)


func bench_memory(size: int) -> float:
	await frames(2)
	var before := rss_bytes()
	for i in size:
		add_child(Mover.new())
	await frames(2)
	return float(rss_bytes() - before) / size


const TSCN_HEAD := """[gd_scene format=3]

[sub_resource type="CircleShape2D" id="1"]
radius = 4.0

[node name="Level" type="Node2D"]
"""
const TSCN_PROP := """
[node name="Prop{n}" type="Area2D" parent="." unique_id={n}1 groups=["props"]]
position = Vector2({n}.5, -{n})
collision_mask = 3

[node name="Sprite" type="Sprite2D" parent="Prop{n}" unique_id={n}2]
modulate = Color(1, 0.{n}, 0.5, 1)
rotation = 0.{n}

[node name="Shape" type="CollisionShape2D" parent="Prop{n}" unique_id={n}3]
shape = SubResource("1")

[node name="Spot" type="Marker2D" parent="Prop{n}" unique_id={n}4]
position = Vector2(0, {n})

[node name="Timer" type="Timer" parent="Prop{n}" unique_id={n}5]
wait_time = 2.0
one_shot = true
"""


const MENU_HEAD := """[gd_scene format=3]

[node name="Menu" type="VBoxContainer"]
"""
const MENU_ROW := """
[node name="Row{n}" type="HBoxContainer" parent="."]
layout_mode = 2
theme_override_constants/separation = 8

[node name="Title" type="Label" parent="Row{n}"]
layout_mode = 2
theme_override_font_sizes/font_size = 24
text = "Option {n}"

[node name="Amount" type="HSlider" parent="Row{n}"]
layout_mode = 2
size_flags_horizontal = 3

[node name="Reset" type="Button" parent="Row{n}"]
layout_mode = 2
text = "Reset"
"""


func bench_tscn_menu(size: int) -> float:
	var file := FileAccess.open("user://menu.tscn", FileAccess.WRITE)
	file.store_string(MENU_HEAD)
	for n in size / 4:
		file.store_string(MENU_ROW.format({"n": n}))
	file.close()
	Engine.print_error_messages = false  # the release build complains of each child of a container that it frees
	var height := [0.0]
	var value: float = await best(func(reps: int) -> void:
		for i in reps:
			var menu: Control = ResourceLoader.load(file.get_path(), "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
			add_child(menu)
			height[0] = menu.get_combined_minimum_size().y
			menu.free())
	return checked(value, height[0] == 38 * (size / 4) - 4)


func bench_tscn_load(size: int) -> float:
	var file := FileAccess.open("user://level.tscn", FileAccess.WRITE)
	file.store_string(TSCN_HEAD)
	for n in range(1, size / 5 + 1):
		file.store_string(TSCN_PROP.format({"n": n}))
	file.close()
	var children := [0]
	var value: float = await best(func(reps: int) -> void:
		for i in reps:
			var level: Node = ResourceLoader.load(file.get_path(), "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
			children[0] = level.get_child_count()
			level.free())
	return checked(value, children[0] == size / 5)
