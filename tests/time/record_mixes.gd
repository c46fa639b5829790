# Plays the scenarios of record_mixes.py in Godot.
extends SceneTree

class Subject extends Node2D:
	var log := []
	var count := 0
	var angle := 0.0
	var height := 0.0
	var speed := 0.0
	func note(what, label = ""):
		log.append(label + what)

func value(data):
	if data is Array:
		return data.map(value)
	if not data is Dictionary or data.has("method"):
		return data
	if data.has("int"):
		return int(data.int)
	if data.has("vector"):
		var parts = data.vector
		return Vector2(parts[0], parts[1]) if parts.size() == 2 else Vector3(parts[0], parts[1], parts[2])
	if data.has("color"):
		return Color(data.color[0], data.color[1], data.color[2], data.color[3])
	if data.has("euler"):
		return Quaternion.from_euler(Vector3(data.euler[0], data.euler[1], data.euler[2]))
	var made = ClassDB.instantiate(data.new)
	for name in data.set:
		made.set(name, value(data.set[name]))
	for step in data.calls:
		made.callv(step[0], value(step.slice(1)))
	return made

func perform(mixer, subject, step):
	if step[0] == "subject":
		subject.set(step[1], value(step[2]))
	elif step[0].begins_with("parameters/"):
		mixer.get(step[0]).callv(step[1], step.slice(2))
	else:
		mixer.callv(step[0], value(step.slice(1)))

func _initialize():
	Engine.print_error_messages = false  # a blend space that carries its time complains of a point that has not played
	var out = FileAccess.open("out.jsonl", FileAccess.WRITE)
	for frame in 20:  # Godot's first frames are not of the fixed length
		await process_frame
	for line in FileAccess.get_file_as_string("in.jsonl").split("\n", false):
		var scenario = JSON.parse_string(line)
		var subject = Subject.new()
		var body = Node3D.new()
		body.name = "Body"
		subject.add_child(body)
		root.add_child(subject)
		var mixer = value(scenario.mixer)
		for name in scenario.switches:  # Godot's editor saves this, and without it the first frame is empty
			mixer.set(name, 0)
		mixer.animation_started.connect(subject.note.bind("started "))
		mixer.animation_finished.connect(subject.note.bind("finished "))
		for name in scenario.machines:
			mixer.get(name).state_started.connect(subject.note.bind("entered "))
			mixer.get(name).state_finished.connect(subject.note.bind("left "))
		subject.add_child(mixer)
		var trace = []
		for frame in int(scenario.frames):
			for step in scenario.do.get(str(frame), []):
				perform(mixer, subject, step)
			await process_frame
			var facing = body.basis.x + body.position
			var numbers = [subject.position.x, subject.position.y, subject.modulate.r, subject.modulate.a]
			numbers += [sin(subject.angle), cos(subject.angle), subject.height, subject.count, facing.x, facing.y, facing.z]
			var states = scenario.machines.map(func(name): return mixer.get(name).get_current_node())
			subject.log.sort()
			trace.append([numbers, states + scenario.watched.map(mixer.get), subject.log])
			subject.log = []
		subject.free()
		out.store_line(JSON.stringify(trace))
	out.close()
	quit()
