"""Recordings of a whole game, and tapes of one pawn."""
