extends "text.gd"
## The Godot side of ../bench_widgets.py.

var widget_picture := ImageTexture.create_from_image(Image.create(48, 48, false, Image.FORMAT_RGBA8))


class DropSlot extends Control:
	var asked := 0
	func _can_drop_data(_at: Vector2, _data: Variant) -> bool:
		asked += 1
		return true


func add_control(parent: Node, type: Variant, properties := {}) -> Control:
	var control: Control = type.new()
	for key: String in properties:
		control.set(key, properties[key])
	parent.add_child(control)
	return control


func add_screen() -> Control:
	get_window().size = Vector2i(1920, 1080)
	return add_control(self, Control, {"size": Vector2(1920, 1080)})


func add_cells(parent: Node, size: int) -> void:
	for index in size:
		add_control(parent, Control, {"custom_minimum_size": Vector2(20 + index % 7 * 5, 20)})


func time_changes(controls: Array, property: StringName, values: Array) -> float:
	await frames(2)
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			var value: Variant = values[count % values.size()]
			for control: Control in controls:
				control.set(property, value)
			await frames(1))


func each_changes(type: Variant, size: int, property: StringName, values: Array, properties := {}, cells := 0) -> float:
	var top := add_screen()
	for i in size:
		add_cells(add_control(top, type, properties), cells)
	return await time_changes(top.get_children(), property, values)


func time_resizing(type: Variant, size: int, properties := {}) -> float:
	var sizes := range(50).map(func(n: int) -> Vector2: return Vector2(600 + n * 9, 400))
	return await each_changes(type, 1, "size", sizes, properties, size)


func bench_spin_boxes(size: int) -> float:
	return await each_changes(SpinBox, size, "value", range(100))


func bench_link_buttons(size: int) -> float:
	return await each_changes(LinkButton, size, "text", range(100).map(func(n: int) -> String: return "Page %d" % n))


func bench_texture_buttons(size: int) -> float:
	var properties := {"toggle_mode": true, "texture_normal": widget_picture, "texture_pressed": widget_picture}
	return await each_changes(TextureButton, size, "button_pressed", [false, true], properties)


func bench_texture_bars(size: int, mode := TextureProgressBar.FILL_LEFT_TO_RIGHT) -> float:
	var properties := {"texture_under": widget_picture, "texture_progress": widget_picture, "fill_mode": mode}
	return await each_changes(TextureProgressBar, size, "value", range(100), properties)


func bench_texture_clocks(size: int) -> float:
	return await bench_texture_bars(size, TextureProgressBar.FILL_CLOCKWISE)


func bench_nine_patches(size: int) -> float:
	var properties := {"texture": widget_picture}
	for side: String in ["left", "top", "right", "bottom"]:
		properties["patch_margin_" + side] = 8
	var sizes := range(100).map(func(n: int) -> Vector2: return Vector2(60 + n, 60))
	return await each_changes(NinePatchRect, size, "size", sizes, properties)


func bench_color_pickers(size: int) -> float:
	var colors := range(100).map(func(n: int) -> Color: return Color.from_hsv(n / 100.0, 0.5, 0.5))
	return await each_changes(ColorPicker, size, "color", colors)


func bench_color_buttons(size: int) -> float:
	return await each_changes(ColorPickerButton, size, "color", [Color.RED, Color.BLUE], {"size": Vector2(40, 30)})


func bench_flow_resize(size: int) -> float:
	return await time_resizing(HFlowContainer, size)


func bench_aspect_resize(size: int) -> float:
	return await time_resizing(AspectRatioContainer, size, {"ratio": 2.0})


func bench_split_drag(size: int) -> float:
	return await each_changes(HSplitContainer, size, "split_offset", range(50, 250), {"size": Vector2(400, 100)}, 2)


func bench_fold(size: int) -> float:
	return await each_changes(FoldableContainer, size, "folded", [false, true], {"size": Vector2(400, 100)}, 1)


func bench_mirror(size: int) -> float:
	var top := add_screen()
	var grid := add_control(top, GridContainer, {"columns": 10})
	for index in size:
		add_control(grid, Button, {"text": "Item %d" % index})
	return await time_changes([top], "layout_direction", [Control.LAYOUT_DIRECTION_LTR, Control.LAYOUT_DIRECTION_RTL])


func bench_drag_over(size: int) -> float:
	var top := add_screen()
	for index in size:
		add_control(top, DropSlot, {"position": Vector2(index % 50 * 20, index / 50 * 20), "size": Vector2(20, 20)})
	get_viewport().notification(NOTIFICATION_VP_MOUSE_ENTER)
	top.force_drag("sword", Control.new())
	return checked(await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			var motion := InputEventMouseMotion.new()
			motion.position = Vector2(count * 7 % 400, 5)
			Input.parse_input_event(motion)
			await frames(1)), top.get_child(0).asked > 0)
