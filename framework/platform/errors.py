"""What can stop a window or a picture from being made."""


class GraphicsError(RuntimeError):
    """OpenGL 3.3 is not to be had, or the display has gone. The message says which, and what to install."""


class NoDisplayError(GraphicsError):
    """There is no screen to open a window on."""
