"""How Controls get their rectangles: from anchors, or from the container that they are in."""
