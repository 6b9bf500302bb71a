"""The inspector's pack: a period's reports and their proof, in one file."""
