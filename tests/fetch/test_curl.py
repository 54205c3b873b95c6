import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.errors import FormatError
from gleanery.fetch.curl import parse_curl
from gleanery.pages.request import Request


def for_bash(text):
    if not re.search(r"[\x00-\x1f!']", text):
        return f"'{text}'"
    text = text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n")
    return "$'" + re.sub(r"[\x00-\x1f!]", lambda c: f"\\u{ord(c[0]):04x}", text) + "'"


def for_cmd(text):
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    text = re.sub(r"[^a-zA-Z0-9\s_\-:=+~'/.,?;()*`]", r"^\g<0>", text)
    return '^"' + re.sub(r"%(?=\w)", "%^", text).replace("\n", "^\r\n\r\n") + '^"'


def with_doubled_quotes(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '""').replace("%", '"%"') + '"'


@pytest.mark.parametrize(("quoted", "joint"), [(for_bash, " \\\n  "), (for_cmd, " ^\r\n  ")])
@given(st.text("a中 \"'\\^%&$`!{}\n=😀", min_size=1))
def test_any_body_comes_back_from_a_browsers_quoting(quoted, joint, body):
    words = [
        "curl " + quoted("https://a.example/s?a=%E4&b=1"),
        "-H " + quoted('X-A: "b"'),
        "--data-raw " + quoted(body),
    ]

    assert parse_curl(joint.join(words)) == (
        Request("https://a.example/s?a=%E4&b=1", "POST", body),
        {"x-a": '"b"'},
    )


def test_firefox_on_windows_doubles_its_quotes():
    body = json.dumps({"q": "5% off", "n": 1})
    text = 'curl.exe "https://a.example/" -X POST `\n -H "Content-Type: application/json"'
    text += f" --data-raw {with_doubled_quotes(body)}"

    assert parse_curl(text).request == Request(
        "https://a.example/", "POST", body, "application/json"
    )


def test_options_that_people_type():
    request, headers = parse_curl(
        r"curl -sSL -G 'https://a.example/?f\[a\]=1' -d p=1 --data-urlencode 'q=a b' -u me:pw"
    )

    assert request == Request("https://a.example/?f[a]=1&p=1&q=a%20b")
    assert headers == {"authorization": "Basic bWU6cHc="}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Invoke-WebRequest -Uri 'https://a.example/'", "not_curl"),
        ("curl 'https://a.example/ -H 'Cookie: hunter2'", "curl_quote"),
        ("curl 'https://a.example/' ;\ncurl 'https://a.example/b'", "curl_urls"),
        ("curl https://a.example/ -X DELETE", "curl_method"),
        ("curl https://a.example/ -d @hunter2.json", "curl_file"),
        ("curl https://a.example/ -Fpassword=hunter2", "curl_option"),
    ],
)
def test_a_command_that_cannot_be_sent_is_refused_without_quoting_it(text, code):
    with pytest.raises(FormatError) as raised:
        parse_curl(text)

    assert raised.value.code == f"requests.{code}"
    assert "hunter2" not in str(raised.value)


@given(
    st.lists(
        st.sampled_from(["'", '"', "$'", "\\", "^", "\n", " ", "-H", "-d", "-", "a", "\\ud800"])
    )
)
def test_nonsense_is_refused_or_read(pieces):
    with suppress(FormatError):
        assert parse_curl("curl https://a.example/ " + "".join(pieces)).request.url
