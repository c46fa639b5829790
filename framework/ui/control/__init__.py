"""`Control`, and how each one finds its theme."""
