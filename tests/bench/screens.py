"""screens.py WAVEFALL: the CPU that the live window takes at two sizes, off screen, while it hears noise."""
import array
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RIG = Path(__file__).resolve().parents[1] / "tools/with-virtual-mic"
SETTLE_S, MEASURE_S = 4, 10
SIZES = [("1280x720", 1), ("3840x2160", 1), ("3840x2160", 2)]


def cpu_seconds(process):
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def percent_of_a_core(folder, environment, size, scale):
    command = [RIG, "--a", folder / "noise.f32", "--", "sh", "-c", 'echo $$; exec "$@"', "sh",
               sys.argv[1], "--size", size, "--ui-scale", str(scale)]
    machine = {**os.environ, "SDL_VIDEODRIVER": "offscreen", "XDG_CONFIG_HOME": str(folder), **environment}
    with subprocess.Popen(command, env=machine, stdout=subprocess.PIPE) as rig:
        process = int(rig.stdout.readline())
        time.sleep(SETTLE_S)
        before = cpu_seconds(process)
        time.sleep(MEASURE_S)
        used = cpu_seconds(process) - before
        rig.terminate()
    return 100 * used / MEASURE_S


def main():
    print("\n| Drawing | 1280x720 | 3840x2160 | 3840x2160 at scale 2 |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder, dice = Path(name), random.Random(1)
        (folder / "noise.f32").write_bytes(array.array("f", (dice.gauss(0, 0.05) for _ in range(480000))).tobytes())
        for title, environment in [("As Wavefall chooses", {}), ("In software", {"SDL_RENDER_DRIVER": "software"})]:
            small, *large = (percent_of_a_core(folder, environment, *size) for size in SIZES)
            print(f"| {title} | {small:.1f}% | " + " | ".join(f"{cpu:.1f}%, {cpu / small:.2f}x" for cpu in large) + " |", flush=True)


main()
