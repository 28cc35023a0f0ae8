"""files.py WAVEFALL: whole processes, from a file to a picture or to numbers, beside sox, ffmpeg and SciPy."""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

WAVEFALL = str(Path(sys.argv[1]).resolve())
SCIPY = """
import sys, numpy as np
from scipy import fft, signal
from scipy.io import wavfile
samples = wavfile.read(sys.argv[1])[1].astype("f4") / 32768
with fft.set_workers(-1):
    spectra = signal.stft(samples.T, nperseg=4096, noverlap=3072, padded=False)[2]
np.save("peer.npy", (20 * np.log10(np.maximum(2 * abs(spectra), 1e-10))).transpose(2, 0, 1))
"""


def measure(*commands):
    """The median seconds that these take one after another, and the most megabytes that one of them needs."""
    rounds, megabytes = [], 0
    while len(rounds) < 3 or (sum(rounds) < 3 and len(rounds) < 15):
        began = time.perf_counter()
        for command in commands:
            done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], check=True, capture_output=True)
            megabytes = max(megabytes, int(done.stderr.split()[-1]) / 1000)
        rounds.append(time.perf_counter() - began)
    return statistics.median(rounds), megabytes


def row(name, ours, *peers):
    cells = [f"{1000 * ours[0]:.0f} ms, {ours[1]:.0f} MB"]
    cells += [f"{1000 * seconds:.0f} ms, {megabytes:.0f} MB | {seconds / ours[0]:.1f}x" for seconds, megabytes in peers]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def make(name, seconds):
    """48 kHz 16-bit stereo: a sweep over pink noise, so that neither decoding nor compressing the picture is easy."""
    subprocess.run(["sox", "-R", "-r", "48000", "-c", "2", "-n", "-b", "16", name, "synth", str(seconds), "pinknoise",
                    "synth", str(seconds), "sine", "mix", "50/16000", "gain", "-9"], check=True)
    return name


def convert(source, target):
    subprocess.run(["ffmpeg", "-v", "error", "-i", source, target], check=True)
    return target


def pictures(name, files):
    sox = [["sox", file, "-n", "spectrogram", "-x", "1920", "-y", "513", "-o", "peer.png"] for file in files]
    ffmpeg = [["ffmpeg", "-v", "error", "-y", "-i", file, "-lavfi", "showspectrumpic=s=1920x1024:mode=separate", "peer.png"]
              for file in files[:10]]
    seconds, megabytes = measure(*ffmpeg)
    row(name, measure([WAVEFALL, "render", *files, "-o", "{}.png"]), measure(*sox),
        (seconds * len(files) / len(ffmpeg), megabytes))


def focusing(name, file):
    fixed = measure([WAVEFALL, "render", file, "--fft", "4096", "--range", "-120:0", "--scale", "log", "-o", "a.png"])
    automatic = measure([WAVEFALL, "render", file, "-o", "a.png"])
    print(f"| {name} | {1000 * fixed[0]:.0f} ms | {1000 * automatic[0]:.0f} ms | {automatic[0] / fixed[0] - 1:+.0%} |", flush=True)


def numbers(name, file):
    row(name, measure([WAVEFALL, "render", file, "-o", "ours.npy"]), measure([sys.executable, "-c", SCIPY, file]))
    ours, peer = (10 ** (np.load(result, "r")[-200:, :, 1:-1] / 20) for result in ("ours.npy", "peer.npy"))
    assert np.linalg.norm(ours - peer) < 1e-4 * np.linalg.norm(peer)


def measurements(name, file):
    row(name, measure([WAVEFALL, "measure", file, "--json"]),
        measure(["ffmpeg", "-v", "error", "-i", file, "-af", "ebur128=peak=true,astats", "-f", "null", "-"]))


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    short, long = make("short.wav", 10), make("long.wav", 600)
    subprocess.run(["sox", *[long] * 6, "hour.wav"], check=True)
    print("\n| To a PNG | Wavefall | sox | Ratio | ffmpeg | Ratio |\n|---|--:|--:|--:|--:|--:|")
    pictures("10 s WAV", [short])
    pictures("10 min WAV", [long])
    pictures("1 h WAV", ["hour.wav"])
    pictures("10 min FLAC", [convert(long, "long.flac")])
    pictures("10 min MP3", [convert(long, "long.mp3")])
    pictures("10 min Ogg", [convert(long, "long.ogg")])
    pictures("10 s FLAC", [convert(short, "short.flac")])
    pictures("200 WAVs of 3 s", [make(f"clip{i}.wav", 3) for i in range(200)])
    print("\n| To a PNG | Fixed settings | Automatic | Change |\n|---|--:|--:|--:|")
    for name, file in [("3 s WAV", "clip0.wav"), ("10 s WAV", short), ("20 s FLAC", make("20.flac", 20)), ("30 s MP3", make("30.mp3", 30)),
                       ("10 min WAV", long), ("10 min MP3", "long.mp3")]:
        focusing(name, file)
    print("\n| To .npy | Wavefall | SciPy | Ratio |\n|---|--:|--:|--:|")
    numbers("10 s WAV", short)
    numbers("10 min WAV", long)
    print("\n| `measure` | Wavefall | ffmpeg's `ebur128=peak=true,astats` | Ratio |\n|---|--:|--:|--:|")
    measurements("10 s WAV", short)
    measurements("10 min WAV", long)
