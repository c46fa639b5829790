"""Messages, locales and plurals, in code."""

import pytest

import framework as fw


def translation(locale, **messages):
    made = fw.Translation(locale=locale)
    for message, translated in messages.items():
        made.add_message(message, translated)
    return made


class Sign(fw.Control):
    def _get_minimum_size(self):
        return fw.Vector2(len(self.atr("Yes")), 1)


@pytest.fixture
def tree():
    return fw.SceneTree()


@pytest.fixture
def server(tree):
    return tree.service(fw.TranslationServer)


def test_each_tree_has_its_own_language(tree, server):
    server.add_translation(translation("de", Yes="Ja"))
    server.set_locale("de-at")
    assert (server.get_locale(), tree.root.tr("Yes"), fw.SceneTree().root.tr("Yes")) == ("de_AT", "Ja", "Yes")


def test_a_control_follows_the_locale_unless_told_not_to(tree, server):
    server.add_translation(translation("de", Yes="Ja"))
    sign = tree.root.add_child(fw.Node()).add_child(Sign())
    assert sign.size.x == 3
    server.locale = "de"
    assert sign.get_combined_minimum_size().x == 2
    sign.get_parent().auto_translate_mode = fw.AutoTranslateMode.DISABLED
    assert (sign.can_auto_translate(), sign.get_combined_minimum_size().x, sign.tr("Yes")) == (False, 3, "Ja")
