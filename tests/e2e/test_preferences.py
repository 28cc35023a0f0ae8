"""What the window remembers."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, close, two_tones
from rig import levels, run, sine, wait_for, wav

SETTINGS = Path("config/wavefall/settings.ini")


def store(content):
    SETTINGS.parent.mkdir(parents=True, exist_ok=True)
    SETTINGS.write_bytes(content)


def screenshot(*options, **outcome):
    subprocess.run(["xdotool", "mousemove", "0", "0"], check=True, timeout=60)
    run(wav(sine(1000)), "--duration", 1, "--screenshot", "shot.png", *options, **outcome)
    return np.asarray(Image.open("shot.png"))


def test_changes_are_remembered_and_options_are_not(desktop, start):
    program = start("--device", "mic_a", *GRAY, prefix=two_tones())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    desktop.keys("l", "Down", "Return", "d", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(5000, -12, linear=True))
    close(desktop, program)
    assert SETTINGS.read_text() == "[wavefall]\nformat = 1\ndevice = mic_b\nhost-api = ALSA\nscale = linear\n"
    assert [file.name for file in SETTINGS.parent.iterdir()] == ["settings.ini"]

    program = start("--colormap", "gray", "--range", "-120:0", "--stats", "stats.json", prefix=two_tones())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(5000, -12, linear=True))
    assert close(desktop, program)["input"] == "mic_b"


def test_a_window_keeps_what_another_has_saved_meanwhile(desktop, start):
    store(b"fft = 512\nscale = mel\n")
    program = start("--signal", "demo", *GRAY)
    desktop.focus()
    calibration = "[calibration]\ninput = mic_a\nspl-offset = 114.000\n"
    store(b"fft = 1024\nscale = mel\n" + calibration.encode())
    desktop.keys("l", "Home", "Down", "Return")
    close(desktop, program)
    assert SETTINGS.read_text() == "[wavefall]\nformat = 1\nfft = 1024\nscale = log\n\n" + calibration


def test_options_come_first_and_render_ignores_the_file(desktop):
    plain, frames = screenshot("--fft", 512), levels("in.wav").shape
    store(b"fft = 16384\nchannel = max\n")
    assert (screenshot("--fft", 512) == plain).all() and levels("in.wav").shape == frames


@pytest.mark.parametrize("content", [
    b"[wavefall]\nformat = 1\nfft = 512\nscale = mel\nsize = 800x500\n",
    b"\xef\xbb\xbf; mine\r\n\r\n[Wavefall]\r\nFFT: 512\r\n   Scale=MEL\r\n\r\n\tsize = 800X500",
    b"[wavefall]\rfft = 512\r\rscale = mel\rsize = 800x500\r",
])
def test_a_file_as_people_type_it(desktop, content):
    expected = screenshot("--fft", 512, "--scale", "mel", "--size", "800x500")
    store(content)
    assert (screenshot() == expected).all() and SETTINGS.read_bytes() == content


@pytest.mark.parametrize("content, says", [
    (b"scale = mel\nfft = 1000\n", 'line 2 of the saved settings was ignored ("fft = 1000")'),
    (b"scale = mel\nrecord = a.wav\n", "line 2"),
    (b"\xff\xfe\x01\x02\nscale = mel\n", "line 1"),
    (b"#" * 2**21, "1 MB"),
], ids=["value", "name", "bytes", "size"])
def test_a_damaged_file_is_reported_and_kept(desktop, content, says):
    store(content)
    screenshot(says=says)
    assert SETTINGS.with_suffix(".ini.damaged").read_bytes() == content and not Path("a.wav").exists()
    assert ("scale = mel" in SETTINGS.read_text()) == (b"mel" in content)
    screenshot()


def test_a_missing_device_is_not_replaced_by_another_microphone(desktop):
    store(b"device = USB Audio\nhost-api = ALSA\n")
    run("--duration", 0.2, *GRAY, prefix=two_tones())
    assert json.loads(Path("stats.json").read_text())["input"] == "demo" and b"USB Audio" in SETTINGS.read_bytes()
