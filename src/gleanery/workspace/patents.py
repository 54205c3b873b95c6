"""The workspace's calls for patents. Files come in by `import_files`, and go out by `export`."""

from __future__ import annotations

import os
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from gleanery.crawl.options import Placement
from gleanery.messages import Language
from gleanery.patents.fetch_plan import FetchPlan, FetchQueue
from gleanery.patents.options import DELAY, PatentFilter
from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from gleanery.patents.analysis.results import Statistics
    from gleanery.patents.fetch_job import FetchReport
    from gleanery.patents.queries import Patent, PatentList
    from gleanery.store.database import Store


class Patents(WorkspaceBase):
    def patents(
        self, where: PatentFilter | None = None, *, limit: int | None = None, offset: int = 0
    ) -> PatentList:
        """List the families that a filter chooses, in the order of import."""
        from gleanery.patents.queries import listing

        return listing(self._patent_store(), where, limit, offset)

    def patent(self, number: str) -> Patent:
        """Return all that is known of a patent number in any usual spelling, or of an accession."""
        from gleanery.patents.queries import show

        return show(self._patent_store(), number)

    def plan_patent_fetch(
        self,
        where: PatentFilter | None = None,
        *,
        depth: int = 0,
        again: bool = False,
        delay: float = DELAY,
    ) -> FetchPlan:
        """Say what `fetch_patents` would ask for and how long it would take, with no request."""
        return FetchQueue(self._patent_store(), where, depth, again=again).plan(delay)

    def fetch_patents(
        self,
        where: PatentFilter | None = None,
        *,
        depth: int = 0,
        again: bool = False,
        delay: float = DELAY,
        placement: Placement | None = None,
        cluster: bool = False,
        scheduler: str | None = None,
        processes: int | None = None,
        stop: Event | None = None,
    ) -> FetchReport:
        """Get the chosen US members' text from the USPTO, with the key in USPTO_API_KEY.

        `depth` follows cited US patents that many steps. Nothing held is fetched again, so calling
        it again resumes; `again` also asks for what was not found. Setting `stop` ends it early.
        `cluster`, `scheduler` and `processes` are the fields of `placement`, given singly.
        """
        from gleanery.patents.fetch_job import fetch

        placement = placement or Placement(cluster, scheduler, processes)
        wanted = FetchQueue(self._patent_store(), where, depth, again=again)
        dispatcher = self._dispatcher(placement)
        return fetch(self._store, wanted, delay, placement, dispatcher, self._progress, stop)

    def patent_stats(
        self,
        where: PatentFilter | None = None,
        *,
        top: int | None = 25,
        by_name: bool = False,
        individuals: bool = False,
    ) -> Statistics:
        """Count the chosen families and build their networks. `top` cuts the rankings.

        `by_name` counts each name of a company group by itself, and `individuals` counts people
        among the assignees.
        """
        from gleanery.patents.analysis.statistics import statistics

        return statistics(
            self._patent_store(), where, top, by_name=by_name, individuals=individuals
        )

    def patent_charts(self, statistics: Statistics) -> dict[str, dict[str, Any]]:
        """Return Plotly figures (`data` and `layout`), under the names of tables and networks."""
        from gleanery.charts.plotly import as_plotly
        from gleanery.patents.analysis.charts import figures

        return {name: as_plotly(figure) for name, figure in figures(statistics).items()}

    def write_patent_stats(
        self, statistics: Statistics, path: str | os.PathLike[str], *, language: Language = "en"
    ) -> list[Path]:
        """Write the report to an .html file, or the report, tables and networks to a folder."""
        from gleanery.patents.analysis.report import write

        return write(statistics, Path(path), language)

    def _patent_store(self) -> Store:
        from gleanery.patents.regrouping import catch_up

        catch_up(self._store)
        return self._store
