"""The cluster's page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from gleanery.web.api import runs
from gleanery.web.app_state import Context
from gleanery.web.templating import page

router = APIRouter()


@router.get("/nodes")
def nodes(request: Request, context: Context) -> Response:
    return page(
        request,
        "nodes",
        nodes=runs.list_nodes(context),
        address=context.workspace.cluster_address(),
    )
