"""What 2D and 3D drawing share: textures."""
