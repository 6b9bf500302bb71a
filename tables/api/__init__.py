"""The routes by which other systems reach the casino: tables, the feed, reports and players."""
