from tests.docs import reference


def test_every_public_name_has_a_docstring():
    assert list(reference.undocumented()) == []


def test_the_reference_is_current():
    stale = [name for name, text in reference.pages() if (reference.FOLDER / name).read_text(encoding="utf-8") != text]
    assert not stale, "run python -m tests.docs.reference"
