"""The estimated win of rated tables, from their papers, ratings and looks at the tray."""
