"""`--watch` with the bundled roster and a dozen added cards: the wait after a save, and memory over 500 saves."""

import re
import statistics
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from timing import ROOT, SIMULATE, Ratio, heading

SHEET = (ROOT / "examples" / "wano.csv").read_text(encoding="utf-8")
SAVES = 500


@contextmanager
def watching(*options):
    """Gives a function that saves Yamato's energies, one that reads the page, and the process."""
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "wano.csv")

        def save(energies):
            sheet.write_text(SHEET.replace("Wano,15,7,6,19", f"Wano,15,7,6,{energies}"), encoding="utf-8")

        def page():
            with urllib.request.urlopen(address) as response:
                return response.read().decode()

        save(19)
        command = [*SIMULATE, "island", "ratings", "--add", sheet, "--watch", "--json", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                address = re.search(r"http://\S+/", process.stderr.readline())[0]
                process.stdout.readline()
                yield save, page, process
            finally:
                process.kill()


def waits():
    firsts, lasts = [], []
    with watching() as (save, page, process):
        for energies in range(20, 27):
            started = time.perf_counter()
            save(energies)
            while f"{energies - 1} → {energies}: wins" not in page():
                time.sleep(0.02)
            firsts.append(time.perf_counter() - started)
            process.stdout.readline()
            lasts.append(time.perf_counter() - started)
    yield Ratio("what the edit did", statistics.median(firsts), most=1)
    yield Ratio("the finished answer", statistics.median(lasts))


def memory():
    held = []
    with watching("--only", "Luffy,Zoro,Garp,Yamato,Oden", "-n", "200") as (save, _, process):
        for number in range(SAVES):
            save(20 + number)
            process.stdout.readline()
            held.append(int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024)
    yield Ratio(
        f"megabytes after {SAVES} saves, and after 50", held[-1] / held[49], most=1.05, sides=(held[-1], held[49])
    )


def ratios():
    heading("The live page, seconds after a save", "", "")
    yield from waits()
    yield from memory()
