from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

import framework as fw

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)
SQUARE = '<rect width="8" height="8" fill="red"/>'


@pytest.fixture
def draw(tmp_path):
    def draw(body, size='width="8" height="8"', head="", **options):
        names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        (tmp_path / "art.svg").write_text(f"{head}<svg {names} {size}>{body}</svg>", "utf-8")
        return fw.Texture2D(tmp_path / "art.svg", **options).image

    return draw


def test_an_svg_is_drawn_at_any_scale(draw):
    image = draw(SQUARE, 'width="16" height="8"', svg_scale=3)
    assert image.size == (48, 24) and [image.getpixel((x, 5)) for x in (23, 24)] == [RED, CLEAR]


@pytest.mark.parametrize(
    "text", ['\ufeff<svg viewBox="0,0,8,8">\r\n{}</svg>', '\n<?xml version="1.0"?><svg width="8px" height="8">{}</svg>']
)
def test_an_svg_as_people_type_it_loads(tmp_path, text):
    (tmp_path / "art.SVG").write_text(text.format(SQUARE), "utf-8")
    assert fw.Texture2D(tmp_path / "art.SVG").image.getpixel((7, 7)) == RED


def test_a_style_sheet_can_clip(draw):
    clip = '<style>.a, g > .b{clip-path:url(#c);}</style><clipPath id="c"><rect width="4" height="8"/></clipPath>'
    assert draw(f'{clip}<g class="a">{SQUARE}</g>').getbbox() == (0, 0, 4, 8)


def test_links_and_pictures_inside_the_file_work(draw):
    Image.new("RGB", (2, 2), "red").save(png := BytesIO(), "PNG")
    assert (
        draw(
            f'<image width="8" height="8" href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
        ).getpixel((4, 4))
        == RED
    )
    assert draw(f'<defs><g id="a">{SQUARE}</g></defs><use xlink:href="#a"/>').getpixel((4, 4)) == RED


@pytest.mark.parametrize("attribute", ["href", "xlink:href"])
@pytest.mark.parametrize("link", ["{}/#red.png", "#red.png", "file://{}/#red.png"])
def test_an_svg_reaches_no_other_file(draw, tmp_path, monkeypatch, caplog, attribute, link):
    Image.new("RGB", (2, 2), "red").save(tmp_path / "#red.png")
    monkeypatch.chdir(tmp_path)
    assert draw(f'<image width="8" height="8" {attribute}="{link.format(tmp_path)}"/>').getbbox() is None
    assert "links to other files" in caplog.text


def test_an_entity_reads_no_other_file(draw, tmp_path):
    (tmp_path / "part.xml").write_text(SQUARE)
    with pytest.raises(fw.AssetError, match="entity"):
        draw("&part;", head=f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{(tmp_path / "part.xml").as_uri()}">]>')


def test_what_godot_does_not_draw_is_named_and_the_rest_is_drawn(draw, caplog):
    body = f'<filter id="f"><feTurbulence numOctaves="1000000000"/></filter><g filter="url(#f)">{SQUARE}</g><text/>'
    assert draw(body).getpixel((4, 4)) == RED and "<feTurbulence>, <text>" in caplog.text


MASKS = "".join(
    f'<style>.m{n}{{mask:url(#m{n})}}</style><mask id="m{n}">' + f'<rect class="m{n + 1}"/>' * 6 + "</mask>"
    for n in range(12)
)
DOUBLINGS = "".join(f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(25))


@pytest.mark.parametrize(
    ("body", "size", "cause"),
    [
        (SQUARE, 'width="900000" height="900000"', "the limit is 1 to 8192"),
        (SQUARE, 'viewBox="0 0 inf 1e300"', "the limit is 1 to 8192"),
        (SQUARE, "", "needs a width and a height"),
        (SQUARE, 'viewBox="0 0 nan 4"', "needs a width and a height"),
        ("<g>", 'viewBox="0 0 8 8"', "mismatched tag"),
        ("<g>" * 5000 + "</g>" * 5000, 'viewBox="0 0 8 8"', "nested too deep"),
        ('<g id="a"><use href="#a"/></g>', 'viewBox="0 0 8 8"', "include themselves"),
        (f'<g id="a0">{SQUARE}</g>{DOUBLINGS}', 'viewBox="0 0 8 8"', "too many elements"),
        (MASKS, 'viewBox="0 0 8 8"', "too many elements"),
        ('<image href="data:image/svg+xml;base64,PHN2Zy8+"/>', 'viewBox="0 0 8 8"', "not an image"),
    ],
    ids=range(10),
)
def test_a_bad_svg_is_refused_with_its_name(draw, body, size, cause):
    with pytest.raises(fw.AssetError, match=f"art.svg.*{cause}"):
        draw(body, size)
