import struct
import zlib

import pytest
from PIL import Image

import framework as fw


def png_header(width, height):
    """A file that claims a size and holds no pixels, so that decoding it would fail in another way."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


@pytest.mark.parametrize(
    ("kind", "name", "typed"), [(fw.Texture2D, "hero.png", "Heor.png"), (fw.Font, "a1.ttf", "a2.ttf")]
)
def test_a_missing_file_names_the_nearest(tmp_path, kind, name, typed):
    (tmp_path / name).touch()
    with pytest.raises(fw.AssetError, match=f'{typed}: no such .*did you mean "{name}"'):
        kind(tmp_path / typed)


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "gif", "bmp", "tga"])
@pytest.mark.parametrize("kept", [0, 0.01, 0.5])
def test_an_image_loads_whole_and_names_its_path_when_cut_short(tmp_path, suffix, kept):
    file = tmp_path / f"héro.{suffix}"
    Image.effect_noise((64, 48), 80).convert("RGB").save(file)
    assert fw.Texture2D(file).get_size() == (64, 48)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    with pytest.raises(fw.AssetError, match=f"héro.{suffix}"):
        fw.Texture2D(file)


@pytest.mark.parametrize("size", [(8193, 1), (10_000, 10_000), (100_000, 100_000)])
def test_an_oversized_image_is_refused_before_it_is_decoded(tmp_path, size):
    (tmp_path / "huge.png").write_bytes(png_header(*size))
    with pytest.raises(fw.AssetError, match=r"huge\.png.*limit.*8192"):
        fw.Texture2D(tmp_path / "huge.png")


@pytest.mark.parametrize(
    ("image", "options", "expected"),
    [
        (Image.new("I;16", (1, 1), 257 * 100), {}, (100, 100, 100, 255)),
        (Image.new("LA", (1, 1), (100, 50)), {}, (100, 100, 100, 50)),
        (Image.new("P", (1, 1), (1, 2, 3)), {"transparency": 0}, (1, 2, 3, 0)),
        (Image.new("RGB", (1, 1), (1, 2, 3)), {"transparency": (1, 2, 3)}, (1, 2, 3, 0)),
    ],
)
def test_every_kind_of_png_gives_its_colours(tmp_path, image, options, expected):
    image.save(tmp_path / "a.png", **options)
    assert fw.Texture2D(tmp_path / "a.png").image.getpixel((0, 0)) == expected


def test_a_photo_is_turned_as_its_camera_says(tmp_path):
    orientation = Image.Exif()
    orientation[0x0112] = 6
    Image.new("RGB", (4, 2)).save(tmp_path / "a.jpg", exif=orientation)
    assert fw.Texture2D(tmp_path / "a.jpg").get_size() == (2, 4)


def test_a_file_in_use_is_read_once_until_it_changes(tmp_path):
    Image.new("RGB", (4, 2)).save(tmp_path / "a.png")
    first = fw.Texture2D(tmp_path / "a.png")
    assert fw.Sprite2D(texture=str(tmp_path / "a.png")).texture.image is first.image
    Image.new("RGB", (400, 2)).save(tmp_path / "a.png")
    assert fw.Texture2D(tmp_path / "a.png").get_width() == 400


@pytest.mark.parametrize("region", [(2, 0, -4, 4), (0, 0, 1e9, 4), (1e30, 0, 4, 4), (float("nan"), 0, 4, 4)])
def test_a_region_with_no_area_or_no_end_is_refused(region):
    with pytest.raises(ValueError, match=r"not a part|far beyond"):
        fw.AtlasTexture(fw.Texture2D(Image.new("RGB", (4, 4))), fw.Rect2(*region))


@pytest.mark.parametrize("kept", [0, 100, 20_000])
def test_a_damaged_font_names_its_path(tmp_path, kept):
    (tmp_path / "DejaVuSans.ttf").write_bytes(fw.Font.default().path.read_bytes()[:kept])
    with pytest.raises(fw.AssetError, match=r"DejaVuSans\.ttf: damaged"):
        fw.Font(tmp_path / "DejaVuSans.ttf")


def test_an_oversized_font_is_refused(tmp_path):
    with (tmp_path / "huge.ttf").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(fw.AssetError, match="64 MB"):
        fw.Font(tmp_path / "huge.ttf")


def test_text_measures_scale_with_the_size():
    font = fw.Font.default()
    assert font.get_string_size("Привет", font_size=32) == font.get_string_size("Привет", font_size=16) * 2
    assert font.get_height(20) == pytest.approx(font.get_ascent(20) + font.get_descent(20))
    assert font.get_advance("i") < font.get_advance("W") < fw.Font.default(bold=True).get_advance("m") * 2
