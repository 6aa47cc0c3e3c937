"""Where the tables on a sheet lie."""
