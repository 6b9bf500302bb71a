"""The routes by which other systems read the casino: the feed, reports and players."""
