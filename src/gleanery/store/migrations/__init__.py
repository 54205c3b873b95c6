"""Bringing a workspace of an earlier format up to date, whole or not at all.

To change anything that is stored:

1. Change `store/schema/` or the struct. That is what a new workspace gets.
2. Add a module here with a function `migrate(db, folder)` that makes the same change to an old
   workspace, and name it at the end of the unreleased format's list in STEPS.
3. Run tests/store/test_formats*.py.

All steps run in one transaction, with foreign keys off. A step cannot commit, so it calls
`db.execute` and never `executescript`. It reads old data as plain SQL, JSON and msgpack rather than
through today's structs, which will change again. A file that it writes in `folder` is not rolled
back, so it must be safe to write twice and harmless to the earlier release.
"""

from __future__ import annotations

import logging
import sqlite3
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path

from gleanery.store import views

log = logging.getLogger(__name__)

STEPS = {
    2: [
        "plain_names",
        "patent_sources",
        "rule_files",
        "page_text",
        "named_fields",
        "list_verdicts",
        "url_secrets",
        "coded_failures",
        "news",
        "source_sizes",
        "child_tables",
        "dismissals",
        "standard_facts",
        "news_marks",
        "rule_edits",
        "page_marks",
    ],
}
"""For each format, the modules that lead to it from the one before, in order."""

FORMAT = max(STEPS)
BACKUP = "gleanery.db.before-upgrade"


def stored_format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, folder: Path) -> None:
    """Back the database up and migrate it, if it is old. Nothing else may be using it."""
    if stored_format(db) < FORMAT:
        _back_up(db, folder / BACKUP)
        try:
            _in_one_transaction(db, folder)
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                (folder / BACKUP).unlink()  # All was rolled back, and the user needs the space.
            raise


def clean_up(db: sqlite3.Connection, folder: Path) -> None:
    """Remove the backup, and what the steps deleted (secrets too) from the file's free pages."""
    if (backup := folder / BACKUP).exists():
        # Emptied first, to make room. If the process is killed now, the next one sees the file.
        backup.write_bytes(b"")
        with suppress(sqlite3.OperationalError):
            db.execute("VACUUM")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        backup.unlink()


def _back_up(db: sqlite3.Connection, backup: Path) -> None:
    part = backup.with_name(f"{backup.name}.part")
    try:
        part.unlink(missing_ok=True)
        part.touch(mode=0o600)
        with closing(sqlite3.connect(part)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
        part.replace(backup)
    finally:
        part.unlink(missing_ok=True)


def _in_one_transaction(db: sqlite3.Connection, folder: Path) -> None:
    # With foreign keys on, rebuilding a table would delete the rows that refer to it.
    db.execute("PRAGMA foreign_keys = OFF")
    try:
        db.execute("BEGIN IMMEDIATE")
        dangling = _dangling(db)
        with views.set_aside(db):
            _run_steps(db, folder)
        if _dangling(db) > dangling:
            raise sqlite3.IntegrityError("a step left rows that refer to missing ones")
        db.execute(f"PRAGMA user_version = {FORMAT}")
        db.commit()
    finally:
        db.rollback()
        db.execute("PRAGMA foreign_keys = ON")


def _run_steps(db: sqlite3.Connection, folder: Path) -> None:
    def refuse_to_commit(action: int, *_: object) -> int:
        return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK

    db.set_authorizer(refuse_to_commit)
    try:
        for version in range(stored_format(db) + 1, FORMAT + 1):
            for name in STEPS[version]:
                log.debug("Migrating %s to format %d: %s", folder, version, name)
                import_module(f"{__name__}.{name}").migrate(db, folder)
    finally:
        db.set_authorizer(None)


def _dangling(db: sqlite3.Connection) -> int:
    """Count the rows that refer to a missing one, as hand edits may already have left some."""
    return len(db.execute("PRAGMA foreign_key_check").fetchall())
