"""From a keystroke to updated, laid-out results."""

from statistics import median, quantiles

from tooling.bench.harness import opened, show

_FRAME = 16
# A label, the address, the field typed in, and a JavaScript expression for its i-th text.
_CASES = (
    ("table", "#/table?tp=113&fp=41&fn=19&tn=327", "tp", "100 + i"),
    ("table, exact method", "#/table?tp=113&fp=41&fn=19&tn=327&method=exact", "fp", "20 + i"),
    (
        "table, exact method, 1e9 a cell",
        "#/table?tp=912345678&fp=87654321&fn=123456789&tn=998877665&method=exact",
        "tp",
        "9e8 + 1e6 * i",
    ),
)
_TYPE = """async (name) => {
  const times = [];
  for (let i = 0; i < 100; i++) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 40)));
    const field = document.querySelector(`[name=${name}]`);
    const start = performance.now();
    field.value = TEXT;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def run() -> None:
    for label, fragment, field, text in _CASES:
        with opened(fragment) as page:
            times = page.evaluate(_TYPE.replace("TEXT", text), field)
        figure = f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms"
        show(label, figure, f"{_FRAME} ms", met=median(times) <= _FRAME)
