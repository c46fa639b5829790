"""The nodes of an `AnimationTree`. Each is a resource that trees share, and has a runner in each tree that uses it."""
