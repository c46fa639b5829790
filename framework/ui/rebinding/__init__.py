"""The screen where players change their controls."""
