"""Where a manager explains an unusual month, and an auditor reads it."""
