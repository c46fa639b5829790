extends SceneTree
## Seeded random menus, with where Godot puts each Control; and the properties and theme items of its classes.

const FOLDER := "res://menus/"
const WORDS := [
	"Play", "Options", "Quit", "Score:", "1,250", "the", "of", "Volume", "well-known", "Continue", "a", "dragon",
	"Are you sure?", "Level 12", "WAVE", "inventory", "Ünïcode", "on/off", "Best time", "sleeps.",
]
const CONTAINERS := [
	"VBoxContainer", "VBoxContainer", "HBoxContainer", "GridContainer", "MarginContainer", "PanelContainer",
	"CenterContainer", "ScrollContainer", "Control", "Panel",
]
const WIDGETS := [
	"Label", "Label", "Label", "Button", "Button", "CheckBox", "CheckButton", "OptionButton", "LineEdit", "HSlider",
	"VSlider", "ProgressBar", "TextureRect", "ColorRect", "HSeparator", "VSeparator", "ReferenceRect",
]
const OTHERS := [
	"SpinBox", "LinkButton", "TextureButton", "TextureProgressBar", "NinePatchRect", "ColorPickerButton", "ColorPicker",
	"SplitContainer", "HSplitContainer", "VSplitContainer", "FlowContainer", "HFlowContainer", "VFlowContainer",
	"AspectRatioContainer", "FoldableContainer", "FoldableGroup",
	"Container", "BoxContainer", "Popup", "PopupPanel", "PopupMenu", "AcceptDialog", "ConfirmationDialog",
	"ItemList", "Tree", "TabBar", "TabContainer", "MenuButton", "MenuBar",
	"StyleBoxFlat", "StyleBoxTexture", "StyleBoxLine", "StyleBoxEmpty", "LabelSettings", "ButtonGroup", "Shortcut",
]

var random := RandomNumberGenerator.new()
var badge: Texture2D
var count := 0


func _initialize() -> void:
	badge = load("res://structure/badge.png")
	DirAccess.make_dir_absolute(FOLDER)
	var asked := OS.get_cmdline_user_args()
	var rects := {}
	for seed in range(int(asked[0]), int(asked[1])) if asked else [2, 5, 13, 17, 34, 35, 59, 61, 74]:
		random.seed = seed
		rects["random_%d" % seed] = await laid_out(menu(), "random_%d" % seed)
	rects["card"] = await laid_out(card(), "card")
	rects["settings"] = await laid_out(settings(), "settings")
	write("rects", rects)
	write("classes", classes())
	quit()


func laid_out(top: Node, title: String) -> Dictionary:
	var packed := PackedScene.new()
	packed.pack(top)
	top.free()
	ResourceSaver.save(packed, FOLDER + title + ".tscn")
	var scene: Node = load(FOLDER + title + ".tscn").instantiate()
	root.add_child(scene)
	for frame in 8:
		await process_frame
	var found := {}
	for node: Control in scene.find_children("*", "Control"):
		if node.is_visible_in_tree() and node.get_window() == root:
			var rect := node.get_global_rect()
			var numbers := [rect.position.x, rect.position.y, rect.size.x, rect.size.y]
			found[str(scene.get_path_to(node))] = numbers.map(func(each: float) -> float: return snappedf(each, 0.1))
	scene.free()
	return found


func write(title: String, groups: Dictionary) -> void:
	var lines := groups.keys().map(func(key: String) -> String: return '"%s": %s' % [key, JSON.stringify(groups[key])])
	FileAccess.open(FOLDER + title + ".json", FileAccess.WRITE).store_string("{\n" + ",\n".join(lines) + "\n}\n")


## A kind of Control lists only where it differs from a plain one.
func classes() -> Dictionary:
	var found := {}
	for kind: String in ["Control"] + CONTAINERS + WIDGETS + OTHERS:
		if kind in found:
			continue
		var example: Object = ClassDB.instantiate(kind)
		var entry := {"defaults": {}, "enums": {}, "items": {}}
		var shared: Dictionary = found.Control.defaults if example is Control and found else {}
		for property in example.get_property_list():
			var title: String = property.name
			var value: Variant = plain(example.get(title))
			if property.usage & PROPERTY_USAGE_STORAGE and not is_inherited(title, example):
				if title not in shared or shared[title] != value:
					entry.defaults[title] = value
					entry.enums.merge(enum_of(kind, title))
		var theme := ThemeDB.get_default_theme()
		for type in Theme.DATA_TYPE_MAX:
			for title in theme.get_theme_item_list(type, kind):
				entry.items[title] = plain(theme.get_theme_item(type, title, kind))
		found[kind] = entry
		if example is Node:
			example.free()
	return found


func enum_of(kind: String, property: String) -> Dictionary:
	var getter := ClassDB.class_get_property_getter(kind, property)
	for method in ClassDB.class_get_method_list(kind):
		if method.name == getter and "." in method["return"].class_name:
			var place: PackedStringArray = method["return"].class_name.split(".")
			var members := {}
			for title in ClassDB.class_get_enum_constants(place[0], place[1]):
				members[title] = ClassDB.class_get_integer_constant(place[0], title)
			return {property: members}
	return {}


## Whether it belongs to a base class that is no part of the user interface.
func is_inherited(title: String, example: Object) -> bool:
	var base := "Viewport" if example is Window else "CanvasItem" if example is Node else "Resource"
	return title == "script" or ClassDB.class_get_property_list(base).any(func(each): return each.name == title)


func plain(value: Variant) -> Variant:
	if value is Color:
		return plain([value.r, value.g, value.b, value.a])
	if value is Vector2 or value is Vector2i:
		return [value.x, value.y]
	if value is Rect2 or value is Rect2i:
		return [plain(value.position), plain(value.size)]
	if value is Texture2D:
		return plain(value.get_size())
	if value is StyleBox:
		var color: Variant = value.get("bg_color") if value is StyleBoxFlat else value.get("color")
		return [plain(value.get_minimum_size()), plain(color)]
	if value is Array or value is PackedFloat32Array or value is PackedVector2Array:
		return Array(value).map(plain)
	return snappedf(value, 0.001) if value is float else null if typeof(value) == TYPE_OBJECT else value


func card() -> Control:
	var top := Button.new()
	top.name = "Card"
	top.text = "Card"
	top.size = Vector2(120, 50)
	top.add_theme_font_size_override("font_size", 30)
	top.add_theme_color_override("font_color", Color.RED)
	return top


func settings() -> Control:
	var top := screen()
	var anchored: Control = add(top, top, load(FOLDER + "card.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE))
	anchored.name = "Card"
	anchored.set("layout_mode", 1)
	anchored.set("anchors_preset", Control.PRESET_BOTTOM_RIGHT)
	anchored.remove_theme_font_size_override("font_size")
	anchored.add_theme_constant_override("outline_size", 4)
	var column := add(top, top, VBoxContainer.new(), "Column")
	var group := ButtonGroup.new()
	for title in ["Easy", "Hard"]:
		var choice: CheckBox = add(top, column, CheckBox.new(), title)
		choice.text = title
		choice.button_group = group
	column.get_node("Hard").button_pressed = true
	column.get_node("Easy").focus_neighbor_top = "../Save"
	var options: OptionButton = add(top, column, OptionButton.new(), "Size")
	options.add_item("Small")
	options.add_separator()
	options.add_icon_item(badge, "Large", 7)
	options.add_item("Huge")
	options.set_item_disabled(3, true)
	options.select(2)
	var save: Button = add(top, column, Button.new(), "Save")
	var key := InputEventKey.new()
	key.keycode = KEY_S
	key.command_or_control_autoremap = true
	var pad := InputEventJoypadButton.new()
	pad.button_index = JOY_BUTTON_Y
	pad.device = -1
	save.shortcut = Shortcut.new()
	save.shortcut.events = [key, null, pad, InputEventKey.new()]
	var list: PopupMenu = add(top, top, PopupMenu.new(), "List")
	list.add_item("Open", 4)
	list.add_check_item("Music")
	list.set_item_checked(1, true)
	list.hide_on_checkable_item_selection = false
	var sure: ConfirmationDialog = add(top, top, ConfirmationDialog.new(), "Sure")
	sure.dialog_text = "Delete this save?"
	sure.size = Vector2i(300, 120)
	sure.initial_position = Window.WINDOW_INITIAL_POSITION_CENTER_MAIN_WINDOW_SCREEN
	return top


func screen() -> Control:
	var top := Control.new()
	top.name = "Menu"
	top.size = Vector2(1152, 648)
	return top


func menu() -> Control:
	var top := screen()
	count = 0
	if chance(0.6):
		top.theme = some_theme()
	for index in 3:
		grow(top, top, 0)
	return top


func add(top: Node, parent: Node, node: Node, title := "") -> Node:
	count += 1
	node.name = title if title else "%s%d" % [node.get_class(), count]
	parent.add_child(node)
	node.owner = top
	return node


func grow(top: Control, parent: Control, depth: int) -> void:
	var is_leaf := depth > 2 or chance(0.15 + depth * 0.3)
	var node: Control = add(top, parent, ClassDB.instantiate(pick(WIDGETS if is_leaf else CONTAINERS)))
	if parent is Container:
		maybe(node, "size_flags_horizontal", [0, 3, 3, 4, 6, 8])
		maybe(node, "size_flags_vertical", [0, 1, 3, 4, 8, 10])
		maybe(node, "size_flags_stretch_ratio", [0.5, 2.0], 0.1)
		maybe(node, "visible", [false], 0.03)
	else:
		node.set("layout_mode", 1)
		node.set("anchors_preset", random.randi_range(0, 15))
		for side in 4:
			node.set_offset(side, random.randi_range(0, 90) * (-1 if side < 2 else 1) + (0.5 - node.get_anchor(side)) * 300)
		if chance(0.1):
			node.pivot_offset_ratio = Vector2(0.5, 1)
			node.scale = Vector2(1.5, 1.5)
	maybe(node, "custom_minimum_size", [Vector2(160, 0), Vector2(90, 40), Vector2(0, 64)], 0.2)
	furnish(node)
	if not is_leaf:
		for index in random.randi_range(2, 4) if node is BoxContainer or node is GridContainer else 1:
			grow(top, node, depth + 1)


func furnish(node: Control) -> void:
	maybe(node, "theme", [some_theme()], 0.04)
	if node is Label or node is Button or node is LineEdit:
		node.text = words(3)
		maybe(node, "theme_override_font_sizes/font_size", [11, 20, 24, 37])
		maybe(node, "theme_override_styles/normal", [some_box()], 0.15)
		maybe(node, "theme_override_fonts/font", [some_font()], 0.1)
		maybe(node, "theme_override_constants/outline_size", [4, 10], 0.15)
		maybe(node, "theme_override_colors/font_color", [color()], 0.2)
		maybe(node, "theme_type_variation", ["HeaderLarge", "Fancy", "Fancier", "Undeclared"], 0.25)
		maybe(node, "horizontal_alignment" if node is Label else "alignment", [0, 1, 2, 3] if node is Label else [0, 1, 2], 0.5)
		maybe(node, "text_overrun_behavior", [1, 2, 3, 4], 0.1)
		maybe(node, "clip_text", [true], 0.05)
	if node is Label:
		if chance(0.4):
			node.text = words(14) + "\n" + words(6)
			node.autowrap_mode = pick([1, 2, 3, 3])
			node.custom_minimum_size = Vector2(random.randi_range(110, 260), 0)
			maybe(node, "max_lines_visible", [1, 2], 0.2)
			maybe(node, "lines_skipped", [1], 0.1)
		maybe(node, "vertical_alignment", [1, 2, 3])
		maybe(node, "uppercase", [true], 0.1)
		maybe(node, "visible_ratio", [0.5], 0.05)
		maybe(node, "theme_override_constants/line_spacing", [-4, 9], 0.15)
		maybe(node, "label_settings", [some_settings()], 0.15)
	elif node is OptionButton:
		for index in random.randi_range(0, 3):
			node.add_item(words(2))
		maybe(node, "fit_to_longest_item", [false])
	elif node is Button:
		maybe(node, "icon", [badge])
		maybe(node, "icon_alignment", [1, 2])
		maybe(node, "vertical_icon_alignment", [0, 2], 0.15)
		for flag in ["expand_icon", "flat", "disabled", "toggle_mode", "button_pressed"]:
			maybe(node, flag, [true], 0.4 if flag == "button_pressed" else 0.15)
	elif node is LineEdit:
		maybe(node, "text", [""])
		maybe(node, "placeholder_text", [words(2)])
		maybe(node, "right_icon", [badge], 0.15)
		maybe(node, "editable", [false], 0.15)
		for flag in ["expand_to_text_length", "clear_button_enabled", "secret"]:
			maybe(node, flag, [true], 0.2)
	elif node is Range:
		node.value = random.randi_range(0, 100)
		maybe(node, "tick_count", [5])
		maybe(node, "show_percentage", [false])
		maybe(node, "fill_mode", [1, 2, 3])
	elif node is TextureRect:
		node.texture = badge
		node.stretch_mode = random.randi_range(0, 6)
		maybe(node, "expand_mode", [1])
	elif node is ColorRect:
		node.color = color()
	elif node is BoxContainer:
		maybe(node, "alignment", [1, 2])
		maybe(node, "theme_override_constants/separation", [0, 12, 25])
	elif node is GridContainer:
		node.columns = random.randi_range(1, 3)
		maybe(node, "theme_override_constants/h_separation", [0, 15])
	elif node is MarginContainer:
		for side in ["left", "top", "right", "bottom"]:
			maybe(node, "theme_override_constants/margin_" + side, [6, 20], 0.7)
	elif node is ScrollContainer:
		maybe(node, "horizontal_scroll_mode", [0, 0, 2, 3], 0.5)
		maybe(node, "vertical_scroll_mode", [0, 2, 4])
	if node is Panel or node is PanelContainer or node is ScrollContainer:
		maybe(node, "theme_override_styles/panel", [some_box()], 0.5)


func some_theme() -> Theme:
	var theme := Theme.new()
	maybe(theme, "default_font_size", [12, 22], 0.4)
	maybe(theme, "default_font", [some_font()], 0.2)
	maybe(theme, "Button/styles/normal", [some_box()], 0.5)
	maybe(theme, "PanelContainer/styles/panel", [some_box()])
	maybe(theme, "ProgressBar/styles/background", [some_box()])
	maybe(theme, "VScrollBar/styles/scroll", [some_box()])
	maybe(theme, "BoxContainer/constants/separation", [10])
	maybe(theme, "Label/font_sizes/font_size", [14, 26])
	maybe(theme, "CheckBox/icons/checked", [badge])
	maybe(theme, "HSlider/icons/grabber", [badge])
	theme.set_type_variation("Fancy", "Label")
	theme.set_type_variation("Fancier", "Fancy")
	theme.set_font_size("font_size", "Fancy", 19)
	theme.set_constant("line_spacing", "Fancier", 12)
	theme.set_font_size("font_size", "Undeclared", 60)
	theme.set_color("normal", "Label", Color.RED)
	theme.set_color("default_color", "RichTextLabel", Color.RED)
	return theme


func some_box() -> StyleBox:
	var box: StyleBox = ClassDB.instantiate(pick(["StyleBoxFlat", "StyleBoxFlat", "StyleBoxTexture", "StyleBoxEmpty"]))
	for side in ["left", "top", "right", "bottom"]:
		maybe(box, "content_margin_" + side, [0, 7, 12])
		maybe(box, "border_width_" + side, [3, 3, 6], 0.6)
		maybe(box, "texture_margin_" + side, [2, 3], 0.8)
		maybe(box, "expand_margin_" + side, [4], 0.1)
	for corner in ["top_left", "top_right", "bottom_right", "bottom_left"]:
		maybe(box, "corner_radius_" + corner, [8, 8, 30], 0.6)
	maybe(box, "bg_color", [color().darkened(0.5)], 1)
	maybe(box, "texture", [badge], 1)
	maybe(box, "region_rect", [Rect2(1, 1, 7, 7)])
	maybe(box, "shadow_size", [6], 0.2)
	maybe(box, "skew", [Vector2(0.2, 0)], 0.15)
	maybe(box, "border_blend", [true], 0.15)
	maybe(box, "corner_detail", [1], 0.1)
	return box


func some_font() -> Font:
	var font := FontVariation.new()
	for side in ["glyph", "space", "top", "bottom"]:
		maybe(font, "spacing_" + side, [-1, 3], 0.4)
	return font


func some_settings() -> LabelSettings:
	var made := LabelSettings.new()
	made.font_size = pick([13, 28])
	maybe(made, "paragraph_spacing", [10.0])
	maybe(made, "outline_size", [6])
	maybe(made, "outline_color", [color()], 1)
	maybe(made, "shadow_color", [Color.BLACK])
	maybe(made, "shadow_offset", [Vector2(3, 2)])
	return made


func maybe(holder: Object, property: String, values: Array, odds := 0.3) -> void:
	if chance(odds):
		holder.set(property, pick(values))


func chance(odds: float) -> bool:
	return random.randf() < odds


func pick(values: Array) -> Variant:
	return values[random.randi_range(0, values.size() - 1)]


func words(most: int) -> String:
	return " ".join(range(random.randi_range(1, most)).map(func(_index: int) -> String: return pick(WORDS)))


func color() -> Color:
	return Color.from_hsv(random.randi_range(0, 9) / 10.0, 0.5, 1)
