"""Groups of duplicates and look-alikes: listing, splitting, joining and dismissing them."""

from typing import Annotated

from pydantic import Field

from gleanery.groups.results import Group, Groups, Proposals
from gleanery.web.api.routing import Body, Count, Limit, Router, Text
from gleanery.web.app_state import Context

router = Router(tags=["Duplicates"])


class Records(Body):
    records: Annotated[list[Count], Field(min_length=1, max_length=1000)]


class Join(Records):
    apart: Annotated[list[Count], Field(max_length=1000)] = []


class CountedColumns(Body):
    columns: list[Text]


@router.get("/collections/{name}/duplicates")
def list_duplicates(context: Context, name: str, offset: Count = 0, limit: Limit = 20) -> Groups:
    return context.workspace.duplicates(name, limit=limit, offset=offset)


@router.patch("/collections/{name}/duplicates")
def group_by(context: Context, name: str, counted: CountedColumns) -> None:
    """Name the only columns that count when records are compared. With none, all do."""
    context.workspace.group_by(name, counted.columns)


@router.get("/collections/{name}/look-alikes")
def list_look_alikes(
    context: Context, name: str, offset: Count = 0, limit: Limit = 20
) -> Proposals:
    return context.workspace.look_alikes(name, limit=limit, offset=offset)


@router.get("/records/{record}/group")
def get_group(context: Context, record: Count) -> Group:
    return context.workspace.group_of(record)


@router.post("/duplicates/split")
def split_duplicates(context: Context, chosen: Records) -> None:
    context.workspace.split_duplicates(chosen.records)


@router.post("/duplicates/join")
def join_duplicates(context: Context, chosen: Join) -> Group:
    """Join `records`. Those in `apart` are never proposed with them again."""
    return context.workspace.join_duplicates(chosen.records, apart=chosen.apart)


@router.post("/duplicates/dismiss")
def dismiss_look_alikes(context: Context, chosen: Records) -> None:
    """Never propose any two of these records as look-alikes again."""
    context.workspace.dismiss_look_alikes(chosen.records)


@router.post("/duplicates/regroup")
def regroup(context: Context, chosen: Records) -> None:
    """Forget what the user has decided about these records."""
    context.workspace.regroup(chosen.records)


@router.post("/duplicates/rejoin")
def undo_split(context: Context, chosen: Records) -> Group:
    """Take back the split of the first of these records from the others."""
    first = chosen.records[0]
    context.workspace.regroup([first])
    group = context.workspace.group_of(first)
    # Only a group that the user had made does not form again by itself.
    is_back = {record.id for record in group.records}.issuperset(chosen.records)
    return group if is_back else context.workspace.join_duplicates(chosen.records)
