"""What the `unmerge` command does, once core/cli.py has read its arguments."""
