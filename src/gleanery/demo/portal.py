"""A small tender portal with invented notices, whose page is empty until its script has run."""

from __future__ import annotations

import json
import time
from datetime import date, timedelta
from random import Random
from typing import Any

_PER_PAGE, _NOTICES, _HOUR = 15, 64, 3600
_BUYERS = ("示例市第一医院", "示例职业学院", "示例区水务局", "示例县教育局", "示例市图书馆")
_GOODS = ("冷链运输服务", "监护仪", "食堂配送服务", "机房改造", "路灯维护", "物业服务")
_PAGE = """<!DOCTYPE html><meta charset=utf-8><title>采购公告</title>
<table><thead><tr><th>项目名称<th>采购人<th>预算<th>发布日期</thead><tbody></tbody></table>
<div class=pager><span></span> <button>下一页</button></div>
<script>
const next = document.querySelector("button"), body = document.querySelector("tbody");
let page = 0;
(next.onclick = async () => {
  const {total, rows} = await (await fetch(`notices/${++page}.json`)).json();
  body.innerHTML = rows.map((row) => `<tr><td>${row.name}<td>${row.org}
    <td>${(row.yuan / 1e4).toFixed(2)}万元
    <td>${new Date(row.at).toLocaleDateString("sv")}`).join("");
  rows.forEach((row, at) => body.rows[at].onclick = () => open(`notice-${row.id}.html`));
  next.previousElementSibling.textContent = `共${total}条`;
  next.disabled = page * PER_PAGE >= total;
})();
</script>"""


def portal(folder: str) -> dict[str, bytes]:
    """Return the portal's files by their paths. Its page is `index.html`."""
    chance, now = Random(7), int(time.time())
    rows = [
        {
            "id": 52_000 - age,
            "org": (buyer := chance.choice(_BUYERS)),
            "name": f"{buyer}{chance.choice(_GOODS)}采购项目（第{_NOTICES - age}批）",
            "yuan": 100 * chance.randrange(900, 80_000),
            "at": 1000 * (now - 5 * _HOUR * age),
        }
        for age in range(_NOTICES)
    ]
    files = {f"{folder}/index.html": _PAGE.replace("PER_PAGE", str(_PER_PAGE)).encode()}
    for number, start in enumerate(range(0, _NOTICES, _PER_PAGE), 1):
        response = {"total": _NOTICES, "rows": rows[start : start + _PER_PAGE]}
        files[f"{folder}/notices/{number}.json"] = json.dumps(response).encode()
    return files | {f"{folder}/notice-{row['id']}.html": _notice(row) for row in rows}


def _notice(row: dict[str, Any]) -> bytes:
    closes = date.fromtimestamp(row["at"] / 1000) + timedelta(days=20)
    return (
        f"<!DOCTYPE html><meta charset=utf-8><title>{row['name']}招标公告</title>"
        f"<h1>{row['name']}招标公告</h1><div class=notice><p>项目编号：SL-{row['id']}</p>"
        f"<p>采购方式：公开招标</p><p>投标截止时间：{closes} 09:30</p>"
        f"<p>{row['org']}现就本项目进行公开招标，欢迎符合条件的供应商参加。</p></div>"
    ).encode()
