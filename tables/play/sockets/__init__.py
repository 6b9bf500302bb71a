"""The sockets, and the fan-out of each change to the screens that watch it."""
