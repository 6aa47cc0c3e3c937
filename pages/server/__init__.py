"""What the app adds to Streamlit's server: visits that outlast a connection, and their files."""

import os

# Arrow's own allocator keeps what a visitor's threads have freed. This must precede its import.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
