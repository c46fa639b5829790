"""`TextEdit`, and how its lines are wrapped, scrolled and drawn."""
