"""Who is asking: staff sessions and tokens, for pages, routes and sockets alike."""
