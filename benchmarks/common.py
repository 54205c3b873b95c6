"""What the benchmarks share: where the data is, how time is taken, and floors."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(os.environ.get("GLEANERY_SHARED", Path(__file__).parents[2] / "shared"))
GLEANERY = [sys.executable, "-m", "gleanery"]


@dataclass
class Cost:
    cpu: float = 0.0
    wall: float = 0.0
    megabytes: float = 0.0
    output: str = ""


@contextmanager
def timed():
    """Time a block of this process, all its threads counted."""
    cost, cpu, wall = Cost(), time.process_time(), time.perf_counter()
    yield cost
    cost.cpu, cost.wall = time.process_time() - cpu, time.perf_counter() - wall


# A child starts with its parent's peak memory, so a small process stands between them.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[2:])
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
open(sys.argv[1], "w").write(f"{used.ru_utime + used.ru_stime} {wall} {peak}")
sys.exit(status)
"""


def run(*command, statuses=(0,), **options):
    """Run a command; return its CPU time, wall time, peak memory and standard output."""
    with scratch() as folder:
        measured = [sys.executable, "-S", "-c", _MEASURE, folder / "cost", *command]
        done = subprocess.run(
            list(map(str, measured)), capture_output=True, encoding="utf-8", check=False, **options
        )
        if done.returncode not in statuses:
            raise SystemExit(f"{command} ended with {done.returncode}:\n{done.stderr}")
        return Cost(*map(float, (folder / "cost").read_text().split()), done.stdout)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="gleanery-benchmark-") as folder:
        yield Path(folder)


@contextmanager
def served(folder, *options):
    """Serve a folder with nginx on loopback; yield its address, which ends in a slash."""
    command = [sys.executable, SHARED / "tools/serve_site.py", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def hold(figures, floors=None, ceilings=None):
    """Exit with status 1 if a figure is under its floor or over its ceiling."""
    misses = [
        f"{name} is {figures[name]:.4f}, past its {word} of {limit}"
        for word, sign, limits in (("floor", 1, floors), ("ceiling", -1, ceilings))
        for name, limit in (limits or {}).items()
        if sign * figures[name] < sign * limit
    ]
    if misses:
        raise SystemExit("\n".join(misses))
