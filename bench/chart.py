"""Draw docs/images/benchmarks.svg from the tables of docs/benchmarks.md."""

from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
ENGINES = ["Clean Web Clipper", "Defuddle", "Readability+Turndown", "mdream"]
PANELS = {
    "WCXB F1, all kinds": "Accuracy, F1 (more is better)",
    "Median on WCXB, ms": "Load and first call, ms (less is better)",
    "Script, kB": "Script, kB (less is better)",
}
NAMES_WIDTH = 160
PANEL_WIDTH = 235
BAR_WIDTH = 170
ROW_HEIGHT = 28
TOP = 44


def read_metrics(label: str) -> list[str]:
    """Return the last cells of a table's row, one for each engine."""
    lines = (DOCS / "benchmarks.md").read_text(encoding="utf-8").splitlines()
    row = next(line for line in lines if line.startswith(f"| {label} |"))
    return [cell.strip(" *") for cell in row.strip("|").split("|")[-len(ENGINES) :]]


def draw_panel(left: int, label: str, heading: str) -> list[str]:
    values = read_metrics(label)
    shapes = [f'<text x="{left}" y="26" font-weight="600">{heading}</text>']
    for row, value in enumerate(values):
        width = round(BAR_WIDTH * float(value) / max(map(float, values)))
        top, color = TOP + row * ROW_HEIGHT, "#b4bfbc" if row else "#0f766e"
        shapes += [
            f'<rect x="{left}" y="{top}" width="{width}" height="18" rx="3" fill="{color}"/>',
            f'<text x="{left + width + 6}" y="{top + 14}">{value}</text>',
        ]
    return shapes


def main() -> None:
    width, height = NAMES_WIDTH + len(PANELS) * PANEL_WIDTH, TOP + len(ENGINES) * ROW_HEIGHT + 8
    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>']
    for row, name in enumerate(ENGINES):
        shapes.append(f'<text x="12" y="{TOP + row * ROW_HEIGHT + 14}">{name}</text>')
    for index, (label, heading) in enumerate(PANELS.items()):
        shapes += draw_panel(NAMES_WIDTH + index * PANEL_WIDTH, label, heading)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" font-size="12" fill="#1c2422">'
    )
    svg = "\n".join([opening, *shapes, "</svg>\n"])
    (DOCS / "images" / "benchmarks.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
