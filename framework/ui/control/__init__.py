"""`Control`, and the layout and theming that each one owns."""
