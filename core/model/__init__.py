"""What every other part speaks of: sheets, drafts, corrections and the fate of each cell."""
