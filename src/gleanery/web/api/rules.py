"""Showing, editing and reverting a collection's rules."""

from gleanery.rules.rule import RuleVersion
from gleanery.web.api.routing import Body, Count, LongText, Router, Text
from gleanery.web.app_state import Context

router = Router(tags=["Rules"])


class RuleEdit(Body):
    toml: LongText
    source: Text | None = None


class RuleReturn(Body):
    version: Count | None = None
    source: Text | None = None


@router.get("/collections/{name}/rules")
def list_rules(context: Context, name: str) -> list[RuleVersion]:
    return context.workspace.rules(name)


@router.put("/collections/{name}/rules")
def set_rule(context: Context, name: str, edit: RuleEdit) -> RuleVersion:
    return context.workspace.set_rule(name, edit.toml, source=edit.source)


@router.post("/collections/{name}/rules/revert")
def revert_rule(context: Context, name: str, back: RuleReturn) -> RuleVersion:
    return context.workspace.revert_rule(name, back.version, source=back.source)
