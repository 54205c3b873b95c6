"""Showing, correcting and reverting a collection's rules."""

from typing import Annotated

from msgspec.structs import asdict, replace
from pydantic import Field

from gleanery.background.process import BackgroundJob
from gleanery.messages import Message
from gleanery.rules.proposal import Proposal
from gleanery.rules.rule import RuleVersion
from gleanery.web.api.routing import Body, Count, LongText, Router, Text
from gleanery.web.app_state import AppState, Context

router = Router(tags=["Rules"])

_PATIENCE = 5
"""Seconds that an answer waits for the site to be read again, so that its numbers are final."""


class RuleEdit(Body):
    """One change: the rule's text, examples, a field to lift, or learning it again."""

    toml: LongText = ""
    examples: dict[Text, LongText | list[LongText]] = {}
    url: Annotated[Text, Field(description="The page that shows the examples.")] = ""
    lift: Text = ""
    relearn: bool = False
    source: Text | None = None
    force: Annotated[bool, Field(description="Save it even if it empties a column.")] = False


class RuleReturn(Body):
    version: Count | None = None
    source: Text | None = None


class Saved(RuleVersion, frozen=True):
    outcome: str = ""
    """What happened, in numbers."""


@router.get("/collections/{name}/rules")
def list_rules(context: Context, name: str) -> list[RuleVersion]:
    return context.workspace.rules(name)


@router.get("/collections/{name}/rules/versions")
def list_versions(context: Context, name: str, source: Text | None = None) -> list[RuleVersion]:
    return context.workspace.rule_versions(name, source=source)


@router.post("/collections/{name}/rules/proposal")
def propose_rule(context: Context, name: str, edit: RuleEdit) -> Proposal:
    """Try an edit on recent pages. Nothing is saved."""
    return context.workspace.propose_rule(
        name, edit.toml, **edit.model_dump(exclude={"toml", "force"})
    )


@router.put("/collections/{name}/rules")
def set_rule(context: Context, name: str, edit: RuleEdit) -> Saved:
    """Save an edit. The source is read again in the background."""
    return saved(context, name, edit.source, propose_rule(context, name, edit), force=edit.force)


@router.post("/collections/{name}/rules/revert")
def revert_rule(context: Context, name: str, back: RuleReturn) -> Saved:
    context.supervisor.end_reread(name)
    made = context.workspace.revert_rule(name, back.version, source=back.source, reread=False)
    return _reread(context, name, made)


def saved(
    context: AppState, name: str, source: str | None, proposal: Proposal, *, force: bool
) -> Saved:
    if force or not proposal.warnings:
        context.supervisor.end_reread(name)
    made = context.workspace.set_rule(name, proposal, source=source, force=force, reread=False)
    if made.version == proposal.version:
        return replace(_reread(context, name, made), outcome=Message("edits.unchanged"))
    return _reread(context, name, made)


def _reread(context: AppState, name: str, made: RuleVersion) -> Saved:
    if made.is_waiting:
        context.supervisor.start(BackgroundJob("reread", [name]))
        context.supervisor.wait_for(name, _PATIENCE)
        made = context.workspace.rule_versions(name, source=made.sources[0])[made.version - 1]
    code = "edits.saved_so_far" if made.is_waiting else "edits.saved"
    outcome = Message(code, version=made.version, note=made.note, corrected=made.corrected)
    return Saved(**asdict(made), outcome=outcome)
