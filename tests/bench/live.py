"""live.py WAVEFALL: the real window on a virtual microphone, without a GPU, beside ffplay."""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

METER = Path(__file__).resolve().parents[1] / "tools/live-meter"
FFPLAY = ("env SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 ffplay -v error -fflags nobuffer "
          "-probesize 32 -analyzeduration 0 -f pulse -fragment_size 1024 -i default -showmode rdft -x 1280 -y 720")


def row(name, command, *options):
    with tempfile.TemporaryDirectory() as empty:
        machine = {**os.environ, "XDG_CONFIG_HOME": empty, "OCL_ICD_VENDORS": empty, "CUDA_VISIBLE_DEVICES": "",
                   "PIPEWIRE_ALSA_ROOT": METER.parents[2] / "build/pipewire-alsa"}
        found = json.loads(subprocess.run([METER, *options, "--", *command], env=machine, check=True, capture_output=True).stdout)
    print(f"| {name} | {found['start_ms']} ms | {found['latency_ms']} ms | {found['cpu_percent']}% | {found['rss_mb']} MB |", flush=True)


print("\n| Live at 1280x720 | First pixels | Latency | CPU | Memory |\n|---|--:|--:|--:|--:|")
row("ffplay", FFPLAY.split())
row("Wavefall", sys.argv[1:])
row("ffplay on PipeWire", FFPLAY.split(), "--pipewire")
row("Wavefall on PipeWire", sys.argv[1:], "--pipewire")
row("Wavefall, in the spectrogram itself", sys.argv[1:], "--region", "900", "80", "1038", "560")
for option in ("--mode=reassigned", "--mode=multires", "--pitch", "--view=spectrum", "--view=scope", "--view=meters", "--whiten",
               "--view=persistence", "--view=waveform", "--view=spectrogram,spectrum,meters"):
    row(f"`{option}`", [sys.argv[1], option])
