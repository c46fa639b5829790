extends "navigation.gd"
## The Godot side of ../bench_text.py.

const SENTENCES := {
	"latin": "The quick brown fox jumps over the lazy dog. ",
	"arabic": "مرحبا بالعالم، هذا اللاعب الأول في المستوى الجديد. ",
}


func wrapping(script: String, size: int) -> float:
	var label := Label.new()
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.size.x = 400
	add_child(label)
	return checked(await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			label.text = "%d %s" % [count, SENTENCES[script].repeat(size)]
			label.get_line_count()), label.get_line_count() > 1)


func bench_text_wrap_latin(size: int) -> float:
	return await wrapping("latin", size)


func bench_text_wrap_arabic(size: int) -> float:
	return await wrapping("arabic", size)


func bench_text_measure(size: int) -> float:
	var font := ThemeDB.fallback_font
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			font.get_string_size("%s%d" % ["Score ".repeat(size), count]))


func bench_text_field(size: int) -> float:
	var field := LineEdit.new()
	field.text = SENTENCES.latin.repeat(size).left(size)
	field.caret_column = size
	field.size.x = 400
	add_child(field)
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			if count % 2:
				field.insert_text_at_caret("x")
			else:
				field.delete_char_at_caret()
			await frames(1))
