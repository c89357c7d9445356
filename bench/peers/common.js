// What both chart pages share: the points, a refit in constant time, and the drag.
export const points = new Float64Array(await (await fetch("points.bin")).arrayBuffer());
export const n = points.length / 2;
export const [WIDTH, HEIGHT] = [980, 560];

let [sx, sy, sxx, sxy] = [0, 0, 0, 0];
function count(x, y, sign) {
  sx += sign * x;
  sy += sign * y;
  sxx += sign * x * x;
  sxy += sign * x * y;
}
for (let i = 0; i < n; i++) count(points[2 * i], points[2 * i + 1], 1);

function refit(draw) {
  const slope = (n * sxy - sx * sy) / (n * sxx - sx * sx);
  draw(points[0], points[1], slope, (sy - slope * sx) / n);
  const output = document.querySelector("[data-stat=slope]");
  output.dataset.value = slope;
  output.textContent = slope.toFixed(4);
}

// The first point follows the pointer. Capturing it spares the browser a search among the marks,
// and the browser already sends at most one move a frame.
export function start(element, toData, draw) {
  element.onpointerdown = ({ pointerId }) => element.setPointerCapture(pointerId);
  element.onpointermove = ({ buttons, clientX, clientY }) => {
    if (!buttons) return;
    count(points[0], points[1], -1);
    points.set(toData(clientX, clientY));
    count(points[0], points[1], 1);
    refit(draw);
  };
  refit(draw);
  document.documentElement.dataset.state = "ready";
}
