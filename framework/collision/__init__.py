"""What 2D and 3D physics share: layers, query filters and the signals of areas."""
