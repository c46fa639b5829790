# Records what Godot answers to the questions in godot_answers.json, which test_against_godot.py asks us too:
#   godot --headless --script godot_answers.gd
extends SceneTree

const FILE = "godot_answers.json"


func flat(value) -> Array:
	match typeof(value):
		TYPE_NIL: return []
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT: return [snappedf(float(value), 0.00001)]
		TYPE_VECTOR2: return flat([value.x, value.y])
		TYPE_VECTOR3, TYPE_BASIS: return flat([value.x, value.y, value.z])
		TYPE_QUATERNION: return flat([value.x, value.y, value.z, value.w])
		TYPE_TRANSFORM3D: return flat([value.basis, value.origin])
		TYPE_AABB: return flat([value.position, value.size])
	var numbers = []
	for each in value:
		numbers += flat(each)
	return numbers


func answer(question: String) -> Array:
	var source = "static func ask(parent, node, camera):\n"
	var steps = question.split("; ")
	for step in steps.slice(0, -1):
		source += "\t%s\n" % step
	var script = GDScript.new()
	script.source_code = """
const a = Vector3(1.5, -2, 0.25)
const b = Vector3(-0.5, 0.75, 3)
static var p = Quaternion(a.normalized(), 0.9)
static var q = Quaternion(b.normalized(), -2.6)
static var m = Basis(p).scaled_local(Vector3(2, 0.5, 3))
static var t = Transform3D(m, b)
const box = AABB(Vector3(-1, -3, 0), Vector3(3, 2, 1))
""" + source + "\treturn " + steps[-1]
	script.reload()
	var viewport = SubViewport.new()
	viewport.size = Vector2i(800, 600)
	var parent = Node3D.new()
	parent.position = Vector3(1, 2, 3)
	parent.rotation = Vector3(0.3, -1.1, 0.5)
	parent.scale = Vector3(2, 2, 2)
	var node = Node3D.new()
	node.position = Vector3(-1, 0.5, 2)
	node.rotation = Vector3(-0.4, 2.0, 0.2)
	node.scale = Vector3(1, 3, 0.5)
	var camera = Camera3D.new()
	camera.position = Vector3(0.5, 1, 4)
	parent.add_child(node)
	parent.add_child(camera)
	viewport.add_child(parent)
	root.add_child(viewport)
	var result = flat(script.ask(parent, node, camera))
	viewport.free()
	return result


func _process(_delta):
	var lines = []
	for question in JSON.parse_string(FileAccess.get_file_as_string(FILE)):
		lines.append("%s: %s" % [JSON.stringify(question), JSON.stringify(answer(question))])
	FileAccess.open(FILE, FileAccess.WRITE).store_string("{\n%s\n}\n" % ",\n".join(lines))
	return true
