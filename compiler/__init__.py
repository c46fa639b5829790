"""Compiles the kernel, which is each module of `framework` that has a line `# kernel`. See docs/architecture.md."""
