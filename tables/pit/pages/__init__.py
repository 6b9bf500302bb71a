"""The pit's pages."""
