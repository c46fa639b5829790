"""Decodes and mixes sound. It imports nothing else of the framework, so that the process that plays it starts fast."""

__all__: list[str] = []
