"""Lists drawn by real table widgets, scored as the miniature portals are.

    npm install --prefix FOLDER --legacy-peer-deps jquery@3 datatables.net gridjs list.js \\
        htmx.org tabulator-tables ag-grid-community bootstrap bootstrap-table layui vue element-plus
    python -m benchmarks.widgets FOLDER [NAME...]
"""

import json
import sys
from pathlib import Path

from benchmarks.common import SHARED

sys.path.insert(0, str(SHARED / "tools"))
from portals import scoring
from portals.notices import CHINESE, ENGLISH, Sites, cut, page
from portals.serving import Reply, as_json

SITES = Sites()
MODULES = Path(sys.argv[1]) / "node_modules"
HELPERS = """
const link = x => `<a href="/notice/${x.month}/t${x.id}.html">${x.title}</a>`;
const pounds = n => '£' + n.toLocaleString('en'), wan = n => (n / 1e4).toFixed(2) + '万元';
const day = ms => new Date(ms + 8 * 3600e3).toISOString().slice(0, 10);
"""


def rows(notices):
    return [
        {"id": n.id, "month": f"{n.time:%Y%m}", "title": n.title, "buyer": n.buyer}
        | {"budget": n.budget, "time": n.epoch, "views": n.id % 97}
        for n in notices
    ]


def table_rows(notices):
    return "".join(
        f'<tr><td><a href="{n.path}">{n.title}</a></td><td>{n.buyer}</td>'
        f"<td>£{n.budget:,}</td><td>{n.date}</td></tr>"
        for n in notices
    )


def widget(name, files, body, script, api=None, language=ENGLISH, count=57, sites=SITES, **more):
    """Add a site at /list. `body` is its markup, or a function of the notices."""
    tags = "".join(
        f'<script src="/lib/{file}"></script>'
        if file.endswith(".js")
        else f'<link rel="stylesheet" href="/lib/{file}">'
        for file in files.split()
    )

    def answer(request, notices):
        if request.path.startswith("/lib/") and (file := MODULES / request.path[5:]).is_file():
            kind = "text/css" if file.suffix == ".css" else "text/javascript"
            return Reply(file.read_bytes(), f"{kind}; charset=utf-8")
        if request.path == "/api":
            found = api(request, notices)
            return Reply(found) if isinstance(found, str) else as_json(found)
        markup = body(notices) if callable(body) else body
        whole = page(f'{markup}<script src="/static/app.js"></script>', language, tags)
        return whole if request.path == "/list" else None

    answer.__name__ = name
    values = f"title buyer {'pounds' if language is ENGLISH else 'wan'} date"
    sites.add("/list", values, count, script=HELPERS + script, language=language, **more)(answer)


def between(notices, start, size):
    return rows(notices[int(start) :][: int(size)])


HEAD = "<thead><tr><th>Title</th><th>Buyer</th><th>Value</th><th>Published</th></tr></thead>"
JQUERY = "jquery/dist/jquery.min.js"
DATATABLES = f"{JQUERY} datatables.net/js/dataTables.min.js"
DATATABLES_COLUMNS = """order: [], columns: [{data: 'title', render: (_, __, x) => link(x)},
  {data: 'buyer'}, {data: 'budget', render: pounds}, {data: 'time', render: day}]"""
widget(
    "datatables_server",
    DATATABLES,
    f"<table id=t>{HEAD}</table>",
    f"$('#t').DataTable({{serverSide: true, scrollX: true, ajax: '/api', {DATATABLES_COLUMNS}}})",
    lambda r, all: (
        {"draw": int(r.query["draw"]), "recordsTotal": 900, "recordsFiltered": len(all)}
        | {"data": between(all, r.query["start"], r.query["length"])}
    ),
)
widget(
    "datatables_client",
    DATATABLES,
    f"<table id=t>{HEAD}</table>",
    f"$('#t').DataTable({{ajax: '/api', {DATATABLES_COLUMNS}}})",
    lambda r, all: {"data": rows(all)},
    count=88,
)
widget(
    "datatables_arrays",
    DATATABLES,
    f"<table id=t>{HEAD}</table>",
    "$('#t').DataTable({serverSide: true, order: [], ajax: {url: '/api', type: 'POST'}})",
    lambda r, all: {
        "recordsTotal": len(all),
        "recordsFiltered": len(all),
        "data": [
            [f'<a href="{n.path}">{n.title}</a>', n.buyer, f"£{n.budget:,}", n.date]
            for n in all[int(r.form["start"]) :][: int(r.form["length"])]
        ],
    },
)
TABULATOR = "tabulator-tables/dist/js/tabulator.min.js tabulator-tables/dist/css/tabulator.min.css"
TABULATOR_COLUMNS = """ajaxURL: '/api', paginationSize: 20, height: 300, columns: [
  {title: 'Title', field: 'title', formatter: cell => link(cell.getData())},
  {title: 'Buyer', field: 'buyer'},
  {title: 'Value', field: 'budget', formatter: cell => pounds(cell.getValue())},
  {title: 'Published', field: 'time', formatter: cell => day(cell.getValue())}]"""
for kind, setting in {
    "pages": "pagination: true, paginationMode: 'remote'",
    "scroll": "progressiveLoad: 'scroll'",
}.items():
    widget(
        f"tabulator_{kind}",
        TABULATOR,
        "<div id=t></div>",
        f"new Tabulator('#t', {{{setting}, {TABULATOR_COLUMNS}}})",
        lambda r, all: {
            "last_page": -(-len(all) // 20),
            "data": rows(cut(all, int(r.query["page"]))),
        },
    )
widget(
    "ag_grid",
    "ag-grid-community/dist/ag-grid-community.min.js",
    '<div id=t style="height: 400px"></div>',
    """agGrid.createGrid(t, {rowModelType: 'infinite', cacheBlockSize: 20, pagination: true,
      paginationPageSize: 20, columnDefs: [
        {field: 'title', pinned: 'left', width: 500, cellRenderer: p => p.data ? link(p.data) : ''},
        {field: 'buyer'}, {field: 'budget', valueFormatter: p => p.value && pounds(p.value)},
        {field: 'time', valueFormatter: p => p.value && day(p.value)}],
      datasource: {async getRows(p) {
        const body = JSON.stringify({startRow: p.startRow, endRow: p.endRow});
        const headers = {'Content-Type': 'application/json'};
        const got = await (await fetch('/api', {method: 'POST', headers, body})).json();
        p.successCallback(got.rows, got.lastRow);
      }}})""",
    lambda r, all: {"rows": rows(all[r.json["startRow"] : r.json["endRow"]]), "lastRow": len(all)},
)
widget(
    "gridjs",
    "gridjs/dist/gridjs.umd.js gridjs/dist/theme/mermaid.min.css",
    "<div id=t></div>",
    """new gridjs.Grid({columns: ['Title', 'Buyer', 'Value', 'Published'],
      pagination: {limit: 12,
        server: {url: (url, page, n) => `${url}?limit=${n}&offset=${page * n}`}},
      server: {url: '/api', total: got => got.count, then: got => got.results.map(x =>
        [gridjs.html(link(x)), x.buyer, pounds(x.budget), day(x.time)])}}).render(t)""",
    lambda r, all: {
        "count": len(all),
        "results": between(all, r.query["offset"], r.query["limit"]),
    },
)
widget(
    "bootstrap_table",
    f"{JQUERY} bootstrap/dist/js/bootstrap.bundle.min.js bootstrap/dist/css/bootstrap.min.css "
    "bootstrap-table/dist/bootstrap-table.min.js bootstrap-table/dist/bootstrap-table.min.css",
    "<table id=t></table>",
    """$('#t').bootstrapTable({url: '/api', pagination: true, sidePagination: 'server', height: 500,
      columns: [{checkbox: true}, {title: 'Title', field: 'title', formatter: (_, x) => link(x)},
        {title: 'Buyer', field: 'buyer'}, {title: 'Value', field: 'budget', formatter: pounds},
        {title: 'Published', field: 'time', formatter: day}]})""",
    lambda r, all: {"total": len(all), "rows": between(all, r.query["offset"], r.query["limit"])},
)
widget(
    "layui",
    "layui/dist/layui.js layui/dist/css/layui.css",
    "<table id=t></table>",
    """layui.table.render({elem: '#t', url: '/api', page: true, cols: [[
      {type: 'numbers', title: '序号', fixed: 'left'}, {title: '项目名称', templet: link},
      {title: '采购人', field: 'buyer'}, {title: '预算', templet: x => wan(x.budget)},
      {title: '发布日期', templet: x => day(x.time)}]]})""",
    lambda r, all: (
        {"code": 0, "msg": "", "count": len(all)}
        | {"data": rows(cut(all, int(r.query["page"]), int(r.query["limit"])))}
    ),
    CHINESE,
)
widget(
    "element_plus",
    "vue/dist/vue.global.prod.js element-plus/dist/index.full.min.js element-plus/dist/index.css",
    """<div id=app><el-table :data=rows @row-click=open>
      <el-table-column type=index label=序号></el-table-column>
      <el-table-column prop=title label=项目名称></el-table-column>
      <el-table-column prop=buyer label=采购人></el-table-column>
      <el-table-column label=预算 :formatter="x => wan(x.budget)"></el-table-column>
      <el-table-column label=发布日期 :formatter="x => day(x.time)"></el-table-column></el-table>
      <el-pagination layout="total, prev, pager, next" :total=total @current-change=load>
      </el-pagination></div>""",
    """Vue.createApp({data: () => ({rows: [], total: 0}), mounted() { this.load(1) }, methods: {
      wan, day, open: x => location.href = `/notice/${x.month}/t${x.id}.html`,
      async load(current) {
        const body = JSON.stringify({current, size: 10});
        const headers = {'Content-Type': 'application/json'};
        const {data} = await (await fetch('/api', {method: 'POST', headers, body})).json();
        [this.rows, this.total] = [data.records, data.total];
      }}}).use(ElementPlus).mount('#app')""",
    lambda r, all: {"data": {"total": len(all), "records": rows(cut(all, r.json["current"], 10))}},
    CHINESE,
)


def htmx_rows(notices, after):
    rest = [n for n in notices if n.id < after]
    more = f'hx-get="/api?after={rest[:20][-1].id}" hx-trigger="revealed" hx-swap="afterend"'
    return table_rows(rest[:19]) + table_rows(rest[19:20]).replace(
        "<tr", f"<tr {more}" if rest[20:] else "<tr"
    )


widget(
    "htmx_scroll",
    "htmx.org/dist/htmx.min.js",
    lambda all: (
        f"<style>td {{height: 70px}}</style><table>{HEAD}<tbody>{htmx_rows(all, 10**9)}</table>"
    ),
    "",
    lambda r, all: htmx_rows(all, int(r.query["after"])),
)
widget(
    "list_js",
    "list.js/dist/list.min.js",
    lambda all: (
        f"<div id=t><ul class=list></ul><ul class=pagination></ul></div>"
        f"<script>const notices = {json.dumps(rows(all))}</script>"
    ),
    """new List('t', {page: 10, pagination: true, valueNames: ['link', 'buyer', 'value', 'date'],
      item: '<li><h3 class=link></h3><p class=buyer></p><b class=value></b> <i class=date></i>'},
      notices.map(x =>
        ({link: link(x), buyer: x.buyer,
          value: pounds(x.budget), date: day(x.time)})))""",
)


def main(sites, description):
    sys.argv[1] = str(Path(sys.executable).with_name("gleanery"))
    scoring.main(sites, description)


if __name__ == "__main__":
    main(SITES, __doc__)
