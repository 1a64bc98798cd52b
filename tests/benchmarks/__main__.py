"""Runs the benchmarks and prints their figures against the targets.

make bench                                all of them
make bench ONLY="race startup"            bench_race.py and bench_startup.py
make bench ONLY=race:cube,spot+gouraud    rows with "cube", or with both "spot" and "gouraud"
"""

import os
import platform
import sys
import time
from importlib import import_module

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import HERE, Bench
from tools.browser import launch


def main(requests):
    names = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
    chosen = [request.partition(":")[::2] for request in requests or names]
    if unknown := [name for name, _ in chosen if name not in names]:
        sys.exit(f"No benchmark is called {unknown[0]}. There are: {', '.join(names)}.")
    verdicts, began = [], time.perf_counter()
    with sync_playwright() as playwright, launch(playwright) as browser:
        print(
            f"{os.cpu_count()} cores, {platform.machine()}; Chromium {browser.version};"
            f" natively Python {platform.python_version()} with NumPy {np.__version__}"
        )
        for name, only in chosen:
            module = import_module(f"tests.benchmarks.bench_{name}")
            print(f"\n== {name}: {module.__doc__.splitlines()[0]}", flush=True)
            with Bench(browser, only) as bench:
                module.run(bench)
            verdicts += [(f"{name}: {label}", met) for label, met in bench.verdicts]
    missed = [label for label, met in verdicts if not met]
    seconds = time.perf_counter() - began
    print(f"\n{len(verdicts) - len(missed)} of {len(verdicts)} targets met, in {seconds:.0f} s")
    for label in missed:
        print(f"  missed: {label}")


main(sys.argv[1:])
