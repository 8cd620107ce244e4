"""`python -m bayescalc`, and the `bayescalc` command."""

import sys

from bayescalc.headless.command import main

__all__ = ["main"]

if __name__ == "__main__":
    sys.exit(main())
