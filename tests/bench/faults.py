"""faults.py WAVEFALL: how soon the window tells of a fault, recovers and quits, and what it costs while idle."""
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["WAVEFALL"] = str(Path(sys.argv[1]).resolve())
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from desktop import GRAY, Desktop, two_tones
from rig import FAULTS, command, wait_for


def seconds_until(action, condition):
    began = time.monotonic()
    action()
    wait_for(condition, pause=0.005)
    return f"{time.monotonic() - began:.2f} s"


def launch():
    program = subprocess.Popen(command("--backend", "cpu", *GRAY, prefix=two_tones()), stderr=subprocess.DEVNULL)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-100))
    return program


def percent_of_a_core(seconds=5):
    threads = list(Path(f"/proc/{Path('pid').read_text().strip()}/task").iterdir())
    used = lambda: sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads)
    before = used()
    time.sleep(seconds)
    return f"{(used() - before) / seconds / 1e7:.1f}%"


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    desktop = Desktop(Path(folder))
    os.environ.update(DISPLAY=desktop.display, XDG_CONFIG_HOME=folder)
    print("\n| Fault | Message | Sound again, once it is over | Quitting during it |\n|---|--:|--:|--:|")
    for name, (lose, restore) in FAULTS.items():
        program = launch()
        process = Path(f"/proc/{Path('pid').read_text().strip()}")
        message = seconds_until(lose, desktop.has_notice)
        time.sleep(1)
        recovery = seconds_until(restore, lambda: not desktop.has_notice())
        lose()
        wait_for(desktop.has_notice)
        print(f"| {name.capitalize()} | {message} | {recovery} | {seconds_until(lambda: desktop.keys('ctrl+q'), lambda: not process.exists())} |")
        program.wait()

    program = launch()
    desktop.do("windowunmap", "--sync", desktop.window)
    time.sleep(1)
    hidden = percent_of_a_core()
    desktop.do("windowmap", "--sync", desktop.window)
    desktop.focus()
    desktop.keys("space", "d", "End", "Up", "Return")
    time.sleep(2)
    print(f"\nHidden and listening, it uses {hidden} of a core; paused with no input, {percent_of_a_core()}.")
    program.terminate()
    program.wait()
    desktop.close()
