"""Images, sounds and fonts, with the settings of Godot's Import dock, which it keeps in a .import file beside each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core import AssetError, Resource
from framework.project.errors import SceneError
from framework.project.formats import FONT_SUFFIXES
from framework.project.godot.syntax import Section, read_sections
from framework.scene.source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

    from framework.project.scenes import SceneLoader

# Settings that would change what is seen or heard, with the values that change nothing.
_UNSUPPORTED = {
    "process/premult_alpha": False,
    "process/normal_map_invert_y": False,
    **{f"process/channel_remap/{name}": index for index, name in enumerate(("red", "green", "blue", "alpha"))},
}


def read_asset(file: Path, loader: SceneLoader) -> Resource:
    settings, sidecar = Section("params", 1), file.with_name(f"{file.name}.import")
    fault = partial(SceneError, loader.name_of(sidecar))
    if file.suffix.lower() not in (*_READERS, *FONT_SUFFIXES):
        raise AssetError(f"{loader.name_of(file)}: {file.suffix or 'such'} files are not supported")
    if sidecar.is_file():
        loader.depend_on(sidecar)
        settings = next((each for each in read_sections(sidecar, fault) if each.tag == "params"), settings)
    for name, neutral in _UNSUPPORTED.items():
        if settings.get(name, neutral) != neutral:
            loader.report.leave_out(f"the import setting {name}", Source(fault, settings.entries[name][1]))
    try:
        if file.suffix.lower() in FONT_SUFFIXES or "character_ranges" in settings.entries:
            from framework.project.godot.font_files import import_font

            return import_font(file, settings, loader)
        return _READERS[file.suffix.lower()](file, settings)
    except (TypeError, ValueError) as error:
        raise fault(settings.line, f"a setting is wrong: {error}") from None


def _texture(file: Path, settings: Section) -> Resource:
    from framework.graphics.texture import Texture2D

    if "create_from" in settings.entries:
        return _bit_map(Texture2D(file).image, settings)
    texture = Texture2D(file, settings.get("svg/scale", settings.get("base_scale", 1.0)))
    if limit := settings.get("process/size_limit", 0):
        (image := texture.get_image()).thumbnail((limit, limit))
        return Texture2D(image)
    return texture


def _bit_map(image: Image, settings: Section) -> Resource:
    """From the image's brightness, or from its opacity."""
    from framework.graphics.bit_map import BitMap

    greys = (
        image.getchannel("A") if settings.get("create_from") else image.convert("RGB").convert("HSV").getchannel("V")
    )
    (made := BitMap())._fw_fill_above(greys, settings.get("threshold", 0.5))
    return made


def _sound(file: Path, settings: Section) -> Resource:
    from framework.project.godot.sounds import import_sound

    return import_sound(file, settings)


_READERS: dict[str, Callable[[Path, Section], Resource]] = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".gif", ".svg"), _texture),
    **dict.fromkeys((".wav", ".ogg", ".mp3", ".flac"), _sound),
}
