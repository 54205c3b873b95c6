"""How work is shared between nodes: a workspace's cluster.toml."""

from __future__ import annotations

import tomllib
from math import isfinite
from pathlib import Path

import msgspec
from msgspec.structs import asdict, astuple

from gleanery.errors import FormatError, UsageError
from gleanery.store.nodes import Indicators

_FILE = "cluster.toml"


class ClusterSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`python -m benchmarks.cluster_weights` holds the experiments behind these defaults."""

    handing_on: bool = True
    """Whether a task that one node is slow with may go to another."""
    lost_after: float = 20
    """The seconds of silence after which a node counts as dead."""
    weights: Indicators = Indicators(0.3, 0.05, 0.3, 0.05, 0.6)
    thresholds: Indicators = Indicators(1, 1, 1, 256, 0.05)


def load(folder: Path) -> ClusterSettings:
    """Return the defaults, with whatever the workspace's file changes."""
    path, defaults = folder / _FILE, ClusterSettings()
    if not path.exists():
        return defaults
    try:
        given = tomllib.loads(path.read_text("utf-8-sig"))
        for table in ("weights", "thresholds"):
            usual = asdict(getattr(defaults, table))
            changed = msgspec.convert(given.get(table, {}), dict[str, float])
            if unknown := sorted(changed.keys() - usual.keys()):
                raise UsageError(
                    "cluster.unknown_setting", table=table, name=unknown[0], known=list(usual)
                )
            given[table] = usual | changed
        return _checked(msgspec.convert(given, ClusterSettings))
    except (ValueError, msgspec.ValidationError) as error:
        raise FormatError("cluster.bad_settings", path=path, why=error) from None


def write_example(folder: Path) -> None:
    """List the settings, commented out so that a later release may improve their defaults."""
    if (folder / _FILE).exists():
        return
    import tomli_w

    lines = tomli_w.dumps(msgspec.to_builtins(ClusterSettings())).splitlines()
    heading = "# How work is shared between nodes. To change a default, take away its #.\n"
    units = "# free_memory is in MB, network_speed in KB/s, and lost_after in seconds.\n\n"
    body = "".join(f"# {line}\n" if "=" in line else f"{line}\n" for line in lines)
    (folder / _FILE).write_text(heading + units + body, "utf-8")


def _checked(settings: ClusterSettings) -> ClusterSettings:
    numbers = (*astuple(settings.weights), *astuple(settings.thresholds))
    if not all(isfinite(number) and number >= 0 for number in numbers):
        raise UsageError("cluster.negative_setting")
    if not 3 <= settings.lost_after <= 3600:
        raise UsageError("cluster.lost_after_range")
    return settings
