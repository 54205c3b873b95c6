"""Addresses other than loopback appear here only in calls that open no connection."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.fetch.client import Client
from gleanery.fetch.failures import FetchError
from gleanery.fetch.guard import Permit, endpoint, is_private
from gleanery.pages.request import Request

PRIVATE = """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
    192.0.0.99 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1"""
PUBLIC = "93.184.216.34"


@pytest.mark.parametrize("address", PRIVATE.split())
def test_addresses_off_the_public_internet_are_private(address):
    assert is_private(address)


@pytest.mark.parametrize("address", [PUBLIC, "172.32.0.1", "2606:2800:220:1::1"])
def test_public_addresses_are_not(address):
    assert not is_private(address)


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8"))
def test_an_ipv4_address_inside_an_ipv6_one_is_judged_as_itself(address):
    high, low = divmod(int(address), 2**16)
    for wrapped in (f"::ffff:{address}", f"64:ff9b::{address}", f"2002:{high:x}:{low:x}::1"):
        assert is_private(wrapped) == is_private(str(address))


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "１２７.0.0.1"])
def test_odd_spellings_are_read_as_a_browser_reads_them(host):
    assert str(endpoint(f"http://public.example@{host}/")) == "127.0.0.1:80"


def test_a_permit_holds_what_was_named_and_private(dns):
    dns |= {"wiki.example": ["10.0.0.5"], "shop.example": [PUBLIC]}
    dns["both.example"] = [PUBLIC, "10.0.0.5"]
    named = [
        "https://wiki.example",
        "http://shop.example",
        "http://both.example",
        "http://[::1]:81",
    ]
    assert Permit.for_named(named).private == {"wiki.example:443", "[::1]:81"}


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_naming_one_port_opens_no_other(new_site, fetch, host):
    named, other = new_site(), new_site()
    failure = fetch(other.url().replace("127.0.0.1", host), permit=Permit.for_named([named.url()]))
    assert (failure.reason, failure.retry) == ("private address", False)
    assert other.visits == []


def test_a_name_that_was_public_when_named_cannot_turn_inwards(site, fetch, dns):
    url = site.url().replace("127.0.0.1", "board.example")
    dns["board.example"] = [PUBLIC]
    permit = Permit.for_named([url])
    dns["board.example"] = ["127.0.0.1", "127.0.0.1"]
    assert fetch(url, permit=permit).reason == "private address"
    assert site.visits == []
    assert fetch(url).status == 404


def test_a_pooled_connection_serves_no_request_without_the_permit(site):
    async def twice():
        async with Client() as client:
            await client.fetch(Request(site.url()), {}, Permit.for_named([site.url()]))
            await client.fetch(Request(site.url("/again")), {}, Permit())

    with pytest.raises(FetchError, match="private network"):
        asyncio.run(twice())
    assert site.paths == ["/"]


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "inward.example", "wiki", "db.internal."])
def test_behind_a_proxy_the_target_is_checked(new_site, fetch, dns, monkeypatch, host):
    proxy, target = new_site(), new_site()
    monkeypatch.setenv("http_proxy", proxy.url())
    dns["inward.example"] = ["127.0.0.1"]
    url = target.url().replace("127.0.0.1", host)
    assert fetch(url, permit=Permit()).reason == "private address"
    assert proxy.visits == []
    fetch(url)
    assert len(proxy.visits) == 1
