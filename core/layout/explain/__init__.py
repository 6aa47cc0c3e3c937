"""The guesses in words: their reasons, and a doubt for each close call."""
