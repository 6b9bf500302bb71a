#!/usr/bin/env python
"""The same program as `cutcard`."""

from casino.cli import main

if __name__ == "__main__":
    main()
