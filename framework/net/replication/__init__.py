"""Spawning, synchronized state, and the prediction of pawns, over a session."""
