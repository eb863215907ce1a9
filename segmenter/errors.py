"""The errors that users' input can cause. Each message is one line."""


class InputError(ValueError):
    """Text, a corpus or a dictionary cannot be used as it is."""


class ModelError(InputError):
    """A file is not a model that this version can read."""
