"""Messages, locales and plurals, in code."""

import pytest

import framework as fw
from tests.support.ui import heard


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


def test_the_nearest_locale_wins_and_then_the_fallback(tree, server):
    made = [
        translation("pt_PT", Bus="Autocarro", Cup="Chávena", Train="Comboio"),
        translation("pt_BR", Bus="Ônibus"),
        translation("pt", Bus="Bus!", Cup="Xícara"),
        translation("en", KEY_CAR="Car"),
    ]
    for each in made:
        server.add_translation(each)
    server.locale = "pt_BR"
    said = [server.translate(each) for each in ("Bus", "Cup", "Train", "KEY_CAR", "Ship")]
    assert said == ["Ônibus", "Xícara", "Comboio", "Car", "Ship"]
    assert server.get_translations() == made and server.get_loaded_locales() == server.get_languages()
    assert server.find_translations("pt_BR") == [made[1], made[2], made[0]]
    assert server.get_translation_object("pt_AO") is made[2] and not server.has_translation_for_locale("pt_AO", True)
    server.remove_translation(made[1])
    assert tree.root.tr("Bus") == "Bus!" and not server.has_translation(made[1])
    server.clear()
    assert tree.root.tr("Bus") == "Bus"


def test_a_player_starts_in_the_first_of_their_languages_that_the_game_has(server):
    for locale in "zh_CN", "zh_TW", "fr":
        server.add_translation(translation(locale))
    wanted = ["zh_HK"], ["zh"], ["de", "fr_CA", "en"], ["de"], []
    assert list(map(server.choose_language, wanted)) == ["zh_TW", "zh_CN", "fr", "en", "en"]


@pytest.mark.parametrize(
    ("locale", "forms"),
    [("ru", "2011220"), ("pl", "2011222"), ("tr", "1011111"), ("ja", "0000000"), ("ar", "0123344"), ("xx", "1011111")],
)
def test_a_plural_follows_the_languages_rule(tree, server, locale, forms):
    (made := fw.Translation(locale=locale)).add_plural_message("cat", list("012345"))
    server.add_translation(made)
    server.locale = locale
    assert "".join(tree.root.tr_n("cat", "cats", n) for n in (0, 1, 2, 3, 5, 11, 21)) == forms
    assert [tree.root.atr_n("dog", "dogs", n) for n in (1, -1, 2.0)] == ["dog", "dog", "dogs"]
    with pytest.raises(ValueError, match="whole numbers"):
        server.translate_plural("cat", "cats", float("nan"))


def test_a_rule_of_its_own_is_only_arithmetic(server):
    made = fw.Translation(plural_rules_override="nplurals=2; plural=n > 4;")
    made.add_plural_message("a", ["few", "many"])
    assert [made.get_plural_message("a", "as", n) for n in (4, 5)] == ["few", "many"]
    assert server.get_plural_rules("de") == "nplurals=2; plural=(n != 1);"
    for rule in "nplurals=2; plural=print(n);", "nplurals=2; plural=n;", "nplurals=2; plural=1/n;", "n":
        with pytest.raises(ValueError, match="plural rule"):
            made.plural_rules_override = rule


def test_an_edited_translation_shows_once_in_the_next_frame(tree, server):
    server.add_translation(made := translation("en", No="Nope"))
    label, told = tree.root.add_child(fw.Label(text=fw.translatable("Yes"))), heard(server.translation_changed)
    made.add_message("Yes", "Yep")
    made.add_message("Yes", "Aye", "vote")
    made.erase_message("No")
    tree.step(1 / 60)
    assert (label.text, label.get_lines(), len(told), tree.root.tr("Yes", "vote")) == ("Yes", ["Yep"], 1, "Aye")
    assert (made.get_message_count(), made.get_message_list(), made.get_message("No")) == (2, ["Yes", "Yes"], "")
    assert made.get_translated_message_list() == ["Yep", "Aye"]


def test_locales_are_spelt_and_named(server):
    spelt = "pt-br", "zh-hant-tw", "de_DE.UTF-8", "sr_RS@latin", "iw"
    assert list(map(server.standardize_locale, spelt)) == ["pt_BR", "zh_Hant_TW", "de_DE", "sr_Latn_RS", "he"]
    assert [server.compare_locales("en_GB", each) for each in ("en_GB", "en", "en_US", "fr")] == [10, 5, 4, 0]
    assert (server.get_locale_name("fr_CA"), server.get_locale_name("fr", "fr")) == ("French (Canada)", "Français")
    assert server.get_language_name("fr_CA") == "French"
    server.locale = "fa_IR"
    assert server.is_locale_right_to_left()
    with pytest.raises(ValueError, match='such as "fr"'):
        server.locale = "French"


def test_a_disguise_leaves_placeholders_working(tree, server):
    server.pseudolocalization_enabled = True
    label = tree.root.add_child(fw.Label(text="Hi"))
    assert tree.root.tr("Hi {name}, %d").format(name="Al") % 3 == "[Ĥí Al, 3]"
    server.pseudolocalization = fw.Pseudolocalization(replace_with_accents=False, double_vowels=True, prefix="<")
    server.pseudolocalization.expansion_ratio = 1
    assert label.get_lines() == [server.pseudolocalize("Hi")] == ["<_Hii_]"]


def test_our_own_words_translate(tree, server):
    tree.input_map.add_action("jump")
    tree.input_map.action_add_event("jump", "space")
    made = translation("de", Jump="Springen", Done="Fertig", Tip="Hinweis", **{"Press {}": "Drücke {}"})
    made.add_message("{control} clears a binding", "{control} löscht {tpyo}")
    made.add_message("Space", "Leertaste", "control")
    server.add_translation(made)
    driver = fw.Driver(tree)
    prompt = tree.root.add_child(fw.ActionPrompt(action="jump", template="Press {}"))
    menu = tree.root.add_child(fw.RebindMenu())
    server.locale = "de"
    assert prompt.get_lines() == ["Drücke Leertaste"] and menu.list.get_button("jump").text == "Leertaste"
    assert {"Springen", "Delete löscht {tpyo}"} <= {each.text for each in menu.find_children(kind=fw.Label)}
    menu.free()
    driver.move_mouse(button := tree.root.add_child(fw.Button(position=(300, 300), text="?", tooltip_text="Tip")))
    driver.wait(1)
    assert tree.root.find_child("Tooltip").get_child(0).text == "Hinweis" and button.tooltip_text == "Tip"
