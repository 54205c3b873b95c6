"""Searches and the feed."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from gleanery.errors import GleaneryError
from gleanery.web.api import news, search
from gleanery.web.api.routing import Count, LongText, Text
from gleanery.web.app_state import Context
from gleanery.web.templating import page, user_of

router = APIRouter()


@router.get("/search")
def search_results(
    request: Request,
    context: Context,
    q: LongText = "",
    collection: Text = "",
    sort: Text = "",
    exact: bool = False,
    offset: Count = 0,
) -> Response:
    results, mistake = None, ""
    try:
        if q.strip():
            user = user_of(request)
            results = search.search(context, q, collection, user, sort, exact, True, offset, 20)
    except GleaneryError as error:
        mistake = error.message
    values = {"q": q, "chosen": collection, "sort": sort, "exact": exact, "offset": offset}
    collections, model = context.workspace.collections(), search.get_semantic(context)
    return page(
        request,
        "search",
        results=results,
        mistake=mistake,
        collections=collections,
        model=model,
        **values,
    )


@router.get("/feed")
def feed(request: Request, context: Context, offset: Count = 0) -> Response:
    user = user_of(request)
    profile = search.get_profile(context, user) if user else None
    found = user and search.get_feed(context, user, 50, offset)
    is_guest = (user or "").startswith("guest-")
    values = {"offset": offset, "alerts": news.list_search_alerts(context, user or "")}
    return page(request, "feed", profile=profile, feed=found, is_guest=is_guest, **values)
