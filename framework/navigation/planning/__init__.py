"""Finds a pawn's way by trying its own controller on a stand-in. `ChaseControls` is the public face of this.

Points here are `Vector3`s in every view: x and z lie along the ground, and y is height. A side view has no z, and a
view from above has no height.
"""
