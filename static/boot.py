"""What PyScript runs in the worker. It would only log a failure, so boot.js is told."""

import gc
import traceback

from _boot import failed, started

try:
    from rasterlab.hosts.browser import main

    main()
except Exception:
    failed(traceback.format_exc())
else:
    started()
finally:
    gc.freeze()  # what start-up made is here to stay, so no collection need look at it
    gc.enable()  # the runtime starts with it off
