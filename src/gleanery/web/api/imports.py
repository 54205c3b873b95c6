"""Importing uploaded files."""

from typing import Annotated

from fastapi import Depends, Form, UploadFile

from gleanery.errors import GleaneryError
from gleanery.importer.reports import ImportReport
from gleanery.notify import send_alerts
from gleanery.readers.remarks import Remark
from gleanery.web.api.routing import MAX_UPLOAD, Router, Text, saved
from gleanery.web.app_state import AppState, Context

router = Router(tags=["Sources and runs"])


@router.post("/imports", max_body_size=MAX_UPLOAD)
def import_files(
    context: Context,
    files: list[UploadFile],
    name: Annotated[Text, Form()] = "",
    key: Annotated[list[Text], Form()] = [],
    base_url: Annotated[Text, Form()] = "",
    encoding: Annotated[Text, Form()] = "",
    header_row: Annotated[int | None, Form(ge=1, le=10**6)] = None,
    no_header: Annotated[bool, Form()] = False,
    sheet: Annotated[list[Text], Form()] = [],
    dry_run: Annotated[bool, Form()] = False,
) -> ImportReport:
    """Import tables, JSON, saved pages, documents, patent files or ZIPs: 512 MB at a time.

    A file is known by its name, with any folders in it, so an edited one adds only its changes.
    """
    with saved(context.workspace.path, files) as (folder, paths):
        report = context.workspace.import_files(
            [folder / path.relative_to(folder).parts[0] for path in paths],
            name.strip() or _holder(context, [str(path.relative_to(folder)) for path in paths]),
            key=list(filter(None, key)),
            base_url=base_url,
            processes=1,
            encoding=encoding,
            header_row=header_row,
            no_header=no_header,
            sheet=list(filter(None, sheet)),
            dry_run=dry_run,
            relative_to=folder,
        )
    if not dry_run:
        try:
            send_alerts(context.workspace)
        except GleaneryError as error:  # The files are stored, and the next run sends again.
            report.tell(Remark(error.message))
    return report


def _holder(context: AppState, files: list[str]) -> str | None:
    """Return the one collection that earlier versions of all these files went to."""
    holders = [
        status.name
        for status in context.workspace.status()
        # A sheet's source is named "FILE [SHEET]".
        if {name for one in status.sources for name in (one.address, one.address.rsplit(" [")[0])}
        >= set(files)
    ]
    return holders[0] if len(holders) == 1 else None


Imported = Annotated[ImportReport, Depends(import_files)]
