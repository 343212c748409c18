"""Prints the licence files of every crate in the command or the workbench, on any system."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
FONT_LICENCE = Path(__file__).resolve().parent.parent / "src/report/chart/fonts/LICENSE"


def cargo(*words: str) -> str:
    return subprocess.run(["cargo", *words, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    which = ["-p", "fracas", "-p", "fracas-binding", "--target", "all", "--edges", "normal,no-proc-macro"]
    tree = cargo("tree", *which, "--prefix", "none", "--format", "{p}")
    included = {tuple(line.split()[:2]) for line in tree.splitlines()}

    users: dict[str, list[str]] = defaultdict(list)
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if not crate["source"] or (crate["name"], f"v{crate['version']}") not in included:
            continue

        folder = Path(crate["manifest_path"]).parent
        files = sorted(file for file in folder.rglob("*") if NOTICE.match(file.name) and file.is_file())
        texts = [file.read_text(encoding="utf-8", errors="replace").strip() for file in files if file.suffix != ".rs"]
        holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
        for text in dict.fromkeys(texts) or [f"Copyright {holders}. It ships no text of its own for its licence."]:
            users[text].append(f"{crate['name']} {crate['version']} ({crate['license']})")

    users[FONT_LICENCE.read_text(encoding="utf-8").strip()].append("The DejaVu fonts 2.37")

    for text, crates in users.items():
        print("====", *crates, "====", "", text, "", sep="\n")


if __name__ == "__main__":
    main()
