extends "everyday.gd"
## Navigation. ../bench_navigation.py is the same work on the framework. Godot's worker threads count too.


class Chaser extends Node2D:
	var agent := NavigationAgent2D.new()
	var prey: Node2D
	var ticks: int
	var period: int
	func _physics_process(delta: float) -> void:
		ticks += 1
		if ticks % period == 0:
			agent.target_position = prey.global_position
		if not agent.is_navigation_finished():
			position += global_position.direction_to(agent.get_next_path_position()) * 5 * delta


class Prey extends Node2D:
	func _physics_process(delta: float) -> void:
		position.y = fmod(position.y + 50 * delta, 700)


class Dodger extends Node2D:
	var agent := NavigationAgent2D.new()
	var goal: Vector2
	func _physics_process(_delta: float) -> void:
		agent.velocity = position.direction_to(goal) * 60
	func move(safe: Vector2) -> void:
		position += safe / 60


func is_wall(x: int, y: int) -> bool:
	return x % 4 == 2 and (y + x) % 7 < 5


func spot(number: int, side: int) -> Vector2:
	return Vector2(number * 7 % (side / 4) * 4 + 0.5, number * 13 % side + 0.5) * 32


## The map, with its changes made within the frame, as ours are.
func prompt_map() -> RID:
	counts_all_threads = true
	ProjectSettings.set_setting("navigation/world/region_use_async_iterations", false)
	var map := get_viewport().world_2d.navigation_map
	NavigationServer2D.map_set_use_async_iterations(map, false)
	return map


func add_maze(side: int) -> void:
	var region := NavigationRegion2D.new()
	var mesh := NavigationPolygon.new()
	var corners := PackedVector2Array()
	for y in side + 1:
		for x in side + 1:
			corners.append(Vector2(x, y) * 32)
			var at := x + y * (side + 1)
			if x < side and y < side and not is_wall(x, y):
				mesh.add_polygon([at, at + 1, at + side + 2, at + side + 1])
	mesh.vertices = corners
	region.navigation_polygon = mesh
	add_child(region)
	await frames(4)


func bench_nav_paths(side: int) -> float:
	var map := prompt_map()
	await add_maze(side)
	var ends := range(20).map(func(at: int) -> Array: return [spot(at, side), spot(at * 5 + 3, side)])
	var value := await best(func(reps: int) -> void:
		for _rep in reps:
			for pair: Array in ends:
				NavigationServer2D.map_get_path(map, pair[0], pair[1], true))
	return checked(value, NavigationServer2D.map_get_path(map, ends[1][0], ends[1][1], true).size() > 1)


func chase(size: int, period: int) -> float:
	prompt_map()
	await add_maze(24)
	var prey := Prey.new()
	prey.position = Vector2(750, 16)
	add_child(prey)
	for number in size:
		var chaser := Chaser.new()
		chaser.position = spot(number, 24)
		chaser.prey = prey
		chaser.ticks = number
		chaser.period = period
		chaser.add_child(chaser.agent)
		add_child(chaser)
	await frames(period + 1)
	return await best(func(reps: int) -> void: await frames(reps * period)) / period


func bench_nav_chase(size: int) -> float:
	return await chase(size, 1)


func bench_nav_follow(size: int) -> float:
	return await chase(size, 30)


func bench_nav_crowd(size: int) -> float:
	prompt_map()
	for number in size:
		var dodger := Dodger.new()
		dodger.position = Vector2(number % 20 * 40 + number * 7 % 11, number / 20 * 40)
		dodger.goal = dodger.position + Vector2(900 if number % 2 else -900, 50)
		dodger.agent.avoidance_enabled = true
		dodger.agent.target_position = dodger.goal
		dodger.agent.velocity_computed.connect(dodger.move)
		dodger.add_child(dodger.agent)
		add_child(dodger)
	return checked(await mean_frame(120), get_child(-1).position.distance_to(get_child(-1).goal) < 890)


func graph_of(side: int) -> AStar2D:
	var graph := AStar2D.new()
	for y in side:
		for x in side:
			if not is_wall(x, y):
				graph.add_point(x + y * side, Vector2(x, y))
				if x and not is_wall(x - 1, y):
					graph.connect_points(x + y * side, x - 1 + y * side)
				if y and not is_wall(x, y - 1):
					graph.connect_points(x + y * side, x + (y - 1) * side)
	return graph


func bench_astar_points(side: int) -> float:
	var graph := graph_of(side)
	return await best(func(reps: int) -> void:
		for _rep in reps:
			graph.get_point_path(0, side * side - 1))


func bench_astar_build(side: int) -> float:
	return await best(func(reps: int) -> void:
		for _rep in reps:
			graph_of(side))


func tile_floor(side: int) -> TileMapLayer:
	var square := NavigationPolygon.new()
	square.vertices = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	square.add_polygon([0, 1, 2, 3])
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_navigation_layer()
	layer.tile_set.add_source(source)
	source.create_tile(Vector2i.ZERO)
	source.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	for y in side:
		for x in side:
			if not is_wall(x, y):
				layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	add_child(layer)
	return layer


func cross_tiles(map: RID) -> void:
	var before := NavigationServer2D.map_get_iteration_id(map)
	while NavigationServer2D.map_get_iteration_id(map) == before:
		await frames(1)
	count += int(NavigationServer2D.map_get_path(map, Vector2(8, 8), Vector2(312, 312), true).size() > 2)


func bench_nav_tiles_build(side: int) -> float:
	var map := prompt_map()
	await frames(3)
	var value := await best(func(reps: int) -> void:
		for _rep in reps:
			var layer := tile_floor(side)
			layer.update_internals()
			await cross_tiles(map)
			layer.free())
	return checked(value, count >= BATCHES)


func bench_nav_tiles_edit(side: int) -> float:
	var map := prompt_map()
	var layer := tile_floor(side)
	await frames(4)
	var value := await best(func(reps: int) -> void:
		for _rep in reps:
			layer.set_cell(Vector2i(9, 9), -1 - layer.get_cell_source_id(Vector2i(9, 9)), Vector2i.ZERO)
			await cross_tiles(map))
	return checked(value, count >= BATCHES)


func bench_nav_bake_2d(side: int) -> float:
	var region := NavigationRegion2D.new()
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.add_outline([Vector2.ZERO, Vector2(side * 100, 0), Vector2.ONE * side * 100, Vector2(0, side * 100)])
	add_child(region)
	for y in side:
		for x in side:
			var body := StaticBody2D.new()
			var outline := CollisionShape2D.new()
			outline.shape = RectangleShape2D.new()
			outline.shape.size = Vector2(40, 20)
			body.position = Vector2(x * 100 + 50, y * 100 + 50)
			body.rotation = x + y * 0.3
			body.add_child(outline)
			region.add_child(body)
	var value := await best(func(reps: int) -> void:
		for _rep in reps:
			region.bake_navigation_polygon(false))
	return checked(value, region.navigation_polygon.get_polygon_count() > side)


func add_baked_box(region: Node, position: Vector3, angle: float, size: Vector3) -> void:
	var body := StaticBody3D.new()
	var outline := CollisionShape3D.new()
	outline.shape = BoxShape3D.new()
	outline.shape.size = size
	body.position = position
	body.rotation.y = angle
	body.add_child(outline)
	region.add_child(body)


func bench_nav_bake_3d(side: int) -> float:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	add_child(region)
	add_baked_box(region, Vector3(side * 4, -0.5, side * 4), 0, Vector3(side * 8, 1, side * 8))
	for z in side:
		for x in side:
			add_baked_box(region, Vector3(x * 8 + 4, 1, z * 8 + 4), x + z * 0.3, Vector3(3, 2, 1))
	var value := await best(func(reps: int) -> void:
		for _rep in reps:
			region.bake_navigation_mesh(false))
	return checked(value, region.navigation_mesh.get_polygon_count() > side)
