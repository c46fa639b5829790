"""BMFont files and fonts that are a grid in an image. The sizes are those that Godot gave for the same files."""

import re
import shutil
from pathlib import Path
from struct import pack

import pytest
from PIL import Image

import framework as fw
from tests.support.fonts import box_of

CHARS = [(32, 0, 0, 0, 0, 0, 0, 3), (65, 0, 0, 6, 8, 1, 1, 8), (66, 8, 0, 4, 8, 0, 1, 5)]
CHAR = "char id={} x={} y={} width={} height={} xoffset={} yoffset={} xadvance={} page=0 chnl=15\n"
TEXT = f"""info face="My Font" size=-10 bold=0 charset="" padding=0,0,0,0
common lineHeight=12 base=9 scaleW=24 scaleH=10 pages=1 packed=0
page id=0 file="my page.png"
chars count=3
{"".join(CHAR.format(*each) for each in CHARS)}kerning first=65 second=66 amount=-2
"""
BLOCKS = [
    pack("<h12x", -10) + b"My Font\0",
    pack("<5H5x", 12, 9, 24, 10, 1),
    b"my page.png\0",
    b"".join(pack("<I4H3h2B", *each, 0, 15) for each in CHARS),
    pack("<2Ih", 65, 66, -2),
]
XML = "".join(f"<{line}/>" for line in re.sub(r'=([^"\s]+)', r'="\1"', TEXT).splitlines())
FORMS = {
    "text": TEXT.encode(),
    "from Notepad": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "XML": f'<?xml version="1.0"?><font>{XML}</font>'.encode(),
    "binary": b"BMF\3" + b"".join(pack("<BI", kind, len(block)) + block for kind, block in enumerate(BLOCKS, 1)),
}
GRID_SETTINGS = """[params]
character_ranges=PackedStringArray("'a'-'b'", "48-48 2 1 1")
kerning_pairs=PackedStringArray("a b -3")
columns=3
rows=1
image_margin=Rect2i(0, 0, 0, 1)
character_margin=Rect2i(0, 0, 1, 0)
scaling_mode=1
"""


@pytest.fixture
def folder(tmp_path):
    """Its picture has a red block for the first letter, and a green one for the second."""
    page = Image.new("RGBA", (24, 10))
    page.paste("red", (0, 0, 6, 8))
    page.paste("lime", (8, 0, 12, 8))
    page.save(tmp_path / "my page.png")
    (tmp_path / "project.yaml").write_text("name: Pixels")
    return tmp_path


@pytest.mark.parametrize("form", FORMS)
def test_a_bmfont_is_read_in_any_of_its_forms(paint, folder, form):
    (folder / "a.fnt").write_bytes(FORMS[form])
    pixels = fw.Font(folder / "a.fnt")
    assert [pixels.get_string_size("AB A", font_size=size) for size in (10, 15)] == [(22, 12), (33, 18)]
    drawn = paint("AB", pixels, 10)
    assert (box_of(drawn[..., :1]), box_of(drawn[..., 1:2])) == ((11, 11, 16, 19), (16, 11, 20, 19))


def test_a_bitmap_font_stays_crisp_in_pixel_art(tree, paint, folder):
    (folder / "a.fnt").write_text(TEXT)
    tree.root.pixel_art = True
    drawn = paint("A", fw.Font(folder / "a.fnt"), 30)
    assert box_of(drawn) == (13, 13, 31, 37) and set(drawn.flat) == {0, 255}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"hello", "not a BMFont"),
        (FORMS["binary"][:-4], "cut short"),
        (TEXT.replace("base=9", "").encode(), "gives no 'base'"),
        (TEXT.replace("my page", "other").encode(), r"other\.png"),
    ],
    ids=["text", "cut", "field", "page"],
)
def test_a_damaged_bmfont_says_what_is_wrong(folder, data, message):
    (folder / "a.fnt").write_bytes(data)
    with pytest.raises(fw.AssetError, match=message):
        fw.Font(folder / "a.fnt")


def test_a_grid_in_an_image_is_a_font(paint, folder):
    digits = fw.Font.from_image(folder / "my page.png", "01", columns=3)
    assert digits.get_string_size("1 0", font_size=20) == (48, 20)
    assert box_of(paint("10", digits, 10)[..., :1]) == (18, 10, 24, 18)
    with pytest.raises(ValueError, match="more characters than its 3 cells"):
        fw.Font.from_image(folder / "my page.png", "0123", columns=3)


def test_an_image_that_godot_imports_as_a_font_is_one(folder):
    (folder / "my page.png.import").write_text(GRID_SETTINGS)
    grid = fw.load_resource(folder / "my page.png")
    assert (grid.get_string_size("ab0", font_size=9), grid.get_string_size("ba0", font_size=16)) == ((20, 9), (46, 18))
    assert (grid.get_height(12), grid.get_ascent(9)) == (9, 4.5)


def test_a_bitmap_font_that_godot_saved_as_a_resource_is_whole(paint, folder, caplog):
    pixels = fw.load_resource(shutil.copy(Path(__file__).with_name("bitmap.tres"), folder))
    assert pixels.get_string_size("AB A", font_size=15) == (22, 12) and not caplog.messages  # it is set not to scale
    assert box_of(paint("AB", pixels, 10)) == (11, 11, 20, 19)
