"""Correcting a rule step by step, as the point-and-click screen does."""

from typing import Annotated

from msgspec import Struct
from pydantic import Field

from gleanery.errors import NotFoundError, UsageError
from gleanery.web.api.routing import Body, Count, LongText, Router, Text
from gleanery.web.api.rules import Saved, saved
from gleanery.web.app_state import Context
from gleanery.web.drafts import Draft, NewDraft, SourceDraft

router = Router(tags=["Rules"])


class Step(Body):
    """One change to a draft."""

    columns: Annotated[dict[Text, Text], Field(description="New names; '' hides a column.")] = {}
    name: Annotated[Text, Field(description="The column that `value` or `element` is of.")] = ""
    value: LongText = ""
    element: Annotated[Count | None, Field(description="A clicked element's `data-n`.")] = None
    is_selected: Annotated[bool, Field(description="`value` was selected in it.")] = False
    record: Annotated[Count | None, Field(description="An element of the list to pick.")] = None
    choice: Annotated[int | None, Field(ge=1, le=100)] = None
    lift: Text = ""
    undo: bool = False
    toml: LongText = ""
    relearn: bool = False
    page: Annotated[Count | None, Field(description="Which kept page to show.")] = None
    fetch: Annotated[bool, Field(description="Show the site's page as it is now.")] = False


class Stepped(Struct):
    column: str
    """The column that an example or a click came to."""
    records: int


class Saving(Body):
    force: bool = False


@router.patch("/drafts/{key}")
def change_draft(context: Context, key: str, step: Step) -> Stepped:
    draft = context.drafts.get(key)
    with draft.lock:
        return Stepped(_take(draft, step), len(draft.rows()))


@router.post("/drafts/{key}/save")
def save_draft(context: Context, key: str, saving: Saving) -> Saved:
    """Make a watched source's draft its rule."""
    if not isinstance(draft := context.drafts.get(key), SourceDraft):
        raise NotFoundError("edits.no_draft")
    with draft.lock:
        return saved(context, draft.name, draft.source, draft.proposal, force=saving.force)


def _take(draft: Draft, step: Step) -> str:
    if step.element is not None:
        return draft.click(step.element, step.name, step.value, is_selected=step.is_selected)
    if step.name or step.value:
        return draft.example(step.name, step.value)
    if step.columns:
        draft.label(step.columns)
    elif step.record is not None:
        draft.pick(step.record)
    elif step.lift:
        draft.lift(step.lift)
    elif step.undo:
        draft.undo()
    elif step.choice and isinstance(draft, NewDraft):
        draft.choose(step.choice)
    elif not isinstance(draft, SourceDraft):
        raise UsageError("edits.one_change")
    elif step.relearn:
        draft.take(draft.editor.relearned())
        draft.show(0)
    elif step.fetch:
        draft.fetch()
    elif step.page is not None:
        draft.show(step.page)
    else:
        draft.take(draft.editor.written(draft.proposal, step.toml))
    return step.lift
