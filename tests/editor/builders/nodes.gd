extends SceneTree
## 2D nodes, resources and physics. It also plays each scene, and keeps what happened in a .json file beside it.
## In a step, a node moves by its metadata: `drift` and `spin` add to its pose, and `walk` is a character's speed.
## Godot's areas take a tick to notice a body, so characters fall, and bodies `launch`, only after WARM_UP steps.

const FOLDER := "res://nodes/"
const WARM_UP := 3
var top: Node


func _initialize():
	await process_frame
	root.size = Vector2i(800, 600)
	if DisplayServer.get_name() != "headless":  # run it once with a window and --rendering-method gl_compatibility
		root.add_child(load(FOLDER + "gallery.tscn").instantiate())
		for frame in 3:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(ProjectSettings.globalize_path("res://").path_join("../gallery.png"))
		quit()
		return
	for name in ["ramps", "gallery", "imports"]:
		build(name).free()
	for name in ["skews", "parallax", "still_parallax", "remotes", "enablers", "leading_camera"]:
		await play(name, 12, 0)
	for name in ["pins", "grooves_and_springs", "fields", "bodies", "legs"]:
		await play(name, 24, 5)
	await play("casts", 1, 2)
	quit()


func build(name: String) -> Node:
	top = Node2D.new()
	top.name = name.to_pascal_case()
	call(name)
	var scene := PackedScene.new()
	scene.pack(top)
	ResourceSaver.save(scene, FOLDER + name + ".tscn")
	return top


## With no `ticks`, each sample is one step and then a few frames.
func play(name: String, samples: int, ticks: int) -> void:
	var scene := build(name)
	await physics_frame
	root.add_child(scene)
	var seen := {}
	for sample in samples:
		for tick in max(ticks, 1):
			for node in scene.find_children("*"):
				step(node, sample * max(ticks, 1) + tick)
			await physics_frame
		for frame in 0 if ticks else 3:
			await process_frame
		for node in scene.find_children("*").filter(func(each): return each.is_in_group("watched")):
			seen.get_or_add(str(scene.get_path_to(node)), []).append(observe(node).map(func(x): return snappedf(x, 0.001)))
	var record := {"ticks": ticks, "seen": seen}
	FileAccess.open(FOLDER + name + ".json", FileAccess.WRITE).store_line(JSON.stringify(record))
	scene.free()


func step(node: Node, count: int) -> void:
	if node.has_meta("drift"):
		node.set(node.get_meta("of", "position"), node.get(node.get_meta("of", "position")) + node.get_meta("drift"))
	if node.has_meta("spin"):
		node.rotation += node.get_meta("spin")
	if node.has_meta("launch") and count == WARM_UP:
		make(node, {custom_integrator = false, linear_velocity = node.get_meta("launch")})
	if node.has_meta("walk"):
		node.velocity = Vector2(node.get_meta("walk"), node.velocity.y + node.get_gravity().y / 60 * int(count >= WARM_UP))
		node.move_and_slide()


func observe(node: Node2D) -> Array:
	if node is ShapeCast2D:
		node.force_shapecast_update()
		var found := [node.get_collision_count(), node.get_closest_collision_safe_fraction()]
		for hit in node.collision_result.slice(0, 1):
			found += [hit.point.x, hit.point.y, hit.normal.x, hit.normal.y]
		return found
	if node is RigidBody2D:  # the node itself hears of a step only in the next tick
		return numbers(PhysicsServer2D.body_get_direct_state(node.get_rid()).transform)
	return numbers(node.get_global_transform_with_canvas()) + [node.process_mode]


func numbers(at: Transform2D) -> Array:
	return [at.origin.x, at.origin.y, at.x.x, at.x.y, at.y.x, at.y.y]


func add(node: Node, name: String, properties := {}, parent: Node = top) -> Node:
	node.name = name
	parent.add_child(make(node, properties))
	node.owner = top
	return node


func watch(node: Node, name: String, properties := {}, parent: Node = top) -> Node:
	node.add_to_group("watched", true)
	return add(node, name, properties, parent)


func make(object: Object, properties: Dictionary) -> Object:
	for key in properties:
		object.set(key, properties[key])
	return object


func box(node: Node, size := Vector2(20, 20)) -> Node:
	add(CollisionShape2D.new(), "Shape", {shape = make(RectangleShape2D.new(), {size = size})}, node)
	return node


func crate(name: String, at: Vector2, properties := {}) -> Node:
	return box(watch(RigidBody2D.new(), name, properties.merged({position = at, can_sleep = false})))


func join(joint: Joint2D, a: Node, b: Node, at: Vector2, properties := {}) -> void:
	add(joint, joint.get_class() + b.name, properties.merged({position = at}))
	make(joint, {node_a = joint.get_path_to(a), node_b = joint.get_path_to(b)})


func ramps() -> void:
	var ramps := []
	for mode in 3:
		for space in 3:
			ramps.append(make(Gradient.new(), {
				offsets = [0.1, 0.45, 0.9], colors = [Color.RED, Color(0.2, 0.8, 0.4, 0.5), Color.BLUE],
				interpolation_mode = mode, interpolation_color_space = space,
			}))
	var curve := Curve.new()
	curve.add_point(Vector2(0.1, 0.2), 0, 3)
	curve.add_point(Vector2(0.5, 0.9), -1, 0, Curve.TANGENT_FREE, Curve.TANGENT_LINEAR)
	curve.add_point(Vector2(0.9, 0.1))
	ramps += [curve, Gradient.new(), Curve.new()]
	top.set_meta("ramps", ramps)
	top.set_meta("samples", ramps.map(func(ramp): return range(12).map(func(n): return ramp.sample(n / 11.0))))


func gallery() -> void:
	var art: Texture2D = load(FOLDER + "quarters.png")
	var ramp := make(Gradient.new(), {colors = [Color.RED, Color.BLUE]})
	var view := add(SubViewport.new(), "View", {size = Vector2i(16, 16), render_target_update_mode = 4})
	add(Sprite2D.new(), "Inside", {texture = art, centered = false}, view)
	var textures := {
		Margin = make(AtlasTexture.new(), {atlas = art, region = Rect2(8, 0, 8, 8), margin = Rect2(2, 4, 8, 8)}),
		Beyond = make(AtlasTexture.new(), {atlas = art, region = Rect2(4, 4, 16, 16), filter_clip = true}),
		Strip = make(AtlasTexture.new(), {atlas = art, region = Rect2(0, 8, 0, 8)}),
		Row = make(GradientTexture1D.new(), {gradient = ramp, width = 16}),
		Mirror = make(GradientTexture2D.new(), {gradient = ramp, width = 17, height = 16, repeat = 2, fill_to = Vector2(0.5, 0)}),
		Placeholder = make(PlaceholderTexture2D.new(), {size = Vector2(16, 16)}),
		Embedded = ImageTexture.create_from_image(art.get_image()),
		Unique = art.duplicate(),
		Live = make(ViewportTexture.new(), {viewport_path = ^"View"}),
	}
	var x := 0
	for name in textures:
		add(Sprite2D.new(), name, {texture = textures[name], centered = false, position = Vector2(x, 0), scale = Vector2(4, 4), texture_filter = 1})
		x += 88
	add(Sprite2D.new(), "Skewed", {texture = art, position = Vector2(100, 200), scale = Vector2(6, 6), skew = 0.6, light_mask = 2})
	var square := [Vector2(0, 0), Vector2(60, 0), Vector2(60, 60), Vector2(0, 60)]
	add(Polygon2D.new(), "Inverted", {polygon = square, position = Vector2(250, 170), invert_enabled = true, invert_border = 20})
	add(Polygon2D.new(), "Pieces", {
		polygon = square + [Vector2(30, 30)], position = Vector2(400, 170), internal_vertex_count = 1,
		polygons = [PackedInt32Array([0, 1, 4]), PackedInt32Array([2, 3, 4])],
	})
	var spike := [Vector2(0, 60), Vector2(20, 0), Vector2(40, 60)]
	add(Line2D.new(), "Sharp", {points = spike, position = Vector2(520, 170), width = 20, sharp_limit = 8})
	add(Line2D.new(), "Blunt", {points = spike, position = Vector2(620, 170), width = 20, texture = art})
	var far := add(CanvasLayer.new(), "Far", {follow_viewport_enabled = true, follow_viewport_scale = 0.5, offset = Vector2(0, 100)})
	add(Sprite2D.new(), "Small", {texture = art, position = Vector2(100, 400), scale = Vector2(4, 4)}, far)
	var layer := add(ParallaxLayer.new(), "Layer", {motion_mirroring = Vector2(100, 0), position = Vector2(0, 500)}, add(ParallaxBackground.new(), "Sky"))
	add(Sprite2D.new(), "Cloud", {texture = art, position = Vector2(50, 0), scale = Vector2(3, 3)}, layer)


func imports() -> void:
	for name in ["plain", "boxed", "metric", "points", "percent", "scaled", "wide"]:
		var texture: Texture2D = load(FOLDER + name + ".svg")
		add(Sprite2D.new(), name, {texture = texture, "metadata/size" = texture.get_size()})
	for name in ["trimmed", "looped"]:
		var sound: AudioStreamWAV = load(FOLDER + name + ".wav")
		var peak: int = range(0, sound.data.size(), 2).map(func(at): return sound.data.decode_s16(at)).max()
		var frames := sound.loop_end if sound.loop_mode else sound.data.size() / 2
		add(AudioStreamPlayer.new(), name, {stream = sound, "metadata/facts" = [frames, sound.loop_begin, peak]})


func skews() -> void:
	var outer := watch(Node2D.new(), "Outer", {skew = 0.5, scale = Vector2(2, -1), "metadata/spin" = 0.3})
	watch(Node2D.new(), "Inner", {skew = -0.8, position = Vector2(10, 20), "metadata/spin" = -0.1}, outer)


func parallax() -> void:
	add(Camera2D.new(), "Camera", {zoom = Vector2(2, 2), "metadata/drift" = Vector2(70, -35)})
	var skies := {
		Plain = {},
		Based = {scroll_base_offset = Vector2(30, 40), scroll_base_scale = Vector2(0.5, 2)},
		Limited = {scroll_limit_begin = Vector2(-100, -700), scroll_limit_end = Vector2(1400, 500)},
		Unzoomed = {scroll_ignore_camera_zoom = true},
	}
	for name in skies:
		var sky := add(ParallaxBackground.new(), name, skies[name])
		watch(ParallaxLayer.new(), "Far", {motion_scale = Vector2(0.3, 0), motion_offset = Vector2(5, 6), position = Vector2(7, 8)}, sky)
		watch(ParallaxLayer.new(), "Wrapped", {motion_mirroring = Vector2(210, 130), scale = Vector2(1.5, 1.5)}, sky)


func still_parallax() -> void:
	var menu := add(ParallaxBackground.new(), "Menu", {"metadata/drift" = Vector2(-45, 0), "metadata/of" = "scroll_offset"})
	watch(ParallaxLayer.new(), "Hills", {motion_scale = Vector2(0.5, 1), motion_mirroring = Vector2(100, 0)}, menu)
	watch(ParallaxLayer.new(), "Clouds", {"metadata/drift" = Vector2(3, 1), "metadata/of" = "motion_offset"}, add(ParallaxBackground.new(), "Sky"))
	watch(ParallaxLayer.new(), "Idle", {motion_offset = Vector2(9, 9)}, add(ParallaxBackground.new(), "Rest"))


func remotes() -> void:
	var hand := add(Node2D.new(), "Hand", {scale = Vector2(2, 2), "metadata/drift" = Vector2(5, 3), "metadata/spin" = 0.2})
	var shelf := add(Node2D.new(), "Shelf", {position = Vector2(40, 0), rotation = 1.0, scale = Vector2(0.5, 0.5)})
	for bits in 16:
		var held := watch(Node2D.new(), "Held%d" % bits, {position = Vector2(1, 2), rotation = 0.4, scale = Vector2(3, 2)}, shelf)
		add(RemoteTransform2D.new(), "Remote%d" % bits, {
			position = Vector2(10, 0), rotation = -0.7, scale = Vector2(1, 1.5), remote_path = "../../Shelf/" + held.name,
			use_global_coordinates = bits & 8 > 0, update_position = bits & 1 > 0, update_rotation = bits & 2 > 0, update_scale = bits & 4 > 0,
		}, hand)


func enablers() -> void:
	for mode in 3:
		var enemy := watch(Node2D.new(), "Enemy%d" % mode, {position = Vector2(-100, 50)})
		add(VisibleOnScreenEnabler2D.new(), "Enabler", {enable_mode = mode}, enemy)


func leading_camera() -> void:
	add(Camera2D.new(), "Camera", {drag_horizontal_offset = 0.5, drag_vertical_offset = -1, drag_bottom_margin = 0.4, zoom = Vector2(2, 2), "metadata/drift" = Vector2(9, 4)})
	watch(Node2D.new(), "Origin")


func pins() -> void:
	var wall := add(StaticBody2D.new(), "Wall", {rotation = 0.5})
	var settings := {
		Pendulum = {}, Soft = {softness = 0.5}, Stiff = {softness = 0.02},
		Motor = {motor_enabled = true, motor_target_velocity = 2.0},
	}
	var at := Vector2.ZERO
	for name in settings:
		at.x += 300
		join(PinJoint2D.new(), wall, crate(name, at + Vector2(0 if name == "Motor" else 60, 0)), at, settings[name])
	var lever := watch(RigidBody2D.new(), "Lever", {position = Vector2(-500, 0), gravity_scale = 0, can_sleep = false})
	join(PinJoint2D.new(), wall, box(lever, Vector2(200, 20)), Vector2(-540, 0), {motor_enabled = true, motor_target_velocity = -20.0})
	var last: Node = add(AnimatableBody2D.new(), "Crane", {position = Vector2(0, 500), sync_to_physics = false, "metadata/drift" = Vector2(1, 0)})
	for index in 3:
		var link := crate("Link%d" % index, Vector2(0, 508 + 16 * index))
		join(PinJoint2D.new(), last, link, Vector2(0, 500 + 16 * index))
		last = link


func grooves_and_springs() -> void:
	var wall := add(StaticBody2D.new(), "Wall")
	var slope := Vector2.DOWN.rotated(1.2)
	join(GrooveJoint2D.new(), wall, crate("Slider", slope * 10), Vector2.ZERO, {rotation = 1.2, length = 150, initial_offset = 10})
	join(DampedSpringJoint2D.new(), wall, crate("Weight", Vector2(300, 50)), Vector2(300, 0))
	join(DampedSpringJoint2D.new(), wall, crate("Bouncer", Vector2(600, 80), {mass = 2}), Vector2(600, 0), {length = 80, rest_length = 30, stiffness = 64, damping = 0.1})
	var floating := {gravity_scale = 0}
	join(DampedSpringJoint2D.new(), crate("Upper", Vector2(900, 0), floating), crate("Lower", Vector2(900, 50), floating), Vector2(900, 0), {rest_length = 100, damping = 0.2})


func fields() -> void:
	var at := Vector2.ZERO
	for mode in range(1, 5):
		at.x += 5000
		box(add(Area2D.new(), "Wind%d" % mode, {position = at, priority = 2, gravity_space_override = mode, gravity = 100, gravity_direction = Vector2(2, 0), monitoring = false}), Vector2(4500, 9000))
		box(add(Area2D.new(), "Lift%d" % mode, {position = at, priority = 1, gravity_space_override = 1, gravity = -700}), Vector2(4500, 9000))
		crate("Leaf%d" % mode, at, {gravity_scale = 0.5, custom_integrator = true, "metadata/launch" = Vector2.ZERO})
	at = Vector2(-5000, 0)
	box(add(Area2D.new(), "Planet", {position = at, gravity_space_override = 3, gravity_point = true, gravity_point_center = Vector2(10, 0), gravity_point_unit_distance = 100, gravity = 400}), Vector2(900, 900))
	crate("Moon", at + Vector2(160, 0), {custom_integrator = true, "metadata/launch" = Vector2(0, 160)})
	at = Vector2(-9000, 0)
	box(add(Area2D.new(), "Water", {position = at + Vector2(0, 400), linear_damp_space_override = 3, linear_damp = 6, angular_damp_space_override = 1, angular_damp = 2}), Vector2(900, 1000))
	crate("Stone", at, {angular_velocity = 3, linear_damp = 0.2, custom_integrator = true, "metadata/launch" = Vector2(200, 0)})
	crate("Ghost", at + Vector2(100, 0), {collision_layer = 2})
	box(add(Area2D.new(), "Updraught", {position = Vector2(-12000, 0), gravity_space_override = 3, gravity = -50}), Vector2(900, 900))
	box(watch(CharacterBody2D.new(), "Flier", {position = Vector2(-12000, 0), "metadata/walk" = 30.0}))


func bodies() -> void:
	var floating := {gravity_scale = 0, angular_velocity = 3}
	crate("Lopsided", Vector2(0, 0), floating.merged({center_of_mass_mode = 1, center_of_mass = Vector2(15, 5)}))
	crate("Twisted", Vector2(200, 0), {gravity_scale = 0, center_of_mass_mode = 1, center_of_mass = Vector2(0, 8), constant_torque = 200})
	crate("Custom", Vector2(400, 0), {custom_integrator = true, linear_velocity = Vector2(0, -40), angular_velocity = 1, constant_force = Vector2(90, 0)})
	crate("Kept", Vector2(800, 0), {process_mode = 4, disable_mode = 2})
	crate("Held", Vector2(1000, 60), {process_mode = 4, disable_mode = 1})
	crate("Dropped", Vector2(1000, 0))
	box(watch(RigidBody2D.new(), "Sleeper", {position = Vector2(600, 0), sleeping = true}))


func legs() -> void:
	for index in 4:
		box(add(StaticBody2D.new(), "Step%d" % index, {position = Vector2(400 + 50 * index, 50 - 8 * index)}), Vector2(700, 20))
	box(add(StaticBody2D.new(), "Floor", {position = Vector2(0, 58)}), Vector2(2000, 20))
	var walker := box(watch(CharacterBody2D.new(), "Walker", {"metadata/walk" = 117.0}))
	add(CollisionShape2D.new(), "Leg", {shape = make(SeparationRayShape2D.new(), {length = 24}), position = Vector2(0, 2)}, walker)


func casts() -> void:
	box(add(StaticBody2D.new(), "Left", {position = Vector2(-50, 100)}), Vector2(90, 20))
	box(add(StaticBody2D.new(), "Right", {position = Vector2(50, 100)}), Vector2(90, 20))
	box(add(Area2D.new(), "Pool", {position = Vector2(300, 100)}))
	var settings := {
		Down = {position = Vector2(50, 0)},
		Short = {position = Vector2(50, 0), target_position = Vector2(0, 70)},
		Grown = {position = Vector2(50, 0), margin = 4},
		Turned = {position = Vector2(200, 100), rotation = PI / 2, scale = Vector2(2, 2)},
		Corner = {position = Vector2(101, 0)},
		Still = {position = Vector2(50, 84), target_position = Vector2.ZERO},
		Inside = {position = Vector2(50, 84)},
		Blind = {position = Vector2(300, 0)},
		Seeing = {position = Vector2(300, 0), collide_with_areas = true},
		Masked = {position = Vector2(50, 0), collision_mask = 2},
		Both = {position = Vector2(-1, 86), target_position = Vector2.ZERO},
	}
	for name in settings:
		watch(ShapeCast2D.new(), name, settings[name].merged({shape = CircleShape2D.new(), target_position = Vector2(0, 200)}))
