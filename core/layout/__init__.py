"""Where the tables on a sheet lie, and what each of their rows is. The steps act on the answer."""
