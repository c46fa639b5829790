"""The protocol: what travels, who gets in, and remote calls."""
