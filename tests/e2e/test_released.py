"""What release 0.1 stored opens whole."""
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from desktop import close, two_tones
from rig import ROOT, decode, run, wait_for

RELEASED = ROOT / "tests/data/0.1"
SETTINGS = Path("config/wavefall/settings.ini")


def saved_trace(desktop):
    for old in Path("traces").glob("*.txt"):
        old.unlink()
    (trace,) = wait_for(lambda: list(Path("traces").glob("*.txt"))[:1] or desktop.keys("shift+s"), pause=0.3)
    return trace.read_text()


def launch(start, desktop, *options, prefix=None):
    program = start("--view", "spectrum", "--output-dir", "traces", "--stats", "stats.json", *options,
                    prefix=two_tones() if prefix is None else prefix)
    desktop.focus()
    return program


@pytest.mark.parametrize("name", ["recording.wav", "recording.flac"])
def test_a_recording(name):
    found = json.loads(run("measure", RELEASED / name, "--json", "--record", "copy.wav"))
    channels = len(found["channels"])
    assert found["frames"] > 0 and np.array_equal(decode("copy.wav", channels), decode(RELEASED / name, channels))


def test_settings_keep_every_value_and_a_stereo_calibration_waits_for_its_channel(desktop, start):
    SETTINGS.parent.mkdir(parents=True)
    shutil.copyfile(RELEASED / "settings.ini", SETTINGS)
    program = launch(start, desktop, "--trace", RELEASED / "trace.txt")
    assert len(np.loadtxt(saved_trace(desktop).splitlines(), comments="*")) == 8192 / 2 - 1
    assert close(desktop, program)["input"] == "mic_b"

    program = launch(start, desktop, "--device", "mic_a")
    assert "Unit: dBFS" in saved_trace(desktop)
    desktop.keys("d", "End", "Up", "Up", "Return", "Down", "Return")
    text = wait_for(lambda: "channel 2" in (trace := saved_trace(desktop)) and trace)
    close(desktop, program)
    hz, db = max(np.loadtxt(text.splitlines(), comments="*"), key=lambda row: row[1])
    assert "Unit: dB SPL" in text and (hz, db) == pytest.approx((3000, 114 - 20), abs=0.1)
    lines = set(SETTINGS.read_text().splitlines())
    assert lines >= {*(RELEASED / "settings.ini").read_text().splitlines(), "input-channel = 2"}


def test_the_calibration_of_a_mono_microphone_goes_on_applying(jack, desktop, start):
    SETTINGS.parent.mkdir(parents=True)
    SETTINGS.write_text((RELEASED / "settings.ini").read_text().replace("mic_a", "system"))
    program = launch(start, desktop, "--device", "system", prefix=())
    assert "Unit: dB SPL" in saved_trace(desktop)
    close(desktop, program)
