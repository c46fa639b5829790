extends SceneTree
# Answers the cases of seeded.py.

var server := TextServerManager.get_primary_interface()
var fonts := {}


func _initialize() -> void:
	await process_frame
	var out := FileAccess.open("out.jsonl", FileAccess.WRITE)
	for line in FileAccess.get_file_as_string("in.jsonl").split("\n", false):
		out.store_line(JSON.stringify(answer(JSON.parse_string(line))))
	out.close()
	quit()


func answer(case: Dictionary) -> Dictionary:
	if case.font not in fonts:
		fonts[case.font] = FontFile.new()
		fonts[case.font].load_dynamic_font(case.font)
		fonts[case.font].allow_system_fallback = false
		fonts[case.font].subpixel_positioning = server.SUBPIXEL_POSITIONING_AUTO  # as importing a font sets it
	var label := Label.new()
	label.add_theme_font_override("font", fonts[case.font])
	label.add_theme_font_size_override("font_size", case.size)
	label.autowrap_mode = case.mode
	label.text_direction = case.direction
	label.size.x = case.width
	label.text = case.text
	root.add_child(label)
	var line := TextLine.new()
	line.direction = case.direction
	line.add_string(case.text, fonts[case.font], case.size)
	var shaped := line.get_rid()
	var flags: int = [0, server.BREAK_GRAPHEME_BOUND, server.BREAK_WORD_BOUND, server.BREAK_WORD_BOUND | server.BREAK_ADAPTIVE][case.mode]
	var found := {
		"breaks": server.shaped_text_get_line_breaks(shaped, case.width, 0, flags | label.autowrap_trim_flags),
		"height": label.get_minimum_size().y,
		"line_width": line.get_line_width(),
		"letters": server.shaped_text_get_character_breaks(shaped),
		"columns": [],
		"carets": [],
	}
	for column in [0] + Array(found.letters):
		var carets := server.shaped_text_get_carets(shaped, column)
		var both := [carets.leading_rect, carets.trailing_rect].filter(func(rect): return rect != Rect2())
		found.carets.append(both.map(func(rect): return snappedf(rect.position.x, 0.01)))
	for share in case.clicks:
		found.columns.append(server.shaped_text_closest_character_pos(shaped, line.hit_test(share * found.line_width)))
	label.free()
	return found
