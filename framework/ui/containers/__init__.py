"""Controls that place their children."""
