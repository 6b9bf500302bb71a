"""The checks that need no database. They also run on an auditor's laptop, so never load Django."""
