"""Shows that the records are as they were written: verification, seals and evidence bundles."""
