"""What the forms of the pit, the audit and the office share."""
