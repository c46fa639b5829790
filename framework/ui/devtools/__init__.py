"""The console, its commands, and the overlay that traces input."""
