"""The certificates of a cluster: the coordinator's own, and the join file that nodes share."""

from __future__ import annotations

import os
import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec

from gleanery.errors import FormatError, NotFoundError, UsageError, needs_extra

if TYPE_CHECKING:
    from distributed import Security

FORMAT = 1
_YEARS_VALID = 10


class Credentials(msgspec.Struct, frozen=True):
    """A HOST:PORT to listen on or to dial, and what proves each end to the other, as PEM."""

    address: str
    authority: str
    certificate: str
    key: str
    format: int = FORMAT

    def __repr__(self) -> str:
        return f"Credentials({self.address!r})"

    def security(self) -> Security:
        from distributed import Security

        own = {
            f"tls_{role}_{part}": pem
            for role in ("scheduler", "worker", "client")
            for part, pem in (("cert", self.certificate), ("key", self.key))
        }
        return Security(  # type: ignore[no-untyped-call]
            require_encryption=True,
            tls_ca_file=self.authority,
            tls_min_version=ssl.TLSVersion.TLSv1_3,
            **own,
        )

    def save(self, path: Path) -> None:
        """Write the file whole or not at all, readable by its owner alone from the start."""
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(self)))
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)

    @classmethod
    def load(cls, path: Path) -> Credentials:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise NotFoundError(
                "cluster.join_file_unreadable", path=path, why=error.strerror
            ) from None
        try:
            found = msgspec.json.decode(data.decode("utf-8-sig"), type=cls)
            checked_address(found.address)
            found.security().get_connection_args("worker")  # type: ignore[no-untyped-call]
        except (msgspec.DecodeError, ValueError, ssl.SSLError, OSError, KeyError):
            raise FormatError("cluster.join_file_damaged", path=path) from None
        if found.format > FORMAT:
            raise FormatError("cluster.join_file_newer", path=path)
        # Copying a file often makes it readable by everyone.
        if os.name == "posix" and path.stat().st_mode & 0o077:
            _make_private(path)
        return found


def checked_address(address: str) -> str:
    """Return HOST:PORT, or refuse an address that is not one."""
    bare = address.strip().removeprefix("tls://")
    try:
        parts = urlsplit(f"//{bare}")
        if parts.hostname and parts.port and parts.netloc == bare and not parts.username:
            return bare
    except ValueError:
        pass
    raise UsageError("cluster.not_host_and_port", address=address)


def issue(address: str, listen: str) -> tuple[Credentials, Credentials]:
    """Return the coordinator's credentials and the nodes', under an authority of their own.

    The authority's key is thrown away, so nobody can issue a third certificate.
    """
    with needs_extra("cluster"):
        from cryptography import x509
        from cryptography.hazmat.primitives import hashes
        from cryptography.hazmat.primitives import serialization as pem
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.x509.oid import ExtendedKeyUsageOID as Use
        from cryptography.x509.oid import NameOID

    def named(role: str) -> x509.Name:
        # A scheduler trusts two authorities, which OpenSSL tells apart by name.
        return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"gleanery {role} {serial}")])

    def certify(role: str, key: ec.EllipticCurvePrivateKey, use: x509.ExtensionType) -> str:
        # From yesterday, for nodes whose clocks are behind.
        start = datetime.now(UTC) - timedelta(days=1)
        draft = x509.CertificateBuilder(
            named("authority"),
            named(role),
            key.public_key(),
            x509.random_serial_number(),
            start,
            start + timedelta(days=365 * _YEARS_VALID),
        ).add_extension(use, critical=True)
        return draft.sign(signer, hashes.SHA256()).public_bytes(pem.Encoding.PEM).decode()

    def holder(role: str, at: str, use: x509.ObjectIdentifier) -> Credentials:
        key = ec.generate_private_key(ec.SECP256R1())
        secret = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        certificate = certify(role, key, x509.ExtendedKeyUsage([use]))
        return Credentials(at, authority, certificate, secret.decode())

    signer, serial = ec.generate_private_key(ec.SECP256R1()), os.urandom(8).hex()
    authority = certify("authority", signer, x509.BasicConstraints(ca=True, path_length=0))
    # A node's certificate is for dialling only, so its holder cannot pose as the coordinator.
    return holder("coordinator", listen, Use.SERVER_AUTH), holder("node", address, Use.CLIENT_AUTH)


def _make_private(path: Path) -> None:
    try:
        path.chmod(0o600)
    except OSError:
        raise UsageError("cluster.join_file_public", path=path) from None
