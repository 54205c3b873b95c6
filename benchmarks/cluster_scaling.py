"""A crawl that waits on its site, from one node to eight.

python -m benchmarks.cluster_scaling [--nodes 1 2 4 8] [--pages 640]
"""

import argparse

from benchmarks.cluster_rig import Node, Rig, machine


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", nargs="*", type=int, default=[1, 2, 4, 8])
    parser.add_argument("--pages", type=int, default=640)
    asked = parser.parse_args()
    first = None
    for count in asked.nodes:
        with Rig([Node(agents=2)] * count) as rig:
            rig.warm_up("crawl")
            seconds = rig.crawl(asked.pages).seconds
        first = first or seconds
        print(
            f"{count} nodes: {seconds:.1f} s, {first / seconds:.2f} times ({machine()})", flush=True
        )


if __name__ == "__main__":
    main()
