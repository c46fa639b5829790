extends SceneTree
## A 2D level of a baked region, a link and tiles, and a baked 3D mesh in each of the three formats.

const FOLDER := "res://navigation/"


func _initialize() -> void:
	DirAccess.make_dir_absolute(FOLDER)
	save_level()
	save_mesh()
	quit()


func square(left: float, top: float, side: float) -> PackedVector2Array:
	return [Vector2(left, top), Vector2(left + side, top), Vector2(left + side, top + side), Vector2(left, top + side)]


func add(parent: Node, child: Node, name: String, properties := {}) -> Node:
	child.name = name
	for key in properties:
		child.set(key, properties[key])
	parent.add_child(child)
	child.owner = parent.owner if parent.owner else parent
	return child


func baked(ground: PackedVector2Array, radius: float, hole := PackedVector2Array()) -> NavigationPolygon:
	var polygon := NavigationPolygon.new()
	var source := NavigationMeshSourceGeometryData2D.new()
	polygon.agent_radius = radius
	polygon.add_outline(ground)
	source.add_obstruction_outline(hole)
	NavigationServer2D.bake_from_source_geometry_data(polygon, source)
	return polygon


func save_level() -> void:
	var source := TileSetAtlasSource.new()
	var tiles := TileSet.new()
	tiles.add_navigation_layer()
	tiles.set_navigation_layer_layers(0, 2)
	tiles.add_source(source)
	source.texture = load("res://tiles/sheet.png")
	source.create_tile(Vector2i.ZERO)
	source.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, baked(square(-8, -8, 16), 0))

	var level := Node2D.new()
	level.name = "Level"
	add(level, NavigationRegion2D.new(), "Yard", {"navigation_polygon": baked(square(0, 0, 200), 10, square(80, 60, 40))})
	add(level, NavigationLink2D.new(), "Jump", {"start_position": Vector2(180, 100), "end_position": Vector2(328, 104)})
	add(level, NavigationObstacle2D.new(), "Rock", {"radius": 6, "vertices": square(0, 0, 4)})
	var layer = add(level, TileMapLayer.new(), "Tiles", {"tile_set": tiles})
	for x in range(20, 24):
		layer.set_cell(Vector2i(x, 6), 0, Vector2i.ZERO)
	var walker := add(level, Node2D.new(), "Walker", {"position": Vector2(20, 100)})
	add(walker, NavigationAgent2D.new(), "Agent", {"navigation_layers": 3, "avoidance_enabled": true, "radius": 7})
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, FOLDER + "level.tscn")
	level.free()


func save_mesh() -> void:
	var mesh := NavigationMesh.new()
	var source := NavigationMeshSourceGeometryData3D.new()
	source.add_faces([Vector3(0, 0, 0), Vector3(9, 0, 0), Vector3(0, 0, 9)], Transform3D.IDENTITY)
	mesh.region_merge_size = 10
	mesh.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	mesh.geometry_source_group_name = "floors"
	mesh.filter_baking_aabb = AABB(Vector3(-1, -1, -1), Vector3(12, 4, 12))
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	ResourceSaver.save(mesh, FOLDER + "mesh.tres")
	ResourceSaver.save(mesh, FOLDER + "mesh.res")
	ResourceSaver.save(mesh, FOLDER + "compressed.res", ResourceSaver.FLAG_COMPRESS)
