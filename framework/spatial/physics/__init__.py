"""3D bodies, areas, shapes and queries."""
