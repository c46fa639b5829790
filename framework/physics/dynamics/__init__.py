"""Rigid bodies on pymunk, which loads with the first of them."""
