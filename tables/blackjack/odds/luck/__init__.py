"""How unusual a dealt win was. `exposure` is the way in."""
