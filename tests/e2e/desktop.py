"""A private X server: its pixels, keyboard and mouse."""
import json
import struct
import subprocess
from pathlib import Path

import numpy as np

from rig import check_outcome, microphones, sine, wait_for

WIDTH, HEIGHT = 1280, 720
ALARM, PANEL = 0xFF5257, 0x181B21
GRAY = ("--colormap", "gray", "--range", "-120:0", "--scale", "log", "--fft", 4096, "--stats", "stats.json")


def two_tones():
    """1 kHz at -6 and, on the right only, 3 kHz at -20; and 5 kHz at -12 on the other microphone."""
    return microphones(np.c_[sine(1000), sine(3000, amplitude=0.1)], sine(5000, amplitude=0.25, rate=44100))


def close(desktop, program, seconds=30, **outcome):
    """Quits, checks the outcome and returns the statistics."""
    desktop.keys("ctrl+q")
    errors = program.communicate(timeout=seconds)[1]
    check_outcome(program.returncode, errors, **outcome)
    return json.loads(Path("stats.json").read_text())


def plot_of(rgb):
    """Where the spectrogram is, as (rows, columns), given --colormap gray: nothing else is a pure grey."""
    gray = (rgb[..., 0] == rgb[..., 1]) & (rgb[..., 1] == rgb[..., 2])

    def longest_run(mask):
        found = np.flatnonzero(mask)
        longest = max(np.split(found, np.flatnonzero(np.diff(found) > 2) + 1), key=len)
        return slice(longest[0], longest[-1] + 1) if len(longest) else slice(0, 0)

    columns = longest_run(gray.mean(0) > 0.4)
    beside_notice = gray[:, columns][:, -10:].sum(1) == 10
    return longest_run((gray.mean(1) > 0.4) | beside_notice), columns


class Desktop:
    def __init__(self, folder):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", folder, "-screen", "0", f"{WIDTH}x{HEIGHT}x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.display = ":" + self.server.stdout.readline().decode().strip()
        dump = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")
        header = struct.unpack(">25I", dump[:100])
        self.pixels = dump[header[0] + 12 * header[19]:][: WIDTH * HEIGHT * 4].reshape(HEIGHT, WIDTH, 4)
        self.size = (WIDTH, HEIGHT)

    def close(self):
        self.server.terminate()
        self.server.wait(30)

    def do(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, timeout=30).stdout.decode()

    def focus(self):
        wait_for(lambda: self.pixels.any())
        self.window = self.do("search", "--sync", "--onlyvisible", "--name", "Wavefall").split()[0]
        self.do("mousemove", 700, 715, "windowfocus", "--sync", self.window)

    def keys(self, *keys):
        self.do("key", "--delay", 60, *keys)

    def drag(self, start, end, shift=False):
        self.do("mousemove", *start, *["keydown", "shift"] * shift, "mousedown", 1, "mousemove", *end, "mouseup", 1,
                *["keyup", "shift"] * shift, "mousemove", 700, 715)

    def resize(self, width, height):
        self.do("windowsize", self.window, width, height)
        self.size = (width, height)

    def rgb(self):
        return np.array(self.pixels[: self.size[1], : self.size[0], 2::-1])

    def plot(self):
        """The spectrogram in dB, indexed [row from the bottom, column]."""
        rgb = self.rgb()
        return rgb[plot_of(rgb)][::-1, :, 0] * (120 / 255) - 120

    def shows_tone(self, hz, dbfs, top_hz=24000, column=-8, linear=False):
        """Whether the loudest row of a column is where that tone belongs, at its level less scalloping."""
        plot = self.plot()
        if plot.shape[0] < 200 or plot.shape[1] < 300:
            return False
        levels = plot[:, column]
        row = len(levels) * (hz / top_hz if linear else np.log(hz / 20) / np.log(top_hz / 20)) - 0.5
        return abs(np.flatnonzero(levels == levels.max()).mean() - row) <= 1.5 and -1.8 < levels.max() - dbfs < 0.4

    def shows_noise(self, column):
        plot = self.plot()
        return plot.shape[1] >= 300 and np.median(plot[:, column]) > -60

    def count(self, colour):
        return int((self.rgb() == [colour >> 16, colour >> 8 & 255, colour & 255]).all(2).sum())

    def has_notice(self):
        """Whether a message's panel lies over the top of the plot."""
        return (self.rgb()[89:112, 400:700] == [PANEL >> 16, PANEL >> 8 & 255, PANEL & 255]).all(2).mean() > 0.3
