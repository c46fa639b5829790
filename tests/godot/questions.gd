# Answers for questions.py. Each line of in.jsonl is the body of a function, and out.jsonl gets what that returns.
extends SceneTree

const HELPERS = """
var tree
var root
var input_map = InputMap
func make(object, properties):
	for key in properties:
		assert(key in object, key)
		object.set(key, properties[key])
	return object
func add(parent, child):
	parent.add_child(child)
	return child
func heard(source):
	var emissions = []
	source.connect(func(...arguments): emissions.append(arguments))
	return emissions
func results(node, methods):
	return Array(methods.split(" ")).map(node.call)
func frames(count):
	for _frame in count:
		await tree.process_frame
func strike(code, unicode):
	for pressed in [true, false]:
		var held = {"shift_pressed": code & KEY_MASK_SHIFT != 0, "ctrl_pressed": code & KEY_MASK_CTRL != 0}
		root.push_input(make(make(InputEventKey.new(), held), {"keycode": code & KEY_CODE_MASK, "unicode": unicode, "pressed": pressed}))
		await tree.process_frame
func tap(...keys):
	for key in keys:
		await strike(OS.find_keycode_from_string(key.replace("cmd_or_", "").replace("_", "")), 0)
func click(point):
	root.push_input(make(InputEventMouseMotion.new(), {"position": point}))
	for pressed in [true, false]:
		root.push_input(make(InputEventMouseButton.new(), {"position": point, "button_index": 1, "pressed": pressed}))
		await tree.process_frame
func write(text):
	for letter in text:
		await strike(letter.to_upper().unicode_at(0), letter.unicode_at(0))
func slide(body, velocity, ticks):
	for _tick in ticks:
		body.velocity = velocity
		body.move_and_slide()
		await tree.process_frame
func ask():
"""


func flat(value) -> Array:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT, TYPE_STRING, TYPE_STRING_NAME: return [value]
		TYPE_FLOAT: return [roundi(value) if absf(value - roundf(value)) < 0.00005 else snappedf(value, 0.0001)]
		TYPE_OBJECT: return [value.name if value else null]
		TYPE_VECTOR2, TYPE_VECTOR2I: return flat([value.x, value.y])
		TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_BASIS: return flat([value.x, value.y, value.z])
		TYPE_QUATERNION: return flat([value.x, value.y, value.z, value.w])
		TYPE_COLOR: return flat([value.r, value.g, value.b, value.a])
		TYPE_TRANSFORM2D: return flat([value.x, value.y, value.origin])
		TYPE_TRANSFORM3D: return flat([value.basis, value.origin])
		TYPE_RECT2, TYPE_RECT2I, TYPE_AABB: return flat([value.position, value.size])
	var parts = []
	for each in value:
		parts += flat(each)
	return parts


func _initialize():
	var answers = FileAccess.open("out.jsonl", FileAccess.WRITE)
	for line in FileAccess.get_file_as_string("in.jsonl").split("\n", false):
		await process_frame
		var script = GDScript.new()
		script.source_code = HELPERS + "\t" + "\n\t".join(JSON.parse_string(line))
		var answer = null
		if script.reload() == OK:
			var asker = script.new()
			asker.tree = self
			asker.root = root
			answer = await asker.ask()
		answers.store_line(JSON.stringify(flat(answer)))
		for child in root.get_children():
			child.free()
		InputMap.load_from_project_settings()
	answers.close()
	quit()
