"""report.html in a real browser, at a desktop's width and a phone's."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

NAME = "<img src=x> The Honourable Eneri Shugili"

# A frame gives the page a width that a headless window cannot go down to.
PROBE = """<iframe src="report/report.html" width="%d" height="800" style="border: 0"></iframe>
<script>
onload = () => {
  const view = frames[0], page = view.document, box = (element) => element.getBoundingClientRect();
  const charts = [...page.querySelectorAll("svg")].filter((svg) => box(svg).width > 0);
  const texts = charts.flatMap((svg) => [...svg.querySelectorAll("text")].map((text) => [box(text), box(svg)]));
  document.body.textContent = JSON.stringify({
    headings: [...page.querySelectorAll("h2")].map((heading) => heading.textContent),
    text: page.body.textContent,
    sideways: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scrolled: [...page.querySelectorAll("table")].filter((it) => box(it).width > box(it.parentNode).width + 1).length,
    opening: page.querySelector("h1 + p").className,
    figures: page.querySelectorAll("figure").length,
    charts: charts.length,
    clipped: texts.filter(([t, s]) => t.left < s.left - 1 || t.right > s.right + 1 || t.bottom > s.bottom + 1).length,
    smallest: Math.min(...texts.map(([t]) => Math.max(t.height, t.width))),
    fetched: view.performance.getEntriesByType("resource").length + page.querySelectorAll("img, script").length,
  });
};
</script>"""


def look(folder, width):
    (folder / "probe.html").write_text(PROBE % width)
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert browser, "install Chromium, or name it in CHROMIUM"
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", "--allow-file-access-from-files"]
    flags += [f"--user-data-dir={folder}/profile", "--dump-dom"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    page = (folder / "probe.html").as_uri()
    dom = subprocess.run([browser, *flags, page], check=True, capture_output=True, text=True, timeout=120).stdout
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))


@pytest.mark.parametrize("width", [1200, 375])
@pytest.mark.parametrize("command", ["compare bar-brawl", "matrix new-weapon", "run melee-example --set b.count=2"])
def test_the_page_fits_and_needs_nothing_else(fracas, tmp_path, command, width):
    fracas(*command.split(), "--set", f"a.name={NAME}", "-n", "2000", "--out", "report")
    seen = look(tmp_path, width)
    assert seen["opening"] == "answer"
    assert seen["headings"][0] == "Findings"
    assert seen["scrolled"] == 0
    assert seen["headings"][-1] == "To reproduce this"
    assert NAME in seen["text"]
    assert "assumed" in seen["text"]
    assert seen["charts"] == seen["figures"] >= 4
    assert (seen["sideways"], seen["clipped"], seen["fetched"]) == (0, 0, 0)
    assert seen["smallest"] >= 8
