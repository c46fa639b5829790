extends SceneTree
## Every kind of track, sprite frames, and every node of an animation tree.

const ART := "res://structure/"
const FOLDER := "res://animation/"


func _initialize() -> void:
	DirAccess.make_dir_absolute(FOLDER)
	save(stage(), "stage")
	save(encore(), "encore")
	save(walker(), "walker")
	quit()


func stage() -> Node:
	var root := Node2D.new()
	root.name = "Stage"
	var frames := SpriteFrames.new()
	frames.add_animation("blink")
	frames.set_animation_speed("blink", 10)
	frames.set_animation_loop("blink", false)
	for texture in [load(ART + "badge.png"), null, load(ART + "badge.png")]:
		frames.add_frame("blink", texture, 1.0 if texture else 2.0)
	var eye: AnimatedSprite2D = add(root, AnimatedSprite2D.new(), "Eye")
	eye.sprite_frames = frames
	eye.animation = "blink"
	eye.autoplay = "blink"
	eye.set_frame_and_progress(1, 0.25)
	add(root, Sprite2D.new(), "Prop")
	add(root, Label.new(), "Sign")
	add(root, Node3D.new(), "Model")
	add(root, AudioStreamPlayer.new(), "Sound")
	var spin := Animation.new()
	track(spin, Animation.TYPE_VALUE, "Eye:rotation", {0: 0.0, 1: 1.0})
	add(root, AnimationPlayer.new(), "Helper").add_animation_library("", library({"spin": spin}))

	var show := Animation.new()
	show.add_marker("bow", 0.5)
	track(show, Animation.TYPE_VALUE, "Prop:position", {0: Vector2.ZERO, 1: Vector2(100, 0), 2: Vector2(9, 9)})
	show.track_set_interpolation_type(track(show, Animation.TYPE_VALUE, "Prop:rotation", {0: 6.0, 1: 1.0}), 3)
	show.value_track_set_update_mode(track(show, Animation.TYPE_VALUE, "Prop:texture", {0.2: load(ART + "badge.png")}), 1)
	show.value_track_set_update_mode(track(show, Animation.TYPE_VALUE, "Prop:process_mode", {1 / 3.0: 3}), 1)
	show.track_set_enabled(track(show, Animation.TYPE_VALUE, "Prop:z_index", {0: 5}), false)
	track(show, Animation.TYPE_VALUE, "Sign:theme_override_colors/font_color", {0: Color.BLACK, 1: Color.WHITE})
	track(show, Animation.TYPE_BEZIER, "Prop:scale:y", {0: [1, 0, 0, 0.5, 0], 1: [3, -0.5, 0, 0, 0]})
	track(show, Animation.TYPE_POSITION_3D, "Model", {0: Vector3.ZERO, 1: Vector3(2, 4, 6)})
	track(show, Animation.TYPE_ROTATION_3D, "Model", {0: Quaternion.IDENTITY, 1: Quaternion(Vector3.UP, 1)})
	track(show, Animation.TYPE_SCALE_3D, "Model", {0: Vector3.ONE, 1: Vector3.ONE * 3})
	track(show, Animation.TYPE_METHOD, "Eye", {0.4: {"method": &"hide", "args": []}})
	show.audio_track_insert_key(track(show, Animation.TYPE_AUDIO, "Sound", {}), 0.5, load(ART + "hum.wav"))
	track(show, Animation.TYPE_ANIMATION, "Helper", {0.2: &"spin"})
	var player: AnimationPlayer = add(root, AnimationPlayer.new(), "Player")
	player.add_animation_library("", library({"show": show}))
	player.add_animation_library("extra", library({"rest": still(Vector2(-100, 0))}))
	player.autoplay = "show"
	player.animation_set_next("show", "extra/rest")
	player.set_blend_time("show", "extra/rest", 0.5)
	return root


func encore() -> Node:
	var root := Node2D.new()
	root.name = "Encore"
	var inner: Node = add(root, load(FOLDER + "stage.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Stage")
	root.set_editable_instance(inner, true)
	inner.get_node("Player").add_animation_library("more", library({"wave": Animation.new()}))
	inner.get_node("Eye").frame = 2
	return root


func walker() -> Node:
	var root := Node2D.new()
	root.name = "Walker"
	add(root, Node2D.new(), "Prop")
	var poses := {"RESET": Vector2.ZERO, "left": Vector2(-8, 0), "right": Vector2(8, 0), "down": Vector2(0, 8)}
	for name in poses:
		poses[name] = still(poses[name])
	add(root, AnimationPlayer.new(), "Player").add_animation_library("", library(poses))

	var plane := AnimationNodeBlendSpace2D.new()
	plane.auto_triangles = false
	plane.min_space = Vector2(-2, -2)
	for each in [["left", Vector2.LEFT], ["right", Vector2.RIGHT], ["down", Vector2.DOWN]]:
		plane.add_blend_point(clip(each[0]), each[1])
	plane.add_triangle(0, 1, 2)
	var line := AnimationNodeBlendSpace1D.new()
	line.add_blend_point(clip("left"), 0)
	line.add_blend_point(clip("right"), 1)
	var pick := AnimationNodeTransition.new()
	pick.input_count = 2
	pick.set_input_name(1, "line")
	pick.set_input_reset(1, false)
	var shot := AnimationNodeOneShot.new()
	shot.filter_enabled = true
	shot.set_filter_path("Prop:position", true)
	var blends := AnimationNodeBlendTree.new()
	var nodes := {"still": clip("RESET"), "line": line, "pick": pick, "pace": AnimationNodeTimeScale.new(), "shot": shot}
	nodes["hop"] = clip("down")
	for name in nodes:
		blends.add_node(name, nodes[name], Vector2(40, 40))
	for each in [["pick", 0, "still"], ["pick", 1, "line"], ["pace", 0, "pick"], ["shot", 0, "pace"], ["shot", 1, "hop"]]:
		blends.connect_node(each[0], each[1], each[2])
	blends.connect_node("output", 0, "shot")
	var machine := AnimationNodeStateMachine.new()
	machine.add_node("walk", plane, Vector2(300, 100))
	machine.add_node("act", blends, Vector2(500, 100))
	for each in [["Start", "walk", "", ""], ["walk", "act", "acts", ""], ["act", "walk", "", "!visible && position.x > 5"]]:
		var transition := AnimationNodeStateMachineTransition.new()
		transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
		transition.advance_condition = each[2]
		transition.advance_expression = each[3]
		machine.add_transition(each[0], each[1], transition)

	var animator: AnimationTree = add(root, AnimationTree.new(), "Tree")
	animator.tree_root = machine
	animator.anim_player = "../Player"
	animator.advance_expression_base_node = ".."
	animator["parameters/walk/blend_position"] = Vector2(0.25, 0.5)
	animator["parameters/act/line/blend_position"] = 0.75
	animator["parameters/act/pick/current_state"] = "line"
	animator["parameters/act/pick/current_index"] = 1
	animator["parameters/act/pace/scale"] = 2.0
	return root


func clip(name: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = name
	return node


func still(position: Vector2) -> Animation:
	var animation := Animation.new()
	track(animation, Animation.TYPE_VALUE, "Prop:position", {0: position})
	return animation


func library(animations: Dictionary) -> AnimationLibrary:
	var made := AnimationLibrary.new()
	for name in animations:
		made.add_animation(name, animations[name])
	return made


func track(animation: Animation, type: int, path: String, keys: Dictionary) -> int:
	var index := animation.add_track(type)
	animation.track_set_path(index, path)
	for time in keys:
		animation.track_insert_key(index, time, keys[time])
	return index


func add(root: Node, node: Node, name: String) -> Node:
	node.name = name
	root.add_child(node)
	node.owner = root
	return node


func save(root: Node, name: String) -> void:
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, FOLDER + name + ".tscn")
	root.free()
