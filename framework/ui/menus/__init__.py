"""The parts of menus, and the widgets that open them."""
