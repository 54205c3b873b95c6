"""A loopback web site that tests fill with pages."""

import ssl
import time
from dataclasses import dataclass, field
from datetime import datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from socketserver import TCPServer
from threading import Thread


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Visit:
    method: str
    path: str
    headers: Message
    body: str
    at: float
    client: str = ""


def redirect(location, status=302, **headers):
    return Reply(status=status, headers={"Location": location, **headers})


class Site:
    """Serves `pages`: by path, with or without its query, or "*" for all the rest.

    A page is text, bytes, a Reply, or a function from a Visit to one of those. A function that
    returns None drops the connection.
    """

    def __init__(self, host="127.0.0.1"):
        self.pages = {}
        self.visits = []
        self._scheme = "http"
        self._server = _Server((host, 0), _Handler)
        self._server.site = self

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def use_https(self, folder, monkeypatch):
        """Serve with a certificate that this process trusts, and those that it starts from now."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate(folder / "site.pem"))
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        monkeypatch.setenv("SSL_CERT_FILE", str(folder / "site.pem"))
        self._scheme = "https"

    def url(self, path="/"):
        return f"{self._scheme}://{self._server.server_address[0]}:{self._server.server_port}{path}"

    @property
    def paths(self):
        """What was asked for, in order, less robots.txt."""
        return [visit.path for visit in self.visits if visit.path != "/robots.txt"]

    def answer(self, visit):
        self.visits.append(visit)
        names = [visit.path, visit.path.partition("?")[0]]
        if visit.path != "/robots.txt":
            names.append("*")
        page = next((self.pages[name] for name in names if name in self.pages), Reply(status=404))
        page = page(visit) if callable(page) else page
        return Reply(page) if isinstance(page, str | bytes) else page


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def server_bind(self):
        """Unlike HTTPServer, look up no name for the address."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request, client_address):
        """Killed crawlers hang up in mid-answer."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode("latin-1")
        visit = Visit(self.command, self.path, self.headers, sent, time.monotonic())
        visit.client = self.client_address[0]
        reply = self.server.site.answer(visit)
        if reply is None:
            self.close_connection = True
            return
        is_text = isinstance(reply.body, str)
        body = reply.body.encode() if is_text else reply.body
        headers = {
            "Content-Type": "text/html; charset=utf-8" if is_text else "text/html",
            "Content-Length": len(body),
            **reply.headers,
        }
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection |= int(headers["Content-Length"]) != len(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


def certificate(path):
    """Write a key and a certificate for 127.0.0.1 that is its own authority."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives import serialization as pem
    from cryptography.hazmat.primitives.asymmetric import rsa

    key, name = rsa.generate_private_key(65537, 2048), x509.Name.from_rfc4514_string("CN=own")
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1)
    )
    signed = draft.add_extension(hosts, critical=False).sign(key, hashes.SHA256())
    secret = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    path.write_bytes(signed.public_bytes(pem.Encoding.PEM) + secret)
    return path
