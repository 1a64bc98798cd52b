"""`python -m rasterlab` is the `rasterlab` command."""

import sys

from rasterlab.hosts.cli import main

if __name__ == "__main__":
    sys.exit(main())
