"""Pictures of a tree, with or without a window."""

from contextlib import closing

from PIL import Image

from framework.platform.context import use_offscreen_context
from framework.scene import SceneTree


def take_screenshot(tree: SceneTree, scale: float = 1) -> Image.Image:
    """Draws the tree as it is now, at `scale` pixels to each unit of its root, and gives an RGB image."""
    use_offscreen_context()
    from framework.platform.offscreen import OffscreenTarget
    from framework.render.renderer import Renderer

    size = round(tree.root.size.x * scale), round(tree.root.size.y * scale)
    with closing(Renderer(tree)) as renderer, closing(OffscreenTarget(*size)) as target, target.bound():
        renderer.draw(0, 0, *size)
        return Image.frombytes("RGB", size, target.read(), "raw", "RGBX", 0, -1)
