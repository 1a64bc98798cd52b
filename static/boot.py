"""What PyScript runs in the worker. PyScript would only log a failure, so boot.js is told."""

import traceback

from _boot import failed, started

try:
    from rasterlab.hosts.browser import main

    main()
except Exception:
    failed(traceback.format_exc())
else:
    started()
