"""What the pit types. A refused form keeps what was typed, and one sent twice books once."""
