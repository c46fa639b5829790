# Plays the scenarios of scenarios.py. Each line of in.jsonl is one, and out.jsonl gets what happened in it.
extends SceneTree

var server
var map
var heard
var tick


func value(given):
	if given is Array:
		return given.map(value)
	if given is Dictionary and given.has("at"):
		return Vector2(given.at[0], given.at[1]) if given.at.size() == 2 else Vector3(given.at[0], given.at[1], given.at[2])
	return make(given) if given is Dictionary else given


func make(given):
	var made = ClassDB.instantiate(given["new"])
	for name in given:
		if name == "children":
			given[name].map(func(child): made.add_child(make(child)))
		elif name == "polygons":
			given[name].map(func(polygon): made.add_polygon(PackedInt32Array(polygon)))
		elif name == "outlines":
			given[name].map(func(outline): made.add_outline(PackedVector2Array(value(outline))))
		elif name != "new":
			made.set(name, value(given[name]))
	return made


func plain(found):
	match typeof(found):
		TYPE_FLOAT: return snappedf(found, 0.001)
		TYPE_VECTOR2: return plain([found.x, found.y])
		TYPE_VECTOR3: return plain([found.x, found.y, found.z])
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING: return found
	return Array(found).map(plain)


func listen(agent):
	for name in ["path_changed", "target_reached", "navigation_finished"]:
		agent.connect(name, func(): heard.append([tick, name]))
	agent.waypoint_reached.connect(func(details): heard.append([tick, "waypoint_reached", details.position, details.type]))
	agent.link_reached.connect(func(details): heard.append([tick, "link_reached", details.link_entry_position, details.link_exit_position]))


func walk(body, target, speed):
	var agent = body.get_child(0)
	listen(agent)
	agent.target_position = target
	for number in 400:
		tick = number
		if agent.is_navigation_finished():
			break
		body.position = body.position.move_toward(agent.get_next_path_position(), speed)
	heard.append([agent.is_target_reached(), body.position])


func crowd(bodies, targets, ticks):
	for at in bodies.size():
		bodies[at].get_child(0).target_position = targets[at]
		bodies[at].get_child(0).velocity_computed.connect(func(safe): bodies[at].position += safe / 60)
	for _tick in ticks:
		for at in bodies.size():
			var agent = bodies[at].get_child(0)
			agent.velocity = bodies[at].position.direction_to(targets[at]) * agent.max_speed * 0.8
		await physics_frame
	heard = bodies.map(func(body): return body.position)


func play(scenario):
	server = NavigationServer2D if scenario.flat else NavigationServer3D
	map = root.world_2d.navigation_map if scenario.flat else root.world_3d.navigation_map
	heard = []
	var nodes = value(scenario.nodes)
	if scenario.has("calls"):
		return scenario.calls.map(func(each): return nodes[0].callv(each[0], value(each.slice(1))))
	for node in nodes:
		root.add_child(node)
		if scenario.has("bake"):
			node.call(scenario.bake, false)
	for _frame in 3:
		await physics_frame
	if scenario.has("walk"):
		walk(nodes[-1], value(scenario.walk), scenario.speed)
	if scenario.has("crowd"):
		await crowd(nodes.slice(0, scenario.crowd.size()), value(scenario.crowd), scenario.ticks)
	for question in scenario.get("questions", []):
		heard.append(server.callv(question[0], [map] + value(question.slice(1))))
	return heard


func _init():
	ProjectSettings.set_setting("navigation/world/map_use_async_iterations", false)
	ProjectSettings.set_setting("navigation/world/region_use_async_iterations", false)
	ProjectSettings.set_setting("navigation/avoidance/thread_model/avoidance_use_multiple_threads", false)


func _initialize():
	var answers = FileAccess.open("out.jsonl", FileAccess.WRITE)
	for line in FileAccess.get_file_as_string("in.jsonl").split("\n", false):
		await process_frame
		answers.store_line(JSON.stringify(plain(await play(JSON.parse_string(line)))))
		await process_frame
		for child in root.get_children():
			child.free()
	answers.close()
	quit()
