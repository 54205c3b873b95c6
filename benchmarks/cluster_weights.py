"""The experiments behind the default weights and thresholds.

python -m benchmarks.cluster_weights [weights] [idle] [memory]

When every agent is wanted, each node takes work as it has room, whatever the weights. They decide
when politeness leaves agents spare, so these crawls allow six requests at once.
"""

import sys

from benchmarks.cluster_rig import Node, Rig, machine
from benchmarks.common import run
from tests.boards import loads, table

MIXES = {
    "the big node is far": (Node(32, 0.6), Node(8), Node(4, 0.2)),
    "the big node is near": (Node(32), Node(8, 0.6), Node(4, 0.2)),
    "the roomy node is far": (Node(8, 0.6, 8000), Node(8, 0, 500), Node(8, 0.2, 1000)),
}
WEIGHTS = {
    "memory alone": (0, 0, 1, 0),
    "idle agents alone": (1, 0, 0, 0),
    "all alike": (1, 1, 1, 1),
    "mostly idle agents": (0.6, 0.05, 0.05, 0.3),
    "mostly speed": (0.3, 0.05, 0.05, 0.6),
    "nearly all speed": (0.1, 0.05, 0.05, 0.8),
    "speed alone": (0, 0, 0, 1),
}
_NAMES = ("idle_fetch", "idle_extract", "free_memory", "network_speed")
_PAGES = 90


def compare_weights():
    seconds = {name: [] for name in WEIGHTS}
    for nodes in MIXES.values():
        with Rig(nodes) as rig:
            for name, weights in WEIGHTS.items():
                lines = [f"{key} = {value}" for key, value in zip(_NAMES, weights, strict=True)]
                result = rig.crawl(_PAGES, "\n".join(["[weights]", *lines]), concurrency=6)
                seconds[name].append(result.seconds)
    print(f"| Weights of {', '.join(_NAMES)} | {' | '.join(MIXES)} | Sum |")
    print("|---" * (len(MIXES) + 2) + "|")
    for name, times in seconds.items():
        cells = " | ".join(f"{each:.1f} s" for each in (*times, sum(times)))
        print(f"| {name} {WEIGHTS[name]} | {cells} |")


def compare_idle_thresholds():
    with Rig([Node(8), Node(4), Node(2)]) as rig:
        for fewest in (1, 2, 4):
            seconds = rig.crawl(280, f"[thresholds]\nidle_fetch = {fewest}").seconds
            print(f"pools of 8, 4 and 2, with idle_fetch = {fewest}: {seconds:.1f} s")


def measure_memory():
    """A node should have room to parse a very large page."""
    parse = (
        "import sys; from gleanery.pages.page import Page; from tests.boards import loads, table;"
        "Page(table(loads(1000)) * int(sys.argv[1])).tree"
    )
    bare = run(sys.executable, "-c", parse, 0).megabytes
    for copies in (10, 100):
        size = len(table(loads(1000)).encode()) * copies / 2**20
        more = run(sys.executable, "-c", parse, copies).megabytes - bare
        print(f"parsing a table of {size:.0f} MB takes {more:.0f} MB")


EXPERIMENTS = {
    "weights": compare_weights,
    "idle": compare_idle_thresholds,
    "memory": measure_memory,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or EXPERIMENTS:
        EXPERIMENTS[name]()
    print(machine())
