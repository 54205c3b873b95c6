import gzip
import socket
import ssl
import time
import zlib

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.cluster.credentials import issue
from gleanery.fetch.decompress import DamagedError, decoded, zstd
from gleanery.fetch.guard import Permit
from gleanery.fetch.limits import Limits
from gleanery.pages.request import Request
from tests.sites import Reply, certificate, redirect

PAGE = "".join(f"<li>北京 to 成都, load {n * n}</li>" for n in range(9000)).encode()
CODINGS = [
    ("gzip", gzip.compress),
    ("GZIP", lambda data: gzip.compress(data[:99]) + gzip.compress(data[99:])),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=2)),
    ("zstd", zstd.compress),
    ("gzip, br", lambda data: brotli.compress(gzip.compress(data), quality=2)),
]


@pytest.mark.parametrize("path", ["/item/9/", "/a/X?cHash=1", "/a%2fb//c?q=%B1%B1&x=a+b%20|&&y"])
def test_a_url_is_requested_as_written(site, fetch, path):
    fetch(site.url(path + "#top"))
    assert site.paths == [path]


def test_the_user_agent_names_gleanery_unless_the_user_gives_another(site, fetch):
    fetch(site.url())
    fetch(site.url(), {"user-agent": "Acme watch"})
    first, second = (visit.headers.get_all("User-Agent") for visit in site.visits)
    assert first[0].startswith("gleanery/")
    assert second == ["Acme watch"]


def test_a_redirect_and_its_cookies_are_handed_back(site, fetch):
    site.pages["/old"] = redirect("/new?q=\xb1\xb1", **{"Set-Cookie": "a=1", "set-cookie": "b=2"})
    response = fetch(site.url("/old"))
    assert (response.status, response.headers["location"]) == (302, "/new?q=%B1%B1")
    assert response.cookies == ["a=1", "b=2"]
    assert site.paths == ["/old"]


def test_a_form_is_posted(site, fetch):
    fetch(Request(site.url(), "POST", "page=2"))
    [visit] = site.visits
    assert (visit.method, visit.body) == ("POST", "page=2")
    assert visit.headers["Content-Type"] == "application/x-www-form-urlencoded"


@pytest.mark.parametrize(("name", "compress"), [*CODINGS, ("utf-8", bytes)])
def test_a_compressed_body_is_decoded(site, fetch, name, compress):
    site.pages["/"] = Reply(compress(PAGE), headers={"Content-Encoding": name})
    assert fetch(site.url()).body == PAGE


@pytest.mark.parametrize(("name", "compress"), CODINGS)
def test_a_compressed_body_that_breaks_off_is_never_returned(site, fetch, name, compress):
    site.pages["/"] = Reply(compress(PAGE)[:-9], headers={"Content-Encoding": name})
    failure = fetch(site.url())
    assert (failure.reason, failure.retry) == ("cut short", True)


@pytest.mark.parametrize(("name", "compress"), [*CODINGS, ("identity", bytes)])
def test_the_size_limit_counts_decompressed_bytes(site, fetch, name, compress):
    site.pages["/"] = Reply(compress(bytes(2**20)), headers={"Content-Encoding": name})
    assert len(fetch(site.url(), limits=Limits(size=2**20)).body) == 2**20
    for size in (2**20 - 1, 2**14):
        failure = fetch(site.url(), limits=Limits(size=size))
        assert (failure.reason, failure.retry) == ("too large", False)


@given(st.sampled_from(CODINGS), st.binary(min_size=1, max_size=300), st.integers(0, 400))
def test_decoding_gives_the_whole_body_or_an_error(coding, data, cut):
    name, compress = coding
    packed = compress(data.ljust(100))
    assert decoded(packed, name, 999) == data.ljust(100)
    if name != "GZIP" and cut < len(packed):
        with pytest.raises((EOFError, DamagedError)):
            decoded(packed[:cut], name, 999)


def test_a_body_shorter_than_promised_is_worth_another_try(site, fetch):
    site.pages["/"] = Reply("<li>half", headers={"Content-Length": 500})
    failure = fetch(site.url())
    assert (failure.reason, failure.retry) == ("cut short", True)


def test_a_dropped_connection_is_worth_another_try(site, fetch):
    site.pages["/"] = lambda visit: None
    failure = fetch(site.url())
    assert (failure.reason, failure.retry) == ("connection lost", True)


@pytest.mark.parametrize("limits", [Limits(seconds=0.1), Limits(silence=0.1)])
def test_a_stalled_server_times_out(site, fetch, limits):
    site.pages["/"] = lambda visit: time.sleep(1) or "late"
    failure = fetch(site.url(), limits=limits)
    assert failure.reason == "timeout"
    assert "0.1 seconds" in failure.message


def test_a_failure_names_the_host_and_no_secret(fetch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{not_listening.getsockname()[1]}"
        failure = fetch(f"http://me:s3cret@{host}/?key=s3cret", {"X-Key": "s3cret"})
    assert failure.reason == "unreachable"
    assert host in failure.message
    assert "s3cret" not in failure.message


def test_an_unknown_host_is_named(fetch):
    assert fetch("http://nowhere.example/").reason == "unknown host"


def test_a_certificate_that_no_known_authority_signed_is_refused(site, fetch):
    own, _ = issue("127.0.0.1:1", "127.0.0.1:1")
    context = own.security().get_listen_args("scheduler")["ssl_context"]
    site._server.socket = context.wrap_socket(site._server.socket, server_side=True)
    failure = fetch(site.url().replace("http", "https"))
    assert (failure.reason, failure.retry) == ("certificate", False)


def test_a_server_with_only_rsa_key_exchange_is_read(site, fetch, tmp_path, monkeypatch):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate(tmp_path / "old.pem"))
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    context.set_ciphers("AES128-GCM-SHA256")
    site._server.socket = context.wrap_socket(site._server.socket, server_side=True)
    site.pages["/"] = "loads"
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "old.pem"))

    assert fetch(site.url().replace("http", "https")).body == b"loads"


def test_https_to_a_plain_server_is_explained(site, fetch):
    assert fetch(site.url().replace("http", "https")).reason == "tls"


@pytest.mark.parametrize("url", ["file:///notes.txt", "ftp://a.example/", "/list", "http://", ""])
def test_only_web_urls_are_fetched(fetch, url):
    assert fetch(url, permit=Permit()).reason == "bad URL"


def test_the_proxy_of_the_environment_is_used_with_its_login(site, fetch, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url().replace("//", "//me:pw@"))
    site.pages["http://board.example/list"] = "loads"
    assert fetch("http://board.example/list").body == b"loads"
    assert site.visits[0].headers["Proxy-Authorization"] == "Basic bWU6cHc="


@pytest.mark.parametrize("exempt", ["127.0.0.1", "a.example, 127.0.0.0/8", "*"])
def test_no_proxy_exempts_a_host(new_site, fetch, monkeypatch, exempt):
    site, proxy = new_site(), new_site()
    monkeypatch.setenv("ALL_PROXY", proxy.url())
    monkeypatch.setenv("NO_PROXY", exempt)
    fetch(site.url())
    assert (site.paths, proxy.paths) == (["/"], [])


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_fails_is_blamed_without_its_password(site, fetch, monkeypatch, scheme):
    monkeypatch.setenv("https_proxy", site.url().replace("http://", f"{scheme}://me:s3cret@"))
    failure = fetch("https://board.example/")
    assert failure.reason == "proxy"
    assert "s3cret" not in failure.message
