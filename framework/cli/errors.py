"""A command's own refusals."""


class CommandError(Exception):
    """Printed with no traceback; the command then exits with 2."""
