"""What an auditor uses: search, replay, reports, exports, locking days, archiving and proof."""
