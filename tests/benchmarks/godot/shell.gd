extends "rich_text.gd"
## The Godot side of ../bench_shell.py.


func translated(size: int) -> void:
	for locale: String in ["de", "fr"]:
		var translation := Translation.new()
		translation.locale = locale
		translation.plural_rules_override = "nplurals=2; plural=(n > 1);"
		for index in size:
			translation.add_message("Message %d" % index, "%s %d" % [locale, index])
		translation.add_plural_message("coin", ["one", "many"])
		TranslationServer.add_translation(translation)
	TranslationServer.set_locale("fr")


func bench_translate(size: int) -> float:
	translated(size)
	return checked(await best(func(reps: int) -> void:
		for i in reps:
			tr(&"Message 5")), tr(&"Message 5") == "fr 5")


func bench_translate_plural(size: int) -> float:
	translated(size)
	return checked(await best(func(reps: int) -> void:
		for i in reps:
			tr_n(&"coin", &"coins", 5)), tr_n(&"coin", &"coins", 5) == "many")


func bench_change_locale(size: int) -> float:
	translated(size)
	var column := VBoxContainer.new()
	add_child(column)
	for index in size:
		var label := Label.new()
		label.text = "Message %d" % index
		column.add_child(label)
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			TranslationServer.set_locale("de" if count % 2 else "fr")
			await frames(1))


func bench_read_po(size: int) -> float:
	var text := 'msgid ""\nmsgstr "Language: fr\\n"\n\n'
	for n in size:
		text += '#: game:%d\nmsgid "Message %d"\nmsgstr "Texte %d"\n\n' % [n, n, n]
	return await best(func(reps: int) -> void:
		for i in reps:
			FileAccess.open("user://fr.po", FileAccess.WRITE).store_string(text)
			ResourceLoader.load("user://fr.po", "", ResourceLoader.CACHE_MODE_IGNORE))


func saved_units(size: int) -> Array:
	return range(size).map(func(n: int) -> Dictionary:
		return {"name": "Unit %d" % n, "health": n, "at": Vector2(n, 0.5), "tint": Color.RED})


func bench_save_game(size: int) -> float:
	var data := saved_units(size)
	return await best(func(reps: int) -> void:
		for i in reps:
			FileAccess.open("user://bench.save", FileAccess.WRITE).store_var(data))


func bench_load_game(size: int) -> float:
	FileAccess.open("user://bench.save", FileAccess.WRITE).store_var(saved_units(size))
	return await best(func(reps: int) -> void:
		for i in reps:
			FileAccess.open("user://bench.save", FileAccess.READ).get_var())
