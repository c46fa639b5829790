extends SceneTree
## Tile sets, layers and a TileMap, with what Godot answers about them in answers.json.
## Run without --headless, it also saves a picture of each scene.

const FOLDER := "res://tiles/"
const SIZE := Vector2i(192, 128)
const FLAGS := [0, 4096, 8192, 12288, 16384, 20480, 24576, 28672]
const BLOCK := Vector2i(0, 0)
const RAMP := Vector2i(1, 0)
const LEDGE := Vector2i(2, 0)
const BELT := Vector2i(3, 0)
const TALL := Vector2i(0, 1)
const BIG := Vector2i(1, 1)
const RAISED := Vector2i(4, 0)
const GLOW := Vector2i(5, 0)
const WATER := Vector2i(3, 1)

var chance := RandomNumberGenerator.new()
var answers := {}


func _initialize() -> void:
	chance.seed = 1
	var coin := Sprite2D.new()
	coin.name = "Coin"
	coin.position = Vector2(1, -2)
	coin.texture = load(FOLDER + "sheet.png")
	coin.region_enabled = true
	coin.region_rect = Rect2(52, 31, 6, 6)
	save(coin, "coin")
	ResourceSaver.save(tile_set(), FOLDER + "set.tres")
	var scenes := {"level": level(), "map": map(), "crowd": crowd(), "sorted": sorted(), "shapes": shapes()}
	for name: String in scenes:
		save(scenes[name], name)
		await look_at(name)
	terrains()
	FileAccess.open(FOLDER + "answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers) + "\n")
	quit()


func atlas() -> TileSetAtlasSource:
	var source := TileSetAtlasSource.new()
	source.texture = load(FOLDER + "sheet.png")
	source.margins = Vector2i(2, 1)
	source.separation = Vector2i(2, 2)
	source.texture_region_size = Vector2i(8, 8)
	return source


func tile_set() -> TileSet:
	var tiles := TileSet.new()
	var source := atlas()
	tiles.tile_size = Vector2i(8, 8)
	tiles.add_source(source, 3)
	for index in 2:
		tiles.add_physics_layer()
	tiles.set_physics_layer_collision_layer(1, 6)
	tiles.set_physics_layer_collision_mask(1, 0)
	tiles.set_physics_layer_physics_material(1, PhysicsMaterial.new())
	tiles.get_physics_layer_physics_material(1).bounce = 0.75
	for layer: Array in [["damage", TYPE_INT], ["sound", TYPE_STRING], ["push", TYPE_VECTOR2], ["loot", TYPE_ARRAY]]:
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, layer[0])
		tiles.set_custom_data_layer_type(tiles.get_custom_data_layers_count() - 1, layer[1])
	tiles.add_navigation_layer()
	tiles.add_occlusion_layer()
	for coords in [BLOCK, RAMP, LEDGE, BELT, RAISED, GLOW, WATER]:
		source.create_tile(coords)
	source.create_tile(TALL, Vector2i(1, 2))
	source.create_tile(BIG, Vector2i(2, 2))

	var data := source.get_tile_data(BLOCK, 0)
	polygon(data, 0, [-4, -4, 4, -4, 4, 4, -4, 4])
	data.set_navigation_polygon(0, NavigationPolygon.new())
	data.add_occluder_polygon(0)
	data.set_occluder_polygon(0, 0, OccluderPolygon2D.new())
	data.get_occluder_polygon(0, 0).polygon = data.get_collision_polygon_points(0, 0)
	data = source.get_tile_data(RAMP, 0)
	polygon(data, 0, [-4, 4, 4, -2, 4, 4])
	polygon(data, 1, [-4, -4, 3, -4, 3, -2, -2, -2, -2, 1, -4, 1])
	data.set_custom_data("damage", 3)
	data.set_custom_data("loot", ["key", 2])
	data = source.get_tile_data(RAMP, source.create_alternative_tile(RAMP, 5))
	polygon(data, 1, [-3, -1, 1, -3, 2, 3])
	data.flip_h = true
	data.transpose = true
	data.texture_origin = Vector2i(1, 3)
	data.modulate = Color(0.5, 1, 1)
	data.set_custom_data("sound", "clang")
	source.create_alternative_tile(BLOCK)
	data = source.get_tile_data(LEDGE, 0)
	polygon(data, 0, [-4, 2, 0, 2, 0, 4, -4, 4])
	polygon(data, 0, [-4, -4, 4, -4, 4, -2, -4, -2])
	data.set_collision_polygon_one_way(0, 1, true)
	data.set_collision_polygon_one_way_margin(0, 1, 2.5)
	data = source.get_tile_data(BELT, 0)
	polygon(data, 0, [-4, -4, 4, -4, 4, 4, -4, 4])
	data.set_constant_linear_velocity(0, Vector2(30, 0))
	data = source.get_tile_data(TALL, 0)
	polygon(data, 0, [-2, -9, 3, -9, 3, 3, -2, 3])
	data.texture_origin = Vector2i(0, 4)
	data.y_sort_origin = 3
	source.get_tile_data(RAISED, 0).z_index = 2
	data = source.get_tile_data(GLOW, 0)
	data.material = CanvasItemMaterial.new()
	data.material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	source.set_tile_animation_columns(WATER, 2)
	source.set_tile_animation_separation(WATER, Vector2i(1, 0))
	source.set_tile_animation_frames_count(WATER, 3)
	source.set_tile_animation_speed(WATER, 0.01)
	source.set_tile_animation_frame_duration(WATER, 1, 0.5)
	answers.frames = range(3).map(func(n): return pair(source.get_tile_texture_region(WATER, n).position))

	var scenes := TileSetScenesCollectionSource.new()
	scenes.create_scene_tile(load(FOLDER + "coin.tscn"))
	tiles.add_source(scenes, 4)
	var pattern := TileMapPattern.new()
	pattern.set_cell(Vector2i(0, 0), 3, BLOCK, 0)
	pattern.set_cell(Vector2i(2, 1), 3, RAMP, 5)
	tiles.add_pattern(pattern)
	tiles.set_source_level_tile_proxy(9, 3)
	tiles.set_coords_level_tile_proxy(3, Vector2i(5, 3), 3, LEDGE)
	tiles.set_alternative_level_tile_proxy(3, RAMP, 2, 3, RAMP, 5)
	return tiles


## Every tile with every flip, a scene, and three cells whose tiles are gone.
func level() -> Node:
	var layer := TileMapLayer.new()
	layer.name = "Level"
	layer.tile_set = load(FOLDER + "set.tres")
	var rows := [[BLOCK, 1], [RAMP, 0], [RAMP, 5], [LEDGE, 0], [TALL, 0], [WATER, 0], [BIG, 0]]
	for y in rows.size():
		for x in FLAGS.size():
			layer.set_cell(Vector2i(3 * x - 1, 2 * y + 1), 3, rows[y][0], rows[y][1] | FLAGS[x])
	layer.set_cell(Vector2i(0, 0), 4, Vector2i.ZERO, 1)
	layer.set_cell(Vector2i(1, 0), 9, BLOCK)
	layer.set_cell(Vector2i(2, 0), 3, Vector2i(5, 3))
	layer.set_cell(Vector2i(3, 0), 3, RAMP, 2)
	layer.position = Vector2(16, 0)
	return layer


func map() -> Node:
	var node := TileMap.new()
	node.name = "Map"
	node.tile_set = load(FOLDER + "set.tres")
	node.y_sort_enabled = true
	for index in 3:
		node.add_layer(-1)
	node.set_layer_name(1, "Trees")
	node.set_layer_y_sort_enabled(1, true)
	node.set_layer_y_sort_origin(1, -5)
	node.set_layer_modulate(2, Color(1, 0.5, 0.5, 0.5))
	node.set_layer_z_index(2, 1)
	node.set_layer_enabled(3, false)
	for layer in 4:
		for count in 60:
			node.set_cell(layer, anywhere(), 3, pick([[BLOCK, GLOW], [TALL, BIG], [RAMP], [BLOCK]][layer]))
	node.set_cell(0, Vector2i(3, 3), 4, Vector2i.ZERO, 1)
	walkers(node)
	return node


## Tiles that overlap, in quadrants.
func crowd() -> Node:
	var layer := TileMapLayer.new()
	layer.name = "Crowd"
	layer.tile_set = load(FOLDER + "set.tres")
	layer.rendering_quadrant_size = 5
	layer.position = Vector2(24, 24)
	layer.self_modulate = Color(1, 1, 0.5)
	for count in 300:
		layer.set_cell(anywhere() - Vector2i(3, 3), 3, pick([BLOCK, TALL, BIG, BIG, RAISED]), pick(FLAGS))
	return layer


## Two layers and some sprites, sorted together.
func sorted() -> Node:
	var top := Node2D.new()
	top.name = "Sorted"
	top.y_sort_enabled = true
	for index in 2:
		var layer := add(top, TileMapLayer.new(), "Layer%d" % index) as TileMapLayer
		layer.tile_set = load(FOLDER + "set.tres")
		layer.y_sort_enabled = true
		layer.y_sort_origin = 8 * index
		layer.x_draw_order_reversed = index == 1
		for count in 120:
			layer.set_cell(anywhere(), 3, pick([TALL, BIG, BIG, RAISED]))
	walkers(top)
	return top


## Overlapping tiles in cells that are not square.
func shapes() -> Node:
	var top := Node2D.new()
	top.name = "Shapes"
	for index in 6:
		var layer := add(top, TileMapLayer.new(), "Layer%d" % index) as TileMapLayer
		layer.tile_set = shaped(1 + index % 3, index, index / 3)
		layer.tile_set.get_source(0).create_tile(BIG, Vector2i(2, 2))
		layer.tile_set.get_source(0).create_tile(TALL, Vector2i(1, 2))
		layer.position = Vector2(24 + index % 3 * 64, 24 + index / 3 * 64)
		layer.rendering_quadrant_size = [16, 2][index % 2]
		layer.y_sort_enabled = index == 3
		for count in 30:
			layer.set_cell(Vector2i(chance.randi_range(-2, 2), chance.randi_range(-2, 2)), 0, pick([TALL, BIG]))
	return top


func shaped(shape: int, layout: int, axis: int) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(8, 8)
	tiles.tile_shape = shape
	tiles.tile_layout = layout
	tiles.tile_offset_axis = axis
	tiles.add_source(atlas())
	return tiles


## Random strokes, with tiles that each have a look of their own, so that nothing is left to chance.
func terrains() -> void:
	answers.terrains = []
	for form: Array in [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 2], [1, 5, 0, 0], [3, 0, 0, 0], [3, 1, 1, 0]]:
		var layer := TileMapLayer.new()
		var tiles := shaped(form[0], form[1], form[2])
		var source: TileSetAtlasSource = tiles.get_source(0)
		tiles.add_terrain_set()
		tiles.set_terrain_set_mode(0, form[3])
		for name in ["Grass", "Sand"]:
			tiles.add_terrain(0)
			tiles.set_terrain_name(0, tiles.get_terrains_count(0) - 1, name)
		var looks := {}
		while looks.size() < 12:
			var coords := Vector2i(looks.size() % 6, looks.size() / 6)
			source.create_tile(coords)
			var data := source.get_tile_data(coords, 0)
			data.terrain_set = 0
			data.terrain = looks.size() % 2
			var look := [data.terrain]
			for bit in range(16).filter(data.is_valid_terrain_peering_bit):
				look.append(pick([-1, -1, data.terrain, data.terrain, data.terrain, 1 - data.terrain]))
				data.set_terrain_peering_bit(bit, look[-1])
			if looks.has(look):
				source.remove_tile(coords)
			looks[look] = true
		ResourceSaver.save(tiles, FOLDER + "terrain%d.tres" % answers.terrains.size())
		layer.tile_set = tiles
		var strokes := []
		for count in 10:
			var cells: Array[Vector2i] = [Vector2i(chance.randi_range(-2, 2), chance.randi_range(-2, 2))]
			for step in chance.randi_range(0, 5):
				cells.append(pick(layer.get_surrounding_cells(cells[-1])))
			var is_path: bool = chance.randf() < 0.3 and form[0] != TileSet.TILE_SHAPE_HEXAGON  # Godot complains of those
			var method := "set_cells_terrain_" + ("path" if is_path else "connect")
			var arguments := [0, pick([0, 0, 1, 1, -1]), chance.randf() < 0.6]
			layer.callv(method, [cells] + arguments)
			strokes.append([method, cells.map(pair), arguments, listed(layer)])
		var copied := layer.get_used_cells().filter(func(cell): return cell.x >= -1 and cell.y >= -1)
		layer.set_pattern(Vector2i(21, 11), layer.get_pattern(copied))
		answers.terrains.append({"strokes": strokes, "copied": copied.map(pair), "stamped": listed(layer)})
		layer.free()


func look_at(name: String) -> void:
	var view := SubViewport.new()
	view.size = SIZE
	view.transparent_bg = false
	view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	RenderingServer.set_default_clear_color(Color.BLACK)
	var scene: Node2D = load(FOLDER + name + ".tscn").instantiate()
	view.add_child(scene)
	root.add_child(view)
	for frame in 3:
		await physics_frame
		await process_frame
	if name in ["level", "map"]:
		answers[name] = range(150).map(func(_n): return ray(scene))
	if DisplayServer.get_name() != "headless":
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(FOLDER + name + ".png")
	view.free()


func ray(scene: Node2D) -> Array:
	var start := Vector2(chance.randi_range(0, SIZE.x) + 0.25, -19.75)
	var end := Vector2(chance.randi_range(0, SIZE.x) + 0.5, 150.125)
	if chance.randf() < 0.5:
		start = Vector2(-19.75, chance.randi_range(0, 90) + 0.25)
		end = Vector2(220.125, chance.randi_range(0, 90) + 0.5)
	var ends := [end, start] if chance.randf() < 0.5 else [start, end]
	var mask: int = pick([1, 2, 5])
	var hit := scene.get_world_2d().direct_space_state.intersect_ray(
		PhysicsRayQueryParameters2D.create(ends[0], ends[1], mask)
	)
	var found: Array = [pair(hit.position.snappedf(0.001)), hit.collider == scene] if hit else []
	return [pair(ends[0]), pair(ends[1]), mask] + found


func listed(layer: TileMapLayer) -> Array:
	return layer.get_used_cells().map(func(cell): return pair(cell) + pair(layer.get_cell_atlas_coords(cell)))


func walkers(top: Node) -> void:
	for index in 12:
		var walker := add(top, load(FOLDER + "coin.tscn").instantiate(), "Walker%d" % index) as Sprite2D
		walker.position = Vector2(chance.randi_range(0, SIZE.x), chance.randi_range(0, SIZE.y))
		walker.scale = Vector2(2, 3)


func polygon(data: TileData, layer: int, numbers: Array) -> void:
	var points := PackedVector2Array()
	for index in range(0, numbers.size(), 2):
		points.append(Vector2(numbers[index], numbers[index + 1]))
	data.add_collision_polygon(layer)
	data.set_collision_polygon_points(layer, data.get_collision_polygons_count(layer) - 1, points)


func anywhere() -> Vector2i:
	return Vector2i(chance.randi_range(0, 23), chance.randi_range(0, 15))


func pick(options: Array) -> Variant:
	return options[chance.randi_range(0, options.size() - 1)]


func pair(vector: Variant) -> Array:
	return [vector.x, vector.y]


func add(top: Node, node: Node, name: String) -> Node:
	node.name = name
	top.add_child(node)
	node.owner = top
	return node


func save(node: Node, name: String) -> void:
	var scene := PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, FOLDER + name + ".tscn")
	node.free()
