"""A portal whose script asks for its rows and draws them, in whichever way a test wants."""

import json
from datetime import UTC, datetime
from urllib.parse import parse_qsl

from tests.sites import Reply

SHELL = """<!doctype html><meta charset=utf-8><title>Tenders</title>{head}
<table><thead><tr><th>Notice<th>Buyer<th>Budget<th>Published<th>State</thead><tbody></tbody></table>
<div class=pager><span></span> <button>Next</button></div>
<script>
const next = document.querySelector("button"), body = document.querySelector("tbody");
const json = async (url, sent, headers) => (await fetch(url, sent && {{
  method: "POST", body: JSON.stringify(sent),
  headers: {{"Content-Type": "application/json", ...headers}},
}})).json();
let page = 0, answer;
async function turn() {{
  page++;
  answer = await ({load});
  body.innerHTML = answer.rows.map((x) => `<tr><td>{title}<td>${{x.buyer}}
    <td>£${{(x.pence / 100).toLocaleString("en")}}<td>${{new Date(x.at).toISOString().slice(0, 10)}}
    <td>${{["Open", "Closed", "Void"][x.state]}}`).join("");
  [...body.rows].forEach((row, at) => row.onclick = () => {click});
  next.disabled = !answer.more;
}}
next.onclick = turn;
turn();
</script>"""
LINKED = '<a href="/notice/${x.id}">${x.title}</a>'
SIZE = 6


def notices(count, first=1):
    return [
        {
            "id": 7000 + 13 * n,
            "title": f"Supply of {('salt', 'paper', 'lamps', 'desks')[n % 4]}, lot {n}",
            "buyer": f"{('Ashby', 'Brede', 'Corve')[n % 3]} Council",
            "pence": 123_400 * n,
            "at": 1_780_000_000_000 + n * 31_000_000,
            "state": n % 2,
            "views": n,
        }
        for n in range(first + count - 1, first - 1, -1)
    ]


class Portal:
    """`rows` may be replaced between runs. `start` finds a request's first row."""

    def __init__(self, site, rows, load='json("/api?p=" + page)', start=None, **parts):
        self.site, self.rows, self.url = site, rows, site.url("/list")
        self.start = start or (lambda visit, sent: (int(sent["p"]) - 1) * SIZE)
        self.draw(load, **parts)
        site.pages["/api"] = self.answer

    def draw(self, load, head="", title=LINKED, click="0"):
        self.shell = SHELL.format(load=load, head=head, title=title, click=click)
        self.site.pages["/list"] = self.shell

    def answer(self, visit):
        sent = (
            json.loads(visit.body) if visit.body else dict(parse_qsl(visit.path.partition("?")[2]))
        )
        start = self.start(visit, sent)
        if start is None:
            return Reply("{}", status=403)
        rows = self.rows[start : start + SIZE]
        found = {"rows": rows, "more": start + SIZE < len(self.rows)}
        found["after"] = f"c{rows[-1]['id']}x" if rows else None
        return Reply(json.dumps(found), headers={"Content-Type": "application/json"})

    @property
    def expected(self):
        return [
            {
                "Notice": row["title"],
                "link": self.site.url(f"/notice/{row['id']}"),
                "Buyer": row["buyer"],
                "Budget": f"£{row['pence'] // 100:,}",
                "Published": f"{datetime.fromtimestamp(row['at'] / 1000, UTC):%Y-%m-%d}",
                "State": ("Open", "Closed", "Void")[row["state"]],
            }
            for row in self.rows
        ]
