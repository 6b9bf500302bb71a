"""The estimated win of rated tables, from their counts, slips, ratings and looks at the tray."""
