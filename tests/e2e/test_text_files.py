"""Calibrations, traces and settings, as spreadsheets and editors save them."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rig import ROOT, run, sine, wav

RELEASED_TRACE = (ROOT / "tests/data/0.1/trace.txt").read_text()
SETTINGS = Path("config/wavefall/settings.ini")

CALIBRATIONS = {
    "plain": b"100\t-1.5\n1000\t-2.5\n10000\t6.5\n",
    "thousands commas": b"100\t-1.5\n1,000\t-2.5\n10,000\t6.5\n",
    "thousands points": b"100;-1,5\r\n1.000;-2,5\r\n10.000;6,5\r\n",
    "thousands spaces": b"100;-1,5\n1 000;-2,5\n10 000;6,5\n",
    "French Excel": "Fréquence;Niveau (dB)\r\n100;-1,5\r\n1\u00a0000;-2,5\r\n10\u00a0000;6,5\r\n".encode("cp1252"),
    "minus sign": "100;\u22121,5\n1\u202f000;\u22122,5\n10\u202f000;6,5\n".encode(),
    "Unicode text": "Mic 7\t\r\n\t\r\nHz\tdB\r\n100\t-1.5\r\n1000\t-2.5\r\n10000\t6.5\r\n".encode("utf-16"),
    "other columns": b'Remarks,LEVEL (DB),FREQUENCY (HZ)\n"low, noisy",-1.5,100\n,-2.5,1000\nsecond try,6.5,10000\n',
    "kilohertz": b"Frequency (kHz),Level (dB)\n0.1,-1.5\n1,-2.5\n10,6.5\n",
}


@pytest.mark.parametrize("name", CALIBRATIONS)
def test_a_calibration_corrects_alike_however_it_was_saved(name):
    Path("mic.txt").write_bytes(CALIBRATIONS[name])
    found = json.loads(run("measure", wav(sine(1000, 2, 0.1)), "--json", "--calibration", "mic.txt"))
    assert found["channels"][0]["level_db"] == pytest.approx(-17.5, abs=0.05)


@pytest.mark.parametrize("content, says", [
    (b"100\t-1\n1,000\t-2\n", "in line 2, the comma could be a decimal mark or a thousands separator"),
    (b"100 -1.5\n1 000 -2.5\n", "in line 2, a space could separate thousands or two numbers"),
    ("100\t\u22121.5\n1000\t2.5\n2000\t3.5\n".encode("utf-16"), "line 1 has a special character in a number, or is not UTF-8"),
], ids=["comma", "space", "minus sign in UTF-16"])
def test_an_unclear_calibration_is_refused_with_the_cause(content, says):
    Path("mic.txt").write_bytes(content)
    run("measure", wav(sine(1000)), "--calibration", "mic.txt", status=1, says=says)


def screenshot(*options, **outcome):
    subprocess.run(["xdotool", "mousemove", "0", "0"], check=True, timeout=60)
    run(wav(sine(1000)), "--duration", 1, "--screenshot", "shot.png", *options, **outcome)
    return np.asarray(Image.open("shot.png"))


def picture_of_trace(text, encoding="utf-8"):
    Path("trace.txt").write_bytes(text.encode(encoding))
    return screenshot("--view", "spectrum", "--trace", "trace.txt")


def test_a_trace_is_shown_only_in_its_own_unit_however_it_was_saved(desktop):
    in_another_unit = RELEASED_TRACE.replace("dBFS", "dB SPL")
    shown, hidden = picture_of_trace(RELEASED_TRACE), picture_of_trace(in_another_unit)
    assert (shown != hidden).any()
    assert (picture_of_trace(RELEASED_TRACE.replace("\n", "  \r\n")) == shown).all()
    assert (picture_of_trace(RELEASED_TRACE.upper()) == shown).all()
    assert (picture_of_trace(in_another_unit, "utf-16") == hidden).all()


def store_settings(content):
    SETTINGS.parent.mkdir(parents=True)
    SETTINGS.write_bytes(content)


def test_a_comment_may_follow_a_quoted_setting(desktop):
    store_settings(b'size = "800x500" ; for the laptop\n')
    assert screenshot().shape[:2] == (500, 800)


@pytest.mark.parametrize("content, says", [
    ("fft = 512\r\n".encode("utf-16"), "save them as UTF-8"),
    (b"fft = 512 # fast\n", "a comment must start with a semicolon"),
    ("fft =\u00a0512\n".encode(), "has a no-break space"),
], ids=["UTF-16", "comment", "no-break space"])
def test_ignored_settings_are_reported_with_the_cause(desktop, content, says):
    store_settings(content)
    screenshot(says=says)
    assert SETTINGS.with_suffix(".ini.damaged").read_bytes() == content
