"""Paper forms for a lost server, and entering them afterwards."""
