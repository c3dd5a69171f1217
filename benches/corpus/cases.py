"""Lists an application's recorded pages for a writer of cases, and checks the cases that were written.

Usage: cases.py list APP | cases.py check APP...
"""

import gzip
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

APPS = Path(__file__).resolve().parent / "apps"
TEXT = r'"(?:[^"\\]|\\.)*"'
TARGET = r"(\d+(?:\|\d+)*)"
STEP = re.compile(
    rf"(?:(click|doubleclick|rightclick|hover|tick|untick|expand|collapse) {TARGET}"
    rf"|(set) {TARGET}((?: {TEXT})+)|press {TEXT})(?:; |$)"
)
Page = dict[str, Any]


def pages(app: str) -> list[Page]:
    with gzip.open(APPS / app / "pages.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def element_of(page: Page, node: int) -> dict[str, Any] | None:
    kind = page["outline"][node]["kind"]
    return page["elements"][kind["element"] - 1] if "element" in kind and kind != "text" else None


def describe(element: dict[str, Any]) -> str:
    name, kind = element.get("name", ""), element.get("kind", "")
    words = ["select" if kind == "select" else element["role"], f'"{name}"']
    if kind not in ("", "select", "text", "button", "submit", "checkbox", "radio"):
        words.append(f"({kind})")
    for key, label in (("text", "shows"), ("placeholder", "placeholder"), ("description", "tooltip"), ("value", "=")):
        if element.get(key) and element[key] != name:
            words.append(f'{label} "{element[key]}"')
    if not re.search(r"\w", name) and element.get("hints"):
        words.append(f"markup:{'-'.join(element['hints'][-4:])}")
    if options := [option.get("label", "") for option in element.get("options", [])]:
        words.append(f"[{' | '.join(options[:10])}]")
    states = {"checked": ("unchecked", "checked"), "expanded": ("closed", "open"), "selected": ("", "selected")}
    words += [names[element[key]] for key, names in states.items() if key in element]
    words += [flag for flag in ("disabled", "covered", "multiple", "focused") if element.get(flag)]
    return " ".join(filter(None, words))


def listing(page: Page) -> Iterator[str]:
    depths = [0]
    for number, node in enumerate(page["outline"][1:], 1):
        depth, element = depths[node["parent"]], element_of(page, number)
        block = "" if element or node["kind"] == "text" else node["kind"]["block"]
        is_silent = block in ("box", "cell", "header_cell", "list") and not node.get("text") and not node.get("framed")
        depths.append(depth + (not is_silent))
        if node.get("behind") or is_silent or (element and element["role"] == "scroller"):
            continue
        text = f' "{node["text"]}"' if node.get("text") else ""
        yield " " * depth + (f"{number} {describe(element)}" if element else f"{block or number}{text}")


def faults(steps: str, page: Page) -> Iterator[str]:
    at = 0
    while at < len(steps) and steps not in ("refuse", "nothing"):
        if not (step := STEP.match(steps, at)):
            yield f"cannot read `{steps[at:]}`"
            return
        at, verb = step.end(), step[1] or step[3]
        for node in map(int, filter(None, (step[2] or step[4] or "").split("|"))):
            if node >= len(page["outline"]) or page["outline"][node].get("behind"):
                yield f"the page has no {node}"
                continue
            element = element_of(page, node) or {}
            options = [option.get("label", "") for option in element.get("options", [])]
            if element.get("disabled") or element.get("covered"):
                yield f"{node} is disabled or covered"
            elif verb in ("tick", "untick") and "checked" not in element:
                yield f"{node} is neither checked nor unchecked: use click"
            elif verb == "set" and (not element or "checked" in element):
                yield f"{node} is no field"
            elif verb == "set" and options and any(json.loads(it) not in options for it in re.findall(TEXT, step[5])):
                yield f"{node} has no such option: spell it as the listing does"


def check(app: str) -> bool:
    recorded, path = pages(app), APPS / app / "cases.txt"
    page, count, is_sound = recorded[0]["page"], 0, True
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        found: list[str] = []
        if (heading := re.fullmatch(r"# page (\d+)", line)) and int(heading[1]) < len(recorded):
            page = recorded[int(heading[1])]["page"]
        elif " => " in line:
            found, count = list(faults(line.rsplit(" => ", 1)[1].strip(), page)), count + 1
        elif line.strip():
            found = ["neither `# page N` of a recorded page nor `WORDS => STEPS`"]
        for fault in found:
            is_sound = False
            print(f"{path}:{number}: {fault}")
    print(f"{app}: {count} cases")
    return is_sound


def main(arguments: list[str]) -> int:
    match arguments:
        case ["list", app]:
            for number, recorded in enumerate(pages(app)):
                print(f"\n# page {number}\n{recorded['about']}. Title: {recorded['page'].get('title', '')}")
                print("\n".join(listing(recorded["page"])))
            return 0
        case ["check", *apps] if apps:
            return 0 if all([check(app) for app in apps]) else 1
    print(__doc__, file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
