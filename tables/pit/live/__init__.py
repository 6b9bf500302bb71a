"""The pit's live pages. The server draws them in pieces, and sends each piece that changes."""
