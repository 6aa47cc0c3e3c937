"""The widgets of the Convert page."""
