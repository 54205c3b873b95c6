"""Searches, likes, interests and feeds."""

from fastapi.responses import Response

from gleanery.search.results import Feed, Profile, Results
from gleanery.text.encoder import Model
from gleanery.web.api.news import Marks
from gleanery.web.api.routing import Body, Count, Limit, LongText, Router, Text
from gleanery.web.app_state import Context

router = Router(tags=["Search"])


class LongSearch(Body):
    q: LongText
    collection: Text = ""
    user: Text | None = None
    sort: Text = ""
    exact: bool = False
    facets: bool = False
    offset: Count = 0
    limit: Limit = 10


class FeedbackRequest(Body):
    record: Count
    liked: bool | None


class Opening(Body):
    record: Count


class ProfileEdit(Body):
    add: list[Text] = []
    remove: list[Text] = []
    on: bool | None = None


class SearchToSave(Body):
    query: Text
    collection: Text | None = None


class NewName(Body):
    name: Text


@router.get("/search")
def search(
    context: Context,
    q: LongText,
    collection: Text = "",
    user: Text | None = None,
    sort: Text = "",
    exact: bool = False,
    facets: bool = False,
    offset: Count = 0,
    limit: Limit = 10,
) -> Results:
    """With a `user`, their interests reorder the hits and the search is recorded."""
    return context.workspace.search(
        q,
        collection or None,
        limit,
        user,
        offset=offset,
        exact=exact,
        sort=sort or None,
        facets=facets,
        wait=context.waits,
    )


@router.post("/search")
def search_long(context: Context, asked: LongSearch) -> Results:
    """The same, for a query that is too long for a URL."""
    return search(context, **asked.model_dump())


@router.get("/records/{record}/similar")
def similar(
    context: Context,
    record: Text,
    collection: Text = "",
    user: Text | None = None,
    limit: Limit = 10,
) -> Results:
    """The records most like one, given by its id or by a patent's number."""
    return context.workspace.similar(record, collection or None, limit, user, wait=context.waits)


@router.get("/semantic")
def get_semantic(context: Context) -> Model | None:
    """The sentence model in use, or null."""
    return context.workspace.semantic_model()


@router.put("/semantic")
def semantic_on(context: Context) -> Model:
    """Download the default model, unless one is in use. No request can name another."""
    return context.workspace.semantic_on()


@router.delete("/semantic")
def semantic_off(context: Context) -> None:
    context.workspace.semantic_off()


@router.post("/users/{user}/feedback")
def give_feedback(context: Context, user: str, verdict: FeedbackRequest) -> None:
    context.workspace.feedback(verdict.record, user, verdict.liked)


@router.post("/users/{user}/opened")
def note_opened(context: Context, user: str, opening: Opening) -> None:
    context.workspace.note_opened(opening.record, user)


@router.get("/users/{user}")
def get_profile(context: Context, user: str) -> Profile:
    return context.workspace.profile(user)


@router.patch("/users/{user}")
def edit_profile(context: Context, user: str, edit: ProfileEdit) -> Profile:
    return context.workspace.edit_profile(user, add=edit.add, remove=edit.remove, on=edit.on)


@router.delete("/users/{user}")
def erase_profile(context: Context, user: str) -> None:
    context.workspace.erase_profile(user)


@router.post("/users/{user}/searches")
def save_search(context: Context, user: str, watch: SearchToSave) -> None:
    context.workspace.save_search(watch.query, user, watch.collection or None)


@router.delete("/users/{user}/searches")
def remove_search(context: Context, user: str, query: Text) -> None:
    context.workspace.remove_search(query, user)


@router.delete("/users/{user}/recent")
def forget_search(context: Context, user: str, query: Text) -> None:
    context.workspace.forget_search(query, user)


@router.post("/users/{user}/rename")
def rename_user(context: Context, user: str, new: NewName) -> None:
    context.workspace.rename_user(user, new.name)


@router.get("/users/{user}/feed")
def get_feed(context: Context, user: str, limit: Limit = 100, offset: Count = 0) -> Feed:
    return context.workspace.feed(user, limit=limit, offset=offset, wait=context.waits)


@router.get("/users/{user}/feed.atom")
def get_feed_as_atom(context: Context, user: str) -> Response:
    atom = context.workspace.feed_as_atom(get_feed(context, user))
    return Response(atom, media_type="application/atom+xml")


@router.post("/users/{user}/feed/read")
def mark_feed_read(context: Context, user: str, reading: Marks) -> None:
    """Count as read all that a feed covered, given its `marks`."""
    context.workspace.mark_feed_read(user, reading.by_collection())
