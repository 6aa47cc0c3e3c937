"""All that only recipes of versions 1 and 2 need."""
