extends "shell.gd"
## The Godot side of ../bench_lists.py.

const LIST_VIEW := {"size": Vector2(400, 600)}
const TREE_GROUP := 100


func fill_list(items: ItemList, size: int) -> ItemList:
	items.clear()
	for index in size:
		items.add_item("Item %d" % index)
	return items


func fill_tree(tree: Tree, size: int) -> Array[TreeItem]:
	tree.clear()
	var root := tree.create_item()
	var rows: Array[TreeItem] = []
	for index in size:
		rows.append(tree.create_item(rows[index - index % TREE_GROUP] if index % TREE_GROUP else root))
		rows[index].set_text(0, "Item %d" % index)
	return rows


func time_each_frame(change: Callable) -> float:
	await frames(2)
	return await best(func(reps: int) -> void:
		for i in reps:
			count += 1
			change.call(count)
			await frames(1))


func time_scrolling(holder: Control) -> float:
	await frames(3)
	var bar: VScrollBar = holder.get_children(true).filter(func(each: Node) -> bool: return each is VScrollBar)[0]
	var end := bar.max_value - bar.page
	return checked(await time_each_frame(func(number: int) -> void: bar.value = end - number * 37 % 2000), end > 2000)


func bench_list_scroll(size: int) -> float:
	return await time_scrolling(fill_list(add_control(add_screen(), ItemList, LIST_VIEW), size))


func bench_list_change(size: int) -> float:
	var items := fill_list(add_control(add_screen(), ItemList, LIST_VIEW), size)
	return await time_each_frame(func(number: int) -> void: items.set_item_text(5, "Score %d" % (number % 100)))


func bench_list_fill(size: int) -> float:
	var items: ItemList = add_control(add_screen(), ItemList, LIST_VIEW)
	return await time_each_frame(func(_number: int) -> void: fill_list(items, size))


func bench_tree_scroll(size: int) -> float:
	var tree: Tree = add_control(add_screen(), Tree, LIST_VIEW)
	fill_tree(tree, size)
	return await time_scrolling(tree)


func bench_tree_fold(size: int) -> float:
	var first := fill_tree(add_control(add_screen(), Tree, LIST_VIEW), size)[0]
	return await time_each_frame(func(number: int) -> void: first.collapsed = number % 2 == 1)


func bench_tree_fill(size: int) -> float:
	var tree: Tree = add_control(add_screen(), Tree, LIST_VIEW)
	return await time_each_frame(func(_number: int) -> void: fill_tree(tree, size))


func bench_tab_bar_switch(size: int) -> float:
	var bar: TabBar = add_control(add_screen(), TabBar, {"size": Vector2(600, 31)})
	for index in size:
		bar.add_tab("Item %d" % index)
	return await time_changes([bar], "current_tab", range(size))


func bench_tab_pages_switch(size: int) -> float:
	var tabs := add_control(add_screen(), TabContainer, {"size": Vector2(600, 400)})
	add_cells(tabs, size)
	for index in size:
		tabs.get_child(index).name = "Item %d" % index
	return await time_changes([tabs], "current_tab", range(size))


func bench_menu_button_open(size: int) -> float:
	var button: MenuButton = add_control(add_screen(), MenuButton, {"text": "Menu"})
	for index in size:
		button.get_popup().add_item("Item %d" % index)
	await frames(2)
	return await best(func(reps: int) -> void:
		for i in reps:
			button.show_popup()
			await frames(1)
			button.get_popup().hide()
			await frames(1))


func bench_option_select(size: int) -> float:
	var option: OptionButton = add_control(add_screen(), OptionButton)
	for index in size:
		option.add_item("Item %d" % index)
	return await time_each_frame(func(number: int) -> void: option.select(number % size))


func bench_menu_bar_change(size: int) -> float:
	var bar: MenuBar = add_control(add_screen(), MenuBar)
	for index in size:
		var menu := PopupMenu.new()
		menu.name = "Item %d" % index
		bar.add_child(menu)
	return await time_each_frame(func(number: int) -> void:
		bar.set_menu_disabled(0, number % 2 == 1)
		bar.queue_redraw())  # which Godot does not ask for itself


func bench_scroll_bars(size: int) -> float:
	return await each_changes(VScrollBar, size, "value", range(90), {"page": 10, "size": Vector2(8, 200)})


func bench_container_scroll(size: int) -> float:
	var scroll := add_control(add_screen(), ScrollContainer, {"size": Vector2(400, 300)})
	add_cells(add_control(scroll, VBoxContainer), size)
	return await time_scrolling(scroll)
