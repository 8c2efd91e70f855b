"""The errors that users can act on."""


class SievesError(ValueError):
    """Bad input, settings or weights. The message names the cause."""
