"""Commands that load no Django. The others are in management/commands, where Django looks."""
