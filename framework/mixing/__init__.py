"""Decodes and mixes sound. It loads without the rest of the framework, so that its process starts fast."""

__all__: list[str] = []
