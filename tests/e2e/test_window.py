"""The real window, on virtual microphones."""
import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import ALARM, GRAY, close, plot_of, two_tones
from rig import assert_is_the_loop, check_outcome, decode, microphones, noise, run, send_signal, sine, wait_for, wav, wav_bytes


def test_switching_input_through_the_list(desktop, start):
    rig = two_tones()
    names = [entry["name"] for entry in json.loads(run("devices", "--json", prefix=rig))["inputs"]]
    program = start("--device", "mic_a", *GRAY, prefix=rig)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    steps = names.index("mic_b") - names.index("mic_a")
    desktop.keys("d", *["Down" if steps > 0 else "Up"] * abs(steps), "Return")
    wait_for(lambda: desktop.shows_tone(5000, -12))
    stats = close(desktop, program)
    assert (stats["input"], stats["backend"], stats["frames_dropped"]) == ("mic_b", "cpu", 0)


def test_channel_rate_and_scale_change_while_running(desktop, start):
    program = start(*GRAY, prefix=two_tones())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-60))
    desktop.keys("c", "Down", "Down", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(3000, -20, column=-60))
    desktop.keys("l", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(3000, -20, linear=True))
    desktop.keys("a", "Up", "Up", "Return")
    wait_for(lambda: desktop.shows_tone(3000, -20, top_hz=16000, linear=True))
    assert close(desktop, program)["sample_rate"] == 32000


def test_pause_freezes_the_view_and_resizing_keeps_it(desktop, start):
    program = start("--signal", "sine:2000:-30", *GRAY)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(2000, -30, column=-100))
    desktop.keys("space")
    time.sleep(0.5)
    frozen = desktop.plot()
    heard = (frozen.max(0) > -40).mean()
    time.sleep(1)
    assert (desktop.plot() == frozen).all()
    desktop.resize(800, 500)
    wait_for(lambda: desktop.plot().shape[1] < 700 and desktop.shows_tone(2000, -30))
    wait_for(lambda: abs((desktop.plot().max(0) > -40).mean() - heard) < 0.01)
    desktop.keys("space")
    wait_for(lambda: (desktop.plot().max(0) > -40).mean() > heard + 0.15)
    first = np.flatnonzero(desktop.plot().max(0) > -40)[0]
    assert desktop.plot().max(0)[first + 10 :].min() > -32  # what came during the pause is there
    assert close(desktop, program)["frames_dropped"] == 0


def test_without_a_microphone_it_shows_the_demo(desktop, start):
    program = start(*GRAY)
    desktop.focus()
    wait_for(lambda: desktop.plot().size and desktop.plot()[:400].max() > -40)
    assert close(desktop, program)["input"] == "demo"


def test_clip_marks_stay_until_cleared(desktop, start):
    program = start("-", *GRAY, stdin=subprocess.PIPE)
    program.stdin.write(wav_bytes(sine(1000), declared=0))
    program.stdin.flush()
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    unclipped = desktop.count(ALARM)
    program.stdin.write(np.r_[1, sine(4000)].astype("<f4").tobytes())
    program.stdin.flush()
    wait_for(lambda: desktop.shows_tone(4000, -6) and desktop.count(ALARM) > unclipped)
    desktop.keys("x")
    wait_for(lambda: desktop.count(ALARM) == unclipped)
    desktop.keys("ctrl+q")
    assert program.wait(30) == 0  # although the pipe is still open


def test_the_record_key_saves_exactly_what_was_heard(desktop, start):
    loop = noise(48000, 2)
    program = start("--output-dir", "takes", *GRAY, prefix=microphones(loop))
    desktop.focus()
    wait_for(lambda: desktop.shows_noise(column=-50))
    assert not list(Path("takes").iterdir())
    desktop.keys("r")
    wait_for(lambda: any(take.stat().st_size > 400000 for take in Path("takes").iterdir()))
    desktop.keys("r")
    close(desktop, program)
    (take,) = Path("takes").glob("wavefall-*.wav")
    assert_is_the_loop(decode(take, 2), loop)


def test_a_file_is_shown_whole_and_duration_closes_the_window(desktop):
    wav(np.r_[sine(500, 20), sine(8000, 20)])
    run("in.wav", "--duration", 30, "--screenshot", "shot.png", *GRAY)
    rgb = np.asarray(Image.open("shot.png").convert("RGB"))
    loudest = rgb[plot_of(rgb)][::-1, :, 0].argmax(0)
    assert rgb.shape == (720, 1280, 3) and abs((loudest < 380).mean() - 2 / 3) < 0.005
    assert json.loads(Path("stats.json").read_text())["frames_captured"] == 30 * 48000


@pytest.mark.parametrize("view", ["spectrum", "scope"])
def test_a_short_file_is_measured_before_the_window_closes(desktop, view):
    run(wav(sine(1000)), "--view", view, "--duration", 1, "--screenshot", "shot.png")
    red, green, blue = np.moveaxis(np.asarray(Image.open("shot.png").convert("RGB"))[100:600, 60:800], 2, 0)
    assert ((red < 100) & (green > 150) & (blue > 150)).any(1).mean() > 0.5  # the rows that the trace crosses


def test_an_interrupt_completes_every_output(desktop, start):
    program = start("--record", "take.wav", "--screenshot", "shot.png", *GRAY, prefix=two_tones())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    send_signal(signal.SIGTERM)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors)
    assert len(decode("take.wav", 2)) == json.loads(Path("stats.json").read_text())["frames_captured"] > 0
    assert Image.open("shot.png").size == (1280, 720)
