"""The 2D pass. A tree is mirrored in numpy arrays, so that a frame costs Python work only for what changed."""
