"""How well work is shared between three unequal nodes, for a crawl and for patents.

python -m benchmarks.cluster_sharing crawl|patents [--mixes 1 2] [--seconds 20]

The ideal time is all the work over the sum of the rates that the nodes reach alone. A node is
written as its agents, its link's round trip, and ! if it is under the memory threshold.
"""

import argparse
from functools import cache

from benchmarks.cluster_rig import PAGE_SECONDS, PORTAL_SECONDS, Node, Rig, machine

MIXES = {
    "crawl": [
        (Node(8), Node(4), Node(2)),
        (Node(4), Node(4, 0.4), Node(4, 1.2)),
        (Node(8), Node(2), Node(1)),
        (Node(12, 0.4), Node(4), Node(2, 0.2)),
        (Node(2), Node(4, 0.4), Node(12, 0.4)),
        (Node(8), Node(4), Node(8, memory=200)),
    ],
    # A key serves one request at a time, so only the link can make these nodes unequal.
    "patents": [
        (Node(), Node(link=0.16), Node(link=0.48)),
        (Node(), Node(link=0.08), Node(link=0.16)),
        (Node(), Node(link=0.32), Node(link=0.8)),
        (Node(link=0.08), Node(link=0.32), Node(link=0.48)),
        (Node(), Node(link=0.08), Node(link=0.8)),
        (Node(), Node(link=0.32), Node(memory=200)),
    ],
}
_NO_HANDING_ON = "handing_on = false\n"
_NO_THRESHOLDS = "[thresholds]\nidle_fetch = 0\nidle_extract = 0\nnetwork_speed = 0\n"
_MEMORY_ALONE = "[weights]\nidle_fetch = 0\nidle_extract = 0\nnetwork_speed = 0\nfree_memory = "
POLICIES = {
    "score": _NO_HANDING_ON,
    "memory": f"{_NO_HANDING_ON}{_NO_THRESHOLDS}{_MEMORY_ALONE}1",
    "equal": f"{_NO_HANDING_ON}{_NO_THRESHOLDS}free_memory = 0\n{_MEMORY_ALONE}0",
}


@cache
def rate_alone(job, node):
    if node.is_unfit:
        return 0.0
    at_once, seconds = (node.agents, PAGE_SECONDS) if job == "crawl" else (1, PORTAL_SECONDS)
    with Rig([node]) as rig:
        rig.warm_up(job)
        result = getattr(rig, job)(at_once * 2 * max(4, round(4 / (seconds + node.link))))
    # The clock ran at the server, so it missed the last round trip.
    return sum(result.counts) / (result.seconds + node.link)


def furthest(counts, parts):
    """Return the largest relative gap between a node's share and its part."""
    pairs = zip(counts, parts, strict=True)
    return max(abs(count / sum(counts) / (part / sum(parts)) - 1) for count, part in pairs if part)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=MIXES)
    parser.add_argument("--mixes", nargs="*", type=int, default=range(1, 7))
    parser.add_argument("--seconds", type=float, default=20)
    asked = parser.parse_args()
    print(
        "| Nodes | Rates alone | Time / ideal | Finish gap | By score: time / ideal | Shares off "
        "scores | Shares off rates | Memory alone / score | Equal / score | Machine |"
    )
    print("|---" * 10 + "|")
    for nodes in (MIXES[asked.job][number - 1] for number in asked.mixes):
        rates = [rate_alone(asked.job, node) for node in nodes]
        work = 2 * round(sum(rates) * asked.seconds / 2)
        with Rig(nodes) as rig:
            rig.warm_up(asked.job)
            run = getattr(rig, asked.job)
            usual = run(work)
            score, memory, equal = (run(work, settings) for settings in POLICIES.values())
        ideal = work / sum(rates)
        cells = [
            ", ".join(map(str, nodes)),
            ", ".join(f"{rate:.1f}" for rate in rates),
            f"{usual.seconds / ideal:.3f}",
            f"{1 - min(usual.finishes) / usual.seconds:.1%}",
            f"{score.seconds / ideal:.3f}",
            f"{furthest(score.counts, score.scores):.1%}",
            f"{furthest(score.counts, rates):.1%}",
            f"{memory.seconds / score.seconds:.2f}",
            f"{equal.seconds / score.seconds:.2f}",
            machine(),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
