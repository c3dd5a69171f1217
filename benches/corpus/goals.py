"""Runs an application's whole goals in a real browser, on a freshly seeded server.

Usage: goals.py BINARY APP [--exact | --reworded=N] [ARGUMENT...]

With --exact, each goal's `do` runs in its place, which shows that its checks can be met. With --reworded,
the goals that have other wordings run in their Nth. Other arguments go to jev-run.
"""

import json
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

APPS = Path(__file__).resolve().parent / "apps"


def task(case: dict[str, Any], login: dict[str, Any] | None, exact: bool) -> dict[str, Any]:
    way = "do" if exact else "goal"
    steps = [*([login] if login else []), {"url": case["url"], way: case[way]}]
    return {"name": case["name"], "url": steps[0].pop("url"), "steps": steps, "verify": case["verify"]}


def main(binary: str, app: str, *arguments: str) -> int:
    goals = json.loads((APPS / app / "goals.json").read_text(encoding="utf-8"))
    for nth in [int(it.removeprefix("--reworded=")) for it in arguments if it.startswith("--reworded=")]:
        reworded = [it for it in goals["goals"] if "reworded" in it]
        goals["goals"] = [{**it, "goal": it["reworded"][nth - 1], "style": "reworded"} for it in reworded]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        for number, case in enumerate(goals["goals"]):
            text = json.dumps(task(case, dict(goals.get("login") or {}), "--exact" in arguments), ensure_ascii=False)
            Path(folder, f"{number:02}.yaml").write_text(text, encoding="utf-8")
        serve = [str(APPS / app / "serve.sh"), str(port)]
        server = subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            if not server.stdout or not server.stdout.readline().startswith("ready"):
                print(f"{app} did not start: run its serve.sh to see why", file=sys.stderr)
                return 2
            flags = ["--base-url", f"http://127.0.0.1:{port}", "--no-replay", "-j", "1", "--out", f"{folder}/out"]
            others = [argument for argument in arguments if not argument.startswith(("--exact", "--reworded="))]
            subprocess.run([binary, folder, "--decider", "local", *flags, *others], check=False)
        finally:
            server.terminate()
            server.wait()
        if not (results := Path(folder, "out", "results.json")).exists():
            return 2
        tasks = json.loads(results.read_text(encoding="utf-8"))["tasks"]
    styles = {case["name"]: case.get("style", "free") for case in goals["goals"]}
    for style in sorted(set(styles.values())):
        own = [it for it in tasks if styles[it["name"]] == style]
        passed = sum(it["status"] == "passed" for it in own)
        wrong = sum(it["status"] == "failed" and it["stop"] == "done" for it in own)
        print(f"{app}, {style}: {passed} of {len(own)} passed, {wrong} wrong DONE")
    return 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(main(*sys.argv[1:]))
