"""Small scenes, and ways to read their pixels."""

import numpy as np
from PIL import Image

import framework as fw

BLACK, WHITE, RED, GREEN, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)


def solid(color, width=10, height=None):
    return fw.Texture2D(Image.new("RGBA", (width, height or width), color))


def quarters(side=4):
    """Red and green above blue and white."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return fw.Texture2D(image.resize((2 * side, 2 * side), Image.Resampling.NEAREST))


def square(color, position=(20, 20), **properties):
    return fw.Sprite2D(texture=solid(color), position=position, **properties)


def painting(paint, **properties):
    return type("Painting", (fw.Node2D,), {"_draw": paint})(**properties)


def at(driver, *points):
    image = driver.screenshot()
    colors = [image.getpixel(point) for point in points]
    return colors if len(colors) > 1 else colors[0]


def bounds(driver):
    return driver.screenshot().getbbox()


def coverage(image):
    """Of white or red on black, from 0 to 1."""
    return np.asarray(image)[..., 0] / 255


def center(driver):
    weights = coverage(driver.screenshot())
    ys, xs = np.indices(weights.shape) + 0.5
    return fw.Vector2((xs * weights).sum(), (ys * weights).sum()) / weights.sum()
