extends "widgets.gd"
## The Godot side of ../bench_rich_text.py.

const CHAT := "[color=orange][b]Ada[/b][/color] hits the [url=orc]orc[/url] for [i]%d[/i] points of damage.\n"
const PROSE := "%d The quick brown fox jumps over the lazy dog, and then runs back to do it all over again.\n"


func numbered(line: String, size: int, first := 0) -> String:
	return "".join(range(first, first + size).map(func(number: int) -> String: return line % number))


func text_box(control: Control, properties := {}) -> Control:
	control.size = Vector2(500, 400)
	for key: String in properties:
		control.set(key, properties[key])
	add_child(control)
	return control


func changing_frames(change: Callable) -> float:
	await frames(2)
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			change.call()
			await frames(1))


func bench_rich_text(size: int) -> float:
	var label: RichTextLabel = text_box(RichTextLabel.new(), {bbcode_enabled = true})
	var text := numbered(CHAT, size)
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			label.text = "%d %s" % [count, text]
			label.get_content_height())


func bench_rich_log(size: int) -> float:
	var label: RichTextLabel = text_box(RichTextLabel.new(), {scroll_following = true})
	label.append_text(numbered(CHAT, size))
	return await changing_frames(func() -> void:
		label.append_text(CHAT % count)
		label.remove_paragraph(0))


func bench_rich_typewriter(size: int) -> float:
	var label: RichTextLabel = text_box(RichTextLabel.new(), {
		bbcode_enabled = true, text = numbered(CHAT, size), visible_characters_behavior = TextServer.VC_CHARS_AFTER_SHAPING})
	var total := label.get_total_character_count()
	return await changing_frames(func() -> void: label.visible_characters = count * 7 % total)


func bench_rich_wave(size: int) -> float:
	text_box(RichTextLabel.new(), {bbcode_enabled = true, text = "[wave]%s[/wave]" % numbered(PROSE, 9).left(size)})
	return await changing_frames(func() -> void: pass)


func bench_edit_text(size: int) -> float:
	var edit: TextEdit = text_box(TextEdit.new())
	var texts := [numbered(PROSE, size), numbered(PROSE, size, size)]
	return await changing_frames(func() -> void:
		edit.text = texts[count % 2]
		edit.clear_undo_history())


func bench_edit_typing(size: int) -> float:
	var edit: TextEdit = text_box(TextEdit.new(), {wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY, text = numbered(PROSE, size)})
	edit.set_caret_line(size / 2)
	return await changing_frames(func() -> void:
		if count % 40 < 20:
			edit.insert_text_at_caret(char(97 + count % 26))
		else:
			edit.backspace())


func bench_edit_scroll(size: int) -> float:
	var edit: TextEdit = text_box(TextEdit.new(), {text = numbered(PROSE, size)})
	return await changing_frames(func() -> void: edit.scroll_vertical = count % (size - 20))
