"""The table as a pure machine: no Django, clock, randomness, translation or face-down value.

`step.step` is the way in. Each folder is a room, entered through its `__init__`.
"""
