"""Downloading the files that records' pages link to, and keeping their text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import unquote

from msgspec import Struct

from gleanery.crawl.job import Job, TaskReport
from gleanery.crawl.orders import FetchResult, Work
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.messages import Message, Text
from gleanery.pages.request import Request
from gleanery.pages.urls import strip_tracking
from gleanery.store import attachments, tasks
from gleanery.store.tasks import Task

FILE = "attachment"
_SUFFIX = re.compile(r"\.([a-z][a-z\d]{1,4}|7z)(?=$|[\s\"';?&#(（])", re.IGNORECASE)
_SCRIPTS = ("php", "jsp", "asp", "aspx", "ashx", "do", "html", "htm", "cgi")
_NEVER_MARKUP = (".pdf", ".zip", ".rar", ".7z")
"""Sites do write Word and Excel files as HTML."""
_NAMED = 20
"""Files whose problems a run's summary names. All of them are in the child table."""


class Download(Struct):
    data: bytes
    suffix: str
    text: str
    problems: list[Text]


class ReadFile(Work, frozen=True):
    name: str

    def read(self, response: Response) -> Download:
        from gleanery.readers.attachments import read_attachment

        disposition = response.headers.get("content-disposition", "")
        names = f"{disposition} {unquote(response.url.split('/', 3)[-1])} {self.name}".lower()
        suffix = next((f".{one}" for one in _SUFFIX.findall(names) if one not in _SCRIPTS), "")
        is_page = "html" in response.headers.get("content-type", "") and not disposition
        is_markup = response.body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
        if is_markup and (is_page or suffix in _NEVER_MARKUP):
            raise FetchError(Failure("not a file", Message("lists.page_for_file")))
        text, problems = read_attachment(response.body, suffix)
        said = [str(one) if one.file else one.message for one in problems]
        return Download(response.body, suffix, text, said)


class Attachments:
    """A file that fails is named, and fails neither its record nor the run."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._named = 0

    def ask_for(self, record: int, page: str) -> None:
        """Add a task for each of a record's files that is not held, or that can be revalidated."""
        job = self._job
        if job.options.attachments:
            job.frontier.add(self._tasks(attachments.links_of(job.store, record)), page)

    def _tasks(self, links: Iterable[attachments.Link]) -> Iterable[Task]:
        job = self._job
        for link in links:
            request = Request(link.url)
            key = FILE.encode() + request.key
            if not link.digest or tasks.validators(job.store, job.source.id, key):
                yield Task(request, FILE, note=f"{link.url} {link.name}".encode(), key=key)

    def work(self, task: Task) -> ReadFile:
        return ReadFile(_link_of(task)[1])

    def is_held(self, task: Task) -> bool:
        return attachments.is_held(self._job.store, self._job.source.collection, _link_of(task)[0])

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        job = self._job
        if got := result.data:
            file = attachments.keep(
                job.store, job.source.collection, got.data, got.suffix, got.text
            )
            self._note(task, file, got.problems)
            job.save_validators(task, result)
        job.frontier.finish(task)
        return TaskReport(is_page=False)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if not self.is_held(task):
            self._note(task, "", [failure.message])
        return TaskReport(skip_reason="attachment not downloaded")

    def _note(self, task: Task, digest: str, problems: list[Text]) -> None:
        job, (url, name) = self._job, _link_of(task)
        attachments.settle(job.store, job.source.collection, url, digest, " ".join(problems))
        if digest and problems:
            job.run.skip("attachment not read in full")
        for cause in problems[: max(0, _NAMED - self._named)]:
            self._named += 1
            job.run.note(
                Message("lists.file_problem", name=name, url=strip_tracking(url), cause=cause)
            )


def _link_of(task: Task) -> tuple[str, str]:
    """Return the URL as the page has it, before any redirect, and the link's text."""
    url, _, name = task.note.decode().partition(" ")
    return url, name
