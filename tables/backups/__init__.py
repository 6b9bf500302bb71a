"""What is known of the nightly backups, which `casino.backup` makes."""
