"""The errors a person can cause and mend."""


class UnreadableInput(ValueError):
    """The input can't be read. The message is one plain sentence: the cause and what to do."""
