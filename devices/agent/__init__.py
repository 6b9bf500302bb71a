"""The agent, which carries one table's readings from its ports to the server.

port -> reader -> outbox (kept in the spool) -> link
"""
