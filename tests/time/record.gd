# Plays the scenarios of record.py in Godot.
extends SceneTree

class Subject extends Node2D:
	var log := []
	var count := 0
	var text := ""
	func note(what = null, more = null, label = null):
		log.append([what, more, label].filter(func(each): return each != null))

func value(data):
	if data is Array:
		return Vector2(data[0], data[1]) if data.size() == 2 else Color(data[0], data[1], data[2], data[3])
	return data

func tween_for(subject: Subject, scenario: Dictionary):
	var tween = subject.create_tween()
	tween.finished.connect(subject.note.bind("finished"))
	tween.step_finished.connect(subject.note.bind("step"))
	tween.loop_finished.connect(subject.note.bind("loop"))
	for chain in scenario.build:
		var target = tween
		for step in chain:
			var arguments = step.slice(1).map(value)
			if step[0] == "tween_property":
				arguments.push_front(subject)
				if step[1] == "count":
					arguments[2] = int(arguments[2])
			elif step[0] == "tween_callback":
				arguments = [subject.note.bind(step[1])]
			target = target.callv("from" if step[0] == "from_" else step[0], arguments)
	return tween

func player_for(subject: Subject, scenario: Dictionary):
	var player = AnimationPlayer.new()
	var library = AnimationLibrary.new()
	for name in scenario.animations:
		var data = scenario.animations[name]
		var animation = Animation.new()
		animation.length = data.length
		animation.loop_mode = int(data.loop_mode)
		for track in data.tracks:
			var index = animation.add_track(int(track.type))
			animation.track_set_path(index, track.path)
			if track.discrete:
				animation.value_track_set_update_mode(index, Animation.UPDATE_DISCRETE)
			for key in track.keys:
				animation.track_insert_key(index, key[0], int(key[1]) if track.discrete else value(key[1]), key[2])
		library.add_animation(name, animation)
	player.add_animation_library("", library)
	player.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
	player.animation_started.connect(subject.note.bind("started"))
	player.animation_finished.connect(subject.note.bind("finished"))
	player.animation_changed.connect(subject.note.bind("changed"))
	subject.add_child(player)
	return player

func _initialize():
	var out = FileAccess.open("out.jsonl", FileAccess.WRITE)
	for frame in 20:  # Godot's first frames are not of the fixed length
		await process_frame
	for line in FileAccess.get_file_as_string("in.jsonl").split("\n", false):
		var scenario = JSON.parse_string(line)
		var subject = Subject.new()
		root.add_child(subject)
		var runner = tween_for(subject, scenario) if scenario.has("build") else player_for(subject, scenario)
		var trace = []
		for frame in int(scenario.frames):
			for step in scenario.do.get(str(frame), []):
				runner.callv(step[0], step.slice(1))
			await process_frame
			var at = subject.position
			trace.append([at.x, at.y, subject.rotation, subject.modulate.a, subject.count, subject.text, subject.log])
			subject.log = []
		subject.free()
		out.store_line(JSON.stringify(trace))
	out.close()
	quit()
