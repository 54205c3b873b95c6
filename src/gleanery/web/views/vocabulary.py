"""The vocabulary's page."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from gleanery.web.api import vocabulary
from gleanery.web.api.routing import Text
from gleanery.web.app_state import Context
from gleanery.web.templating import page

router = APIRouter()

_TERMS_SHOWN = 200


@router.get("/vocabulary")
def term_list(request: Request, context: Context, containing: Text = "") -> Response:
    terms = vocabulary.list_terms(context, containing)
    own = [term for term in terms if not term.built_in]
    built_in = terms[len(own) :]
    values = {"own": own[:_TERMS_SHOWN], "built_in": built_in[:_TERMS_SHOWN], "total": len(terms)}
    return page(request, "vocabulary", containing=containing, **values)
