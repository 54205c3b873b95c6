// Plotly is large, so it is loaded only by a page that has a chart.
const GREEN = "#1f6b4f";
const LAYOUT = {
  margin: { l: 10, r: 10, t: 10, b: 10 },
  font: { family: "system-ui, sans-serif", size: 13 },
  paper_bgcolor: "transparent",
  plot_bgcolor: "transparent",
  height: 380,
};
let loading;

function load() {
  return (loading ??= new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src: "/static/plotly.js", onload, onerror })),
  ));
}

// Plotly reads tags in labels, links included.
const asText = (label) => label.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function series({ labels, values, records, unit, overTime }) {
  const hovertemplate = `%{${overTime ? "y" : "x"}:,.2~f} (n = %{customdata})<extra></extra>`;
  const trace = { customdata: records, hovertemplate, marker: { color: GREEN } };
  const amount = { title: { text: asText(unit), standoff: 12 }, automargin: true, rangemode: "tozero", tickformat: ",~f" };
  if (overTime) {
    const layout = { ...LAYOUT, xaxis: { automargin: true }, yaxis: amount };
    return { data: [{ ...trace, mode: "lines+markers", x: labels, y: values }], layout };
  }
  const yaxis = { type: "category", categoryorder: "total ascending", automargin: true, ticklabelstandoff: 8 };
  return {
    data: [{ ...trace, type: "bar", orientation: "h", texttemplate: "%{x:,.4~r}", x: values, y: labels.map(asText) }],
    layout: { ...LAYOUT, height: 90 + 24 * labels.length, xaxis: amount, yaxis },
  };
}

function curve(points, axis) {
  const [x, y] = [points.map(([pages]) => pages), points.map(([pages, found]) => found / pages)];
  const xaxis = { title: { text: axis }, automargin: true };
  const yaxis = { range: [0, 1.02], tickformat: ".0%", automargin: true };
  return { data: [{ x, y, mode: "lines", line: { color: GREEN } }], layout: { ...LAYOUT, height: 260, xaxis, yaxis } };
}

export async function drawCharts() {
  for (const element of document.querySelectorAll(".chart:empty")) {
    const given = element.dataset;
    const { data, layout } = given.figure
      ? JSON.parse(given.figure)
      : given.series
        ? series(JSON.parse(given.series))
        : curve(JSON.parse(given.curve), given.axis);
    await load();
    await Plotly.newPlot(element, data, layout, { responsive: true, displayModeBar: false });
  }
}
