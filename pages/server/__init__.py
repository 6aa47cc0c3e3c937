"""What the app adds to Streamlit's server: visits that outlast a connection, and their files."""
