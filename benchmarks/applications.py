"""Lists in web applications, and lists whose size or timing is awkward. See `benchmarks.widgets`.

    npm install --prefix FOLDER --legacy-peer-deps jquery@3 vue vue-router@4 vuetify@3 react@18 \\
        react-dom@18 antd@5 dayjs free-jqgrid paginationjs simple-datatables
    python -m benchmarks.applications FOLDER [NAME...]
"""

import json
from functools import partial

from benchmarks import widgets
from benchmarks.widgets import CHINESE, HEAD, JQUERY, Sites, between, cut, rows, table_rows

SITES = Sites()
widget = partial(widgets.widget, sites=SITES)
VUE = "vue/dist/vue.global.prod.js"
TABLE = f"<table>{HEAD}<tbody id=rows></tbody></table><div id=pager></div>"
DRAW = """const draw = all => all.map(x => `<tr><td>${link(x)}<td>${x.buyer}
  <td>${pounds(x.budget)}<td>${day(x.time)}`).join('');
const get = async n => (await fetch('/api?page=' + n)).json();
"""
NUMBERED = """window.show = async n => {
  const got = await get(n);
  rows.innerHTML = draw(got.rows);
  pager.innerHTML = Array.from({length: Math.ceil(got.total / 20)}, (_, i) =>
    `<a href="javascript:show(${i + 1})">${i + 1}</a>`).join(' ');
};
show(1)"""


def paged(size):
    return lambda r, all: {"total": len(all), "rows": rows(cut(all, int(r.query["page"]), size))}


widget(
    "ant_design",
    "react/umd/react.production.min.js react-dom/umd/react-dom.production.min.js "
    "dayjs/dayjs.min.js antd/dist/antd.min.js",
    "<div id=root></div>",
    DRAW
    + """const h = React.createElement, url = x => `/notice/${x.month}/t${x.id}.html`;
    function App() {
      const [current, onChange] = React.useState(1), [got, set] = React.useState({rows: []});
      React.useEffect(() => { get(current).then(set) }, [current]);
      return h(antd.Table, {rowKey: 'id', dataSource: got.rows, scroll: {x: 1400, y: 300},
        pagination: {current, onChange, total: got.total}, rowSelection: {}, columns: [
          {title: '项目名称', render: x => h('a', {onClick: () => open(url(x))}, x.title)},
          {title: '采购人', dataIndex: 'buyer'}, {title: '预算', render: x => wan(x.budget)},
          {title: '状态', render: x => h(antd.Tag, null, x.views % 3 ? '报名中' : '已截止')},
          {title: '发布日期', render: x => day(x.time)},
          {title: '操作', fixed: 'right', render: () => h(antd.Button, null, '收藏')}]});
    }
    ReactDOM.createRoot(root).render(h(App))""",
    paged(10),
    CHINESE,
    count=60,
)
widget(
    "vuetify",
    f"{VUE} vuetify/dist/vuetify.min.js vuetify/dist/vuetify.min.css",
    """<div id=app><v-data-table-server :headers=headers :items=got.rows :items-length=got.total
      @update:options=load @click:row=open></v-data-table-server></div>""",
    DRAW
    + """Vue.createApp({data: () => ({got: {rows: [], total: 0}, headers: [
      {title: 'Title', key: 'title'}, {title: 'Buyer', key: 'buyer'},
      {title: 'Value', key: 'budget', value: x => pounds(x.budget)},
      {title: 'Published', key: 'time', value: x => day(x.time)}]}),
      methods: {async load({page}) { this.got = await get(page) },
        open: (_, {item}) => location.href = `/notice/${item.month}/t${item.id}.html`},
    }).use(Vuetify.createVuetify()).mount('#app')""",
    paged(10),
)
widget(
    "jqgrid",
    f"{JQUERY} free-jqgrid/js/jquery.jqgrid.min.js free-jqgrid/css/ui.jqgrid.min.css",
    "<table id=t></table><div id=p></div>",
    """$('#t').jqGrid({url: '/api', datatype: 'json', mtype: 'POST', rowNum: 20, pager: '#p',
      rownumbers: true, viewrecords: true, colModel: [
        {name: 'title', label: 'Title', width: 500, formatter: (_, __, x) => link(x)},
        {name: 'buyer', label: 'Buyer'}, {name: 'budget', label: 'Value', formatter: pounds},
        {name: 'time', label: 'Published', formatter: day}]})""",
    lambda r, all: (
        {"page": int(r.form["page"]), "total": -(-len(all) // 20), "records": len(all)}
        | {"rows": rows(cut(all, int(r.form["page"])))}
    ),
)
widget(
    "paginationjs",
    f"{JQUERY} paginationjs/dist/pagination.min.js paginationjs/dist/pagination.css",
    TABLE,
    DRAW
    + """$('#pager').pagination({dataSource: '/api', locator: 'rows', pageSize: 30,
      totalNumberLocator: got => got.total, alias: {pageNumber: 'page'},
      callback: all => $('#rows').html(draw(all))})""",
    paged(30),
    count=60,
)
widget(
    "simple_datatables",
    "simple-datatables/dist/umd/simple-datatables.js simple-datatables/dist/style.css",
    "<table id=t></table>",
    """fetch('/api').then(r => r.json()).then(all => new simpleDatatables.DataTable('#t', {data: {
      headings: ['Title', 'Buyer', 'Value', 'Published'],
      data: all.map(x => [link(x), x.buyer, pounds(x.budget), day(x.time)])}}))""",
    lambda r, all: rows(all),
)
widget(
    "outgrows_one_page",
    "",
    TABLE,
    DRAW
    + """async function show(n) {
      const got = await get(n);
      rows.innerHTML = draw(got.rows);
      pager.innerHTML = got.total > n * 50 ? `<button onclick="show(${n + 1})">Next</button>` : '';
    }
    show(1)""",
    paged(50),
    count=49,
)
widget(
    "drawn_then_fetched",
    "",
    lambda all: (
        f"<table>{HEAD}<tbody id=rows>{table_rows(all[:20])}</table>"
        "<button id=more>Show more notices</button>"
    ),
    DRAW
    + """more.onclick = async () => {
      const got = await (await fetch('/api?skip=' + rows.children.length)).json();
      rows.insertAdjacentHTML('beforeend', draw(got));
      more.hidden = got.length < 20;
    }""",
    lambda r, all: between(all, r.query["skip"], 20),
)
widget(
    "script_made_frame",
    "",
    "<h1>Notices</h1><div id=box></div>",
    """box.innerHTML = '<iframe width=900 height=600 src="/api?page=1"></iframe>'""",
    lambda r, all: (
        f"<table>{HEAD}{table_rows(cut(all, n := int(r.query['page'])))}</table>"
        + f'<a href="/api?page={n + 1}">Next</a>' * (n * 20 < len(all))
    ),
)
widget(
    "scrambled_beside_sidebar",
    "",
    f"<aside><h3>Most read</h3><ul id=side></ul></aside>{TABLE}",
    DRAW
    + """get(0).then(got => side.innerHTML = got.rows.map(x => `<li>${link(x)}`).join(''));
    async function show(n) {
      const got = JSON.parse([...(await get(n)).data].reverse().join(''));
      rows.innerHTML = draw(got.rows);
      pager.innerHTML = [1, 2, 3].map(i =>
        `<span class="${i == n ? 'on' : ''}" onclick="show(${i})">${i}</span>`).join(' ');
    }
    show(1)""",
    lambda r, all: (
        {"rows": rows(all[3::7])}
        if r.query["page"] == "0"
        else {"data": json.dumps(paged(20)(r, all))[::-1]}
    ),
    needs_browser=True,
)
widget(
    "hash_route",
    f"{VUE} vue-router/dist/vue-router.global.prod.js",
    "<div id=app><router-view></router-view></div>",
    DRAW
    + """const List = {data: () => ({got: {rows: []}}), methods: {pounds, day},
      watch: {'$route.query.p': {immediate: true,
        async handler(p) { this.got = await get(p || 1) }}},
      template: `<div class=card v-for="x in got.rows" @click="$router.push('/notice/' + x.id)">
        <h3>{{x.title}}</h3><p class=by>{{x.buyer}}</p><b>{{pounds(x.budget)}}</b>
        <time>{{day(x.time)}}</time></div>
        <router-link v-if="($route.query.p || 1) * 20 < got.total"
          :to="{query: {p: +($route.query.p || 1) + 1}}">Next</router-link>`};
    Vue.createApp({}).use(VueRouter.createRouter({history: VueRouter.createWebHashHistory(),
      routes: [{path: '/', component: List}, {path: '/notice/:id', component: {template: 'One'}}],
    })).mount('#app')""",
    paged(20),
    link="/list#/notice/{0.id}",
)
widget(
    "drawn_in_frame",
    "",
    '<iframe width=900 height=600 src="/api"></iframe>',
    DRAW + f"if (window.rows) {{ {NUMBERED} }}",
    lambda r, all: (
        paged(20)(r, all) if r.query else f'{TABLE}<script src="/static/app.js"></script>'
    ),
)
widget(
    "ages_and_views",
    "",
    lambda all: (
        "<aside><h3>Guidance</h3><ul>"
        + "".join(
            f'<li><a href="/help/{n}">How to bid for lot {n}</a> 2026-01-0{n}' for n in range(1, 9)
        )
        + f"</ul></aside>{TABLE}"
    ),
    DRAW.replace(
        "${day(x.time)}",
        "${day(x.time)}<td>${Math.floor((Date.now() - x.time) / 36e5)} hours ago<td>${x.views}",
    )
    + NUMBERED,
    lambda r, all: {
        "total": len(all),
        "rows": [
            row | {"views": row["views"] + r.day * (1 + row["id"] % 5)}
            for row in paged(20)(r, all)["rows"]
        ],
    },
)

if __name__ == "__main__":
    widgets.main(SITES, __doc__)
