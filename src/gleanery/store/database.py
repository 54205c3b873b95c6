"""A workspace's folder: its database connections, transactions and locks."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gleanery.errors import BusyError, FormatError, GleaneryError, NotFoundError, StorageError
from gleanery.store import migrations, read_only
from gleanery.store.migrations import FORMAT

DATABASE = "gleanery.db"

_APPLICATION_ID = int.from_bytes(b"GLNR")
_SCHEMA = Path(__file__).with_name("schema")
# Transactions are short, so a writer that waits this long is facing a stuck program.
_WAIT_SECONDS = 60
_FOR_EVER = -1
_OLDEST_SQLITE = (3, 35)  # For RETURNING.


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise GleaneryError("store.old_sqlite", found=sqlite3.sqlite_version, needed=needed)


def verify(path: Path) -> int:
    """Read a whole database without changing it. Return its format, or raise FormatError."""
    # With no log beside it that could be written, SQLite reads it only as an unchanging file.
    mode = "immutable=1" if read_only.is_read_only(path) else "mode=ro"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as db:
            found = _known_format(db, path)
            (result,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        result = str(error)
    if result != "ok":
        raise FormatError("store.damaged", path=path, cause=" ".join(result.split()))
    return found


def _known_format(db: sqlite3.Connection, path: Path) -> int:
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise FormatError("store.foreign", path=path)
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise FormatError("store.newer", folder=path.parent, found=found, known=FORMAT)
    return found


class Store:
    """One workspace on disk. Threads may share it: each gets a connection of its own."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.folder = self.origin = folder.absolute()
        """They differ if `origin` is read-only: then `folder` is a temporary copy of it."""
        self.path = self.folder / DATABASE
        self._local = threading.local()
        self._connections: dict[threading.Thread, sqlite3.Connection] = {}
        self._connecting = threading.Lock()
        check_sqlite()
        if not create and not self.path.is_file():
            raise NotFoundError("store.no_workspace", folder=folder)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if read_only.is_read_only(self.path):
                self._move_to_copy()
            with self.deriving():
                self._open()
        except (OSError, sqlite3.Error) as error:
            self.close()
            raise self.explain(error) or error from error
        except GleaneryError:
            self.close()
            raise

    @property
    def is_read_only(self) -> bool:
        return self.folder != self.origin

    @property
    def db(self) -> sqlite3.Connection:
        """This thread's connection. Outside `transaction`, each statement commits by itself."""
        try:
            connection: sqlite3.Connection = self._local.db
        except AttributeError:
            connection = self._local.db = self._connect()
        return connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Commit the block's writes together or not at all. An inner block joins the outer."""
        db = self.db
        if db.in_transaction:
            yield db
            return
        try:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.commit()
        except sqlite3.Error as error:
            raise self.explain(error) or error from error
        finally:
            if db.in_transaction:
                db.rollback()

    @contextmanager
    def deriving(self) -> Iterator[None]:
        """Mark writes that only follow from the records, which a read-only workspace allows."""
        is_guarded = self.is_read_only and self._pragma("query_only")
        if is_guarded:
            self.db.execute("PRAGMA query_only = OFF")
        try:
            yield
        finally:
            if is_guarded:
                self.db.execute("PRAGMA query_only = ON")

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside a transaction, undo the block's writes alone if it raises."""
        db = self.db
        db.execute("SAVEPOINT block")
        try:
            yield
        except Exception:
            if db.in_transaction:  # a full disk rolls everything back by itself
                db.execute("ROLLBACK TO block")
            raise
        finally:
            if db.in_transaction:
                db.execute("RELEASE block")

    @contextmanager
    def lock(self, name: str, *, wait: float = 0) -> Iterator[bool]:
        """Try for a lock that dies with its process, and yield whether it is held."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / "locks" / f"{name}.lock", timeout=wait)
        try:
            lock.acquire()
        except Timeout:
            held = False
        else:
            held = True
        try:
            yield held
        finally:
            if held:
                lock.release()

    def close(self) -> None:
        with self._connecting:
            for connection in self._connections.values():
                connection.close()
            self._connections.clear()
            self._local = threading.local()

    def explain(self, error: Exception) -> GleaneryError | None:
        """Return the user's view of a storage error, or None when it is a fault of ours."""
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            return FormatError("store.damaged", path=self.path, cause=error)
        if name.startswith("SQLITE_BUSY"):
            return BusyError("store.locked", path=self.path, seconds=_WAIT_SECONDS)
        if name.startswith("SQLITE_READONLY") and self.is_read_only:
            return StorageError("store.read_only", folder=self.origin)
        unwritable = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
        if isinstance(error, OSError) or name.startswith(unwritable):
            return StorageError("store.unwritable", folder=self.folder, cause=error)
        return None

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(
            self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        with self._connecting:
            for thread in [thread for thread in self._connections if not thread.is_alive()]:
                self._connections.pop(thread).close()
            self._connections[threading.current_thread()] = db
        # In WAL mode, NORMAL survives a killed process whole; a power cut can only lose the
        # last commits, whose tasks are then done again.
        db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 8000;"
            "PRAGMA journal_size_limit = 67108864;"
            f"PRAGMA query_only = {self.is_read_only};"
        )
        return db

    def _move_to_copy(self) -> None:
        import shutil
        import tempfile
        import weakref

        self.folder = Path(tempfile.mkdtemp(prefix="gleanery-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        read_only.copy(self.path, self.folder)
        self.path = self.folder / DATABASE

    def _open(self) -> None:
        if self._is_blank():
            with self.lock("create", wait=_WAIT_SECONDS):
                if self._is_blank():
                    self._create()
        if _known_format(self.db, self.path) < FORMAT or (self.folder / migrations.BACKUP).exists():
            self._upgrade()

    def _upgrade(self) -> None:
        try:
            with self.lock("upgrade", wait=_FOR_EVER), ExitStack() as locks:
                # A run of the earlier release would go on writing the earlier format.
                is_old = self._pragma("user_version") < FORMAT
                for path in self.folder.glob("locks/*.lock") if is_old else ():
                    if path.stem not in ("upgrade", "create") and not locks.enter_context(
                        self.lock(path.stem, wait=1)
                    ):
                        raise BusyError("store.upgrade_busy", folder=self.folder)
                migrations.migrate(self.db, self.folder)
                locks.close()
                migrations.clean_up(self.db, self.folder)
        except GleaneryError:
            raise
        except Exception as error:
            known = self.explain(error)
            if isinstance(known, StorageError):
                # For the backup, and for the log of a step that rewrites everything.
                needed = 2 * self.path.stat().st_size // 2**20 + 1
                known = StorageError(
                    "store.upgrade_unwritable", folder=self.folder, cause=error, megabytes=needed
                )
            failed = FormatError("store.upgrade_failed", folder=self.folder, cause=repr(error))
            raise known or failed from error

    def _create(self) -> None:
        tables = "\n".join(path.read_text("utf-8") for path in sorted(_SCHEMA.glob("*.sql")))
        self.db.executescript(
            f"PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {tables}\n"
            f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )

    def _is_blank(self) -> bool:
        return not self._pragma("schema_version") and not self._pragma("user_version")

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])
