"""The process that `cutcard serve` runs, and what it tells a proxy or a monitor."""
