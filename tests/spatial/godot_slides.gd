# Records where Godot's CharacterBody3D ends up in each scene of godot_slides.json:
#   godot --headless --script godot_slides.gd
extends SceneTree

const FILE = "godot_slides.json"


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func add_box(body: PhysicsBody3D, position: Array, size: Array, degrees: Array) -> PhysicsBody3D:
	var shape = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = vector(size)
	body.add_child(shape)
	body.position = vector(position)
	body.rotation_degrees = vector(degrees)
	root.add_child(body)
	return body


func _initialize():
	var scenes = JSON.parse_string(FileAccess.get_file_as_string(FILE))
	var lines = []
	for name in scenes:
		var scene = scenes[name]
		await physics_frame
		for box in scene.boxes:
			add_box(StaticBody3D.new(), box[0], box[1], box[2])
		var body = add_box(CharacterBody3D.new(), scene.start, [0.6, 1.8, 0.6], [0, 0, 0])
		body.velocity = vector(scene.velocity)
		await physics_frame
		for tick in scene.ticks:
			await physics_frame
			body.velocity = Vector3(scene.velocity[0], body.velocity.y - 20.0 / 60, scene.velocity[2])
			body.move_and_slide()
		var rounded = func(v): return [snappedf(v.x, 0.001), snappedf(v.y, 0.001), snappedf(v.z, 0.001)]
		scene.end = rounded.call(body.position)
		scene.end_velocity = rounded.call(body.velocity)
		scene.touching = [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()]
		lines.append("%s: %s" % [JSON.stringify(name), JSON.stringify(scene)])
		for child in root.get_children():
			child.free()
	FileAccess.open(FILE, FileAccess.WRITE).store_string("{\n%s\n}\n" % ",\n".join(lines))
	quit()
