"""Tables with no reader or console, whose players the supervisor rates by eye."""
