"""Boxes and grids keep their sums from one change to the next, and work out positions only when they are read."""

import random
from functools import partial

import pytest

import framework as fw
from framework import SizeFlags

TABLES = [fw.VBoxContainer, fw.HBoxContainer, partial(fw.GridContainer, columns=3)]
FLAGS = [*[SizeFlags.FILL] * 4, SizeFlags.SHRINK_END, SizeFlags.SHRINK_CENTER, SizeFlags.EXPAND_FILL]


class Row(fw.Panel):
    measured = 0

    def get_combined_minimum_size(self):
        self.measured += 1
        return super().get_combined_minimum_size()


def rects_of(table):
    return [each.get_global_rect() for each in (table, *table.get_arranged_children())]


def change_at_random(table, choose):
    size = choose(range(4)) * 5, choose(range(4)) * 5
    new = fw.Panel(custom_minimum_size=size, size_flags_horizontal=choose(FLAGS), size_flags_vertical=choose(FLAGS))
    child = choose(table.get_children() or [table.add_child(fw.Panel())])
    deeds = [partial(table.add_child, new), partial(child.add_sibling, new), child.free, child.hide, child.show]
    deeds += [partial(table.move_child, child, choose(range(table.get_child_count())))] * 2
    deeds += [partial(child.set, "custom_minimum_size", size), partial(child.set, "size_flags_vertical", choose(FLAGS))]
    deeds += [partial(child.set, "top_level", not child.top_level), child.get_global_rect, table.get_rect]
    choose([*deeds * 4, partial(table.set, "size", fw.Vector2(*size) * 40)])()


@pytest.mark.parametrize("seed", range(36))
def test_any_changes_give_the_rectangles_of_a_fresh_table(root, seed):
    choose, table = random.Random(seed).choice, root.add_child(TABLES[seed % 3]())
    if isinstance(table, fw.BoxContainer):
        table.alignment = choose(list(fw.AlignmentMode))
    for _ in range(choose([0, 5, 140])):
        table.add_child(fw.Panel(custom_minimum_size=(5, 5)))
    for _ in range(8):
        for _ in range(25):
            change_at_random(table, choose)
        kept = rects_of(table)
        table.update_minimum_size()
        assert kept == rects_of(table)


@pytest.mark.parametrize("seed", range(18))
def test_a_resting_pointer_is_over_the_child_that_has_come_under_it(root, driver, seed):
    choose, table = random.Random(seed).choice, root.add_child(TABLES[seed % 3]())
    for _ in range(12):
        table.add_child(fw.Panel(custom_minimum_size=(10, 10)))
    for _ in range(12):
        point = fw.Vector2(choose([2, 8, choose(range(90))]), choose([2, 8, choose(range(90))]))
        driver.move_mouse(point)
        if choose(range(4)) == 0 and isinstance(table, fw.BoxContainer):
            table.separation = choose([-4, 4])
        for _ in range(3):
            change_at_random(table, choose)
            driver.step()
        hovered = root.gui_get_hovered_control()
        under = [each for each in table.get_children() if each.visible and each.get_global_rect().has_point(point)]
        assert hovered is (under[-1] if under else None)


@pytest.mark.parametrize("make", TABLES)
@pytest.mark.parametrize("place", [0, 20, 39])
@pytest.mark.parametrize("deed", ["free", "hide", "move", "sort", "add_sibling"])
def test_a_change_to_one_child_does_not_measure_its_siblings(root, driver, make, place, deed):
    table = root.add_child(make())
    rows = [table.add_child(Row(custom_minimum_size=(50, 20))) for _ in range(40)]
    driver.step()
    row, before = rows.pop(place), [each.measured for each in rows]
    deeds = {"free": row.free, "hide": row.hide, "move": partial(table.move_child, row, 7)}
    deeds["sort"] = lambda: [table.move_child(row, index) for index in range(40)]
    deeds["add_sibling"] = partial(row.add_sibling, fw.Panel())
    deeds[deed]()
    driver.step()
    rects_of(table)
    assert [each.measured for each in rows] == before


def test_what_is_below_a_row_follows_when_an_earlier_row_goes(root, driver):
    column = root.add_child(fw.VBoxContainer(separation=0))
    first, _, last = (column.add_child(Row(custom_minimum_size=(50, 20))) for _ in range(3))
    marker, moves = last.add_child(fw.Node2D()), []
    assert marker.global_position.y == 40
    last.watch_transform(lambda: moves.append(last))
    first.free()
    driver.step()
    assert len(moves) == 1 and marker.global_position.y == 20


def test_each_row_of_a_long_list_pushes_down_the_last(root):
    column = root.add_child(fw.VBoxContainer(separation=0))
    rows = [column.add_child(Row(custom_minimum_size=(50, 20))) for _ in range(200)]
    for count, row in enumerate(rows):
        assert rows[-1].position.y == 199 * 20 + count
        row.custom_minimum_size = 50, 21


def test_hidden_rows_stay_where_they_were(root, driver):
    column = root.add_child(fw.VBoxContainer(separation=0))
    rows = [column.add_child(Row(custom_minimum_size=(50, 20))) for _ in range(4)]
    driver.step()
    for row in rows[:3]:
        row.hide()
    assert [row.position.y for row in rows] == [0, 20, 40, 0]


def test_a_row_that_the_game_moved_is_picked_there_until_the_rows_change(root, driver):
    column = root.add_child(fw.VBoxContainer())
    first, _, last = (column.add_child(Row(custom_minimum_size=(50, 20))) for _ in range(3))
    driver.move_mouse((210, 210))
    first.position = 200, 200
    driver.step()
    assert first.is_hovered()
    last.free()
    assert first.position == fw.Vector2.ZERO
