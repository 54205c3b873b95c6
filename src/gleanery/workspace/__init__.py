"""The front door: everything that a user can do, as methods of one class."""

from gleanery.workspace.crawl import Crawling
from gleanery.workspace.duplicates import Duplicates
from gleanery.workspace.files import Files
from gleanery.workspace.nodes import Nodes
from gleanery.workspace.patents import Patents
from gleanery.workspace.rules import Rules
from gleanery.workspace.search import Searching
from gleanery.workspace.tables import Tables


class Workspace(Crawling, Rules, Files, Tables, Duplicates, Searching, Patents, Nodes):
    """A folder of collections. Calls are synchronous, and threads and processes may share it.

    `progress` is told how long jobs are getting on. With `create=False`, a missing
    workspace is an error.
    """
