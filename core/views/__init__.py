"""What the app and the notebook draw, worked out here as plain data."""
