"""What is kept for a visitor, and what their clicks do to it. Nothing here draws."""
