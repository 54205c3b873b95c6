"""The public Python interface: everything that a user can do, as methods of one class.

Each subject is a mixin on `WorkspaceBase` alone. Its methods document a call and delegate it to
the package that does the work, which they import on first use, so that commands start quickly.
"""

from gleanery.workspace.columns import Columns
from gleanery.workspace.crawl import Crawling
from gleanery.workspace.duplicates import Duplicates
from gleanery.workspace.facts import Facts
from gleanery.workspace.files import Files
from gleanery.workspace.news import Following
from gleanery.workspace.nodes import Nodes
from gleanery.workspace.patents import Patents
from gleanery.workspace.rules import Rules
from gleanery.workspace.search import Searching
from gleanery.workspace.tables import Tables
from gleanery.workspace.vocabulary import Vocabularies


class Workspace(
    Crawling,
    Following,
    Rules,
    Files,
    Columns,
    Facts,
    Tables,
    Duplicates,
    Vocabularies,
    Searching,
    Patents,
    Nodes,
):
    """A folder of collections. Calls are synchronous, and threads and processes may share it.

    `progress` is told how long jobs are getting on. With `create=False`, a missing
    workspace is an error.
    """
