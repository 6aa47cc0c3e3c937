"""The errors a person can cause and mend."""


class UnreadableInput(ValueError):
    """The input can't be read. The message is one plain sentence: the cause and what to do."""


class AllHidden(UnreadableInput):
    """The file has tables, but shows none of them: `keep_hidden` would read it."""
