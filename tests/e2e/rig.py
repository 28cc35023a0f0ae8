"""Runs the real program and makes and reads its files. Nothing here shares code with it."""
import os
import re
import struct
import subprocess
import time
from pathlib import Path
from signal import SIGCONT, SIGSTOP

import numpy as np
import pytest
from PIL import Image
from scipy import signal

ROOT = Path(__file__).resolve().parents[2]
WAVEFALL = os.environ.get("WAVEFALL", str(ROOT / "build/wavefall"))
SAMPLES = ROOT.parent / "shared/samples"
VIRTUAL_MIC = ROOT / "tests/tools/with-virtual-mic"
RATE = 48000
SANITIZED = "WAVEFALL_SANITIZED" in os.environ

needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public sample files are absent")
needs_plain_build = pytest.mark.skipif(SANITIZED, reason="a sanitizer changes memory use and speed")


def command(*arguments, prefix=()):
    return [str(word) for word in (*prefix, WAVEFALL, *arguments)]


def run(*arguments, status=0, says=None, prefix=(), **options):
    """Checks the exit status, and that stderr is empty or one line that holds `says`."""
    options.setdefault("input", None if "stdin" in options else b"")
    done = subprocess.run(command(*arguments, prefix=prefix), capture_output=True, timeout=120, **options)
    check_outcome(done.returncode, done.stderr, status, says)
    return done.stdout.decode()


def check_outcome(returncode, stderr, status=0, says=None):
    """Fails with the program's own message, which may be a sanitizer's report."""
    text = stderr.decode(errors="replace")
    if "PIPEWIRE_MAY_DROP" in os.environ and "frames were lost" not in (says or ""):
        text = re.sub(r"wavefall: warning: \d{1,4} frames were lost.*\n", "", text)
    if "finishing the analysis" not in (says or ""):  # The note appears only if that takes a while.
        text = re.sub(r"wavefall: note: finishing the analysis.*\n", "", text)
    as_expected = text == "" if says is None else says in text and text.startswith("wavefall: ") and text.count("\n") == 1
    if returncode != status or not as_expected:
        pytest.fail(f"status {returncode}: {text}")


def levels(*arguments, **options):
    run("render", *arguments, "-o", "out.npy", **options)
    return np.load("out.npy")


def picture(*arguments, size="400x200", low=-120, **options):
    """A bare picture in dB, indexed [row from the bottom, column]."""
    run("render", *arguments, "--bare", "--colormap", "gray", "--size", size, "--range", f"{low}:0", "-o", "out.png", **options)
    return low - low * np.asarray(Image.open("out.png").convert("L"), float)[::-1] / 255


def sine(hz, seconds=1.0, amplitude=0.5, rate=RATE):
    return amplitude * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)


def noise(frames, channels=1, seed=1):
    return np.random.default_rng(seed).uniform(-0.9, 0.9, (frames, channels)).astype("f4")


def wav_bytes(samples, rate=RATE, declared=None, trailer=b""):
    """A float WAV. `declared` is the data size that its header claims."""
    samples = np.asarray(samples, "<f4")
    channels = samples.shape[1] if samples.ndim > 1 else 1
    size = samples.nbytes if declared is None else declared
    header = struct.pack("<4sI4s4sIHHIIHH4sI", b"RIFF", min(36 + size + len(trailer), 2**32 - 1), b"WAVE", b"fmt ", 16,
                         3, channels, rate, 4 * rate * channels % 2**32, 4 * channels, 32, b"data", size)
    return header + samples.tobytes() + trailer


def wav(samples, name="in.wav", **options):
    Path(name).write_bytes(wav_bytes(samples, **options))
    return name


def convert(source, target, *options):
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", source, *options, target], check=True, timeout=120)
    return target


def decode(path, channels):
    data = subprocess.run(["ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-"], check=True, capture_output=True, timeout=120).stdout
    return np.frombuffer(data, "<f4").reshape(-1, channels)


def spectra(samples, size=4096, hop=1024, window="hann"):
    """Amplitudes as the manual defines them, shaped (frames, channels, bins)."""
    samples = np.asarray(samples, float).reshape(len(samples), -1)
    weights = signal.get_window(window, size)
    padded = np.pad(samples, ((size // 2, size // 2), (0, 0)))
    frames = np.lib.stride_tricks.sliding_window_view(padded, size, axis=0)[::hop]
    amplitudes = 2 * abs(np.fft.rfft(frames * weights)) / weights.sum()
    amplitudes[..., [0, -1]] /= 2
    return amplitudes


def assert_matches(decibels, amplitudes, tolerance=1e-5):
    assert decibels.shape == amplitudes.shape and decibels.dtype == np.float32
    assert np.linalg.norm(10 ** (decibels / 20.0) - amplitudes) <= tolerance * np.linalg.norm(amplitudes)


def wait_for(condition, seconds=30, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result


def wait_for_recording(frames, name="take.wav"):
    """Waits until the file has grown by this many stereo frames."""
    size = Path(name).stat().st_size if Path(name).exists() else 0
    wait_for(lambda: Path(name).exists() and Path(name).stat().st_size > size + 8 * frames)


def preload(module):
    """A command prefix that loads one of the tests' stand-ins for hardware. More variables may follow it."""
    return ["env", f"LD_PRELOAD={Path(WAVEFALL).with_name(module + '.so')}"]


def microphones(a=None, b=None):
    """A command prefix that loops these samples on mic_a (48 kHz stereo) and mic_b (44.1 kHz mono). The program's
    process id goes into the file `pid`, and the rig's folder into `rig`."""
    prefix = [VIRTUAL_MIC]
    for name, samples in (("a", a), ("b", b)):
        if samples is not None:
            np.asarray(samples, "<f4").tofile(f"{name}.f32")
            prefix += [f"--{name}", f"{name}.f32"]
    return [*prefix, "--", "sh", "-c", 'echo $$ >pid; echo "$VMIC_DIR" >rig; exec "$@"', "sh"]


def listener():
    """A command prefix that adds the output `tapped`, which plays into mic_a. See `played` and `heard`."""
    Path("tapped.conf").write_text("""
        pcm.tapped_sink { type pulse device sink_a handle_underrun false }
        pcm.tapped { type asym playback.pcm { type file slave.pcm tapped_sink file "played.f32" format raw } }""")
    script = """cat tapped.conf >>"$ALSA_CONFIG_PATH"
        parec --raw --format=float32le --rate=48000 --channels=1 --latency-msec=20 -d sink_a.monitor >heard.f32 2>/dev/null &
        timeout 30 sh -c 'until [ -s heard.f32 ]; do sleep 0.02; done' && exec "$@" """
    return [*microphones(), "sh", "-c", script, "sh"]


def floats_in(name):
    data = Path(name).read_bytes() if Path(name).exists() else b""
    return np.frombuffer(data[: len(data) // 4 * 4], "<f4")


def played():
    """The left channel of exactly what the program gave to the output `tapped`, however busy the machine was."""
    return floats_in("played.f32")[::2]


def heard():
    """What the sound server made of that, at 48 kHz. A busy machine can add silence anywhere, but drops nothing."""
    return floats_in("heard.f32")


def burst_in(samples):
    """The samples from the first audible one to the last."""
    audible = np.flatnonzero(abs(samples) > 1e-4)
    return samples[audible[0] : audible[-1] + 1]


def tone_in(samples, rate=RATE):
    """The frequency and amplitude that a sine has most of the time, so that breaks in it do not matter."""
    before, now, after = (np.asarray(part, float) for part in (samples[:-2], samples[1:-1], samples[2:]))
    loud = abs(now) > abs(now).max() / 2
    step = np.arccos(np.median((before + after)[loud] / (2 * now[loud])))
    return step * rate / (2 * np.pi), np.sqrt(np.median((now**2 - before * after)[loud])) / np.sin(step)


def in_rig(*words):
    """Runs a command beside the program, on the rig that is running, and returns its output."""
    folder = Path("rig").read_text().strip()
    environment = {**os.environ, "VMIC_DIR": folder, "VMIC_A": "48000 2", "VMIC_B": "44100 1", "PATH": f"{folder}/bin:{os.environ['PATH']}",
                   "PULSE_SERVER": f"unix:{folder}/socket", "PULSE_COOKIE": f"{folder}/cookie"}
    return subprocess.run(words, env=environment, check=True, stdout=subprocess.PIPE, timeout=60).stdout


def signal_server(number):
    os.kill(int(Path(Path("rig").read_text().strip(), "server.pid").read_text()), number)


# What brings each about, and what ends it.
FAULTS = {
    "unplugged": (lambda: in_rig("vmic-unplug", "a"), lambda: in_rig("vmic-replug", "a")),
    "dead server": (lambda: in_rig("vmic-unplug"), lambda: in_rig("vmic-replug")),
    "frozen server": (lambda: signal_server(SIGSTOP), lambda: signal_server(SIGCONT)),
}


def assert_is_the_loop(heard, loop):
    """Bit for bit, from its first frame that is not the sound server's opening silence."""
    heard = heard[np.flatnonzero(heard.any(1))[0] :]
    (first,) = np.flatnonzero((loop == heard[0]).all(1))
    assert len(heard) > RATE / 2 and (heard == loop[(first + np.arange(len(heard))) % len(loop)]).all()


def send_signal(number):
    os.kill(int(Path("pid").read_text()), number)
