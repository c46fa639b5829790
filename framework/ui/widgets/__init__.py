"""Labels, buttons, fields, sliders and popups."""
