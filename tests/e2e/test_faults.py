"""What happens to real machines: devices, servers, drivers and disks that fail, and too much to do."""
import json
import os
import signal
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import ALARM, GRAY, close, plot_of, two_tones
from rig import (FAULTS, RATE, assert_is_the_loop, assert_matches, check_outcome, decode, in_rig, microphones,
                 needs_plain_build, noise, preload, run, send_signal, sine, spectra, wait_for, wait_for_recording)


def longest_silence(samples):
    sounding = np.flatnonzero(samples.any(1))
    at = np.diff(sounding).argmax()
    return sounding[at] + 1, sounding[at + 1]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lost_microphone_leaves_a_gap_and_is_taken_up_again(desktop, start, fault):
    lose, restore = FAULTS[fault]
    loop = (sine(1000)[:, None] + 1e-4 * noise(RATE, 2)).astype("f4")
    program = start("--device", "mic_a", "--record", "take.wav", *GRAY, prefix=microphones(loop, sine(5000, rate=44100)))
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-100))
    lose()
    lost = time.monotonic()
    wait_for(desktop.has_notice)
    wait_for(lambda: desktop.plot()[50:400, -100:].max() == -120)  # no other microphone stands in
    away = time.monotonic() - lost
    restore()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-100) and desktop.shows_tone(1000, -6) and not desktop.has_notice())
    stats = close(desktop, program)
    assert (stats["input"], stats["reconnects"]) == ("mic_a", 1) and stats["frames_dropped"] > (away - 0.2) * RATE

    heard = decode("take.wav", 2)
    first, end = longest_silence(heard)
    assert len(heard) == stats["frames_captured"] + stats["frames_dropped"] and end - first >= stats["frames_dropped"]
    assert_is_the_loop(heard[:first], loop)
    assert_is_the_loop(heard[-RATE * 3 // 4 :], loop)


@pytest.mark.parametrize("fault", FAULTS)
def test_the_history_can_be_saved_and_the_window_closed_while_it_is_lost(desktop, start, fault):
    loop = noise(30011, 2)
    program = start("--history", 30, *GRAY, prefix=microphones(loop))
    desktop.focus()
    wait_for(lambda: desktop.shows_noise(column=-100))
    FAULTS[fault][0]()
    wait_for(desktop.has_notice)
    desktop.keys("ctrl+s")
    (saved,) = wait_for(lambda: list(Path().glob("wavefall-*.wav")))
    close(desktop, program, says="did not come back", seconds=15)  # PortAudio would hold it for a minute
    heard = decode(saved, 2)
    assert_is_the_loop(heard[: np.flatnonzero(heard.any(1))[-1]], loop)


def test_a_long_loss_does_not_push_audio_out_of_the_history(desktop, start):
    program = start("--history", 2, *GRAY, prefix=two_tones())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-950))
    in_rig("vmic-unplug", "a")
    time.sleep(3)
    desktop.keys("ctrl+s")
    (saved,) = wait_for(lambda: list(Path().glob("wavefall-*.wav")))
    assert close(desktop, program, says="did not come back")["frames_dropped"] > 2 * RATE
    assert decode(saved, 2).any(1).sum() > RATE


@pytest.mark.parametrize("returns", [True, False])
def test_render_waits_for_a_lost_microphone(start, returns):
    program = start("render", "--device", "mic_a", "--record", "take.wav", "-o", "out.npy", "--stats", "stats.json",
                    prefix=microphones(noise(30011, 2)))
    wait_for_recording(RATE // 2)
    in_rig("vmic-unplug", "a")
    assert b"stopped delivering" in program.stderr.readline()
    if returns:
        in_rig("vmic-replug", "a")
        wait_for_recording(2 * RATE)
    send_signal(signal.SIGINT)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, status=int(not returns), says="frames were lost" if returns else "did not come back")
    assert json.loads(Path("stats.json").read_text())["reconnects"] == returns
    assert_matches(np.load("out.npy"), spectra(decode("take.wav", 2)))


def test_opening_the_list_finds_a_new_alias_and_does_not_cut_the_recording(desktop, start):
    loop = noise(30011, 2)
    rig = [*microphones(loop, sine(5000, amplitude=0.25, rate=44100)), "sh", "-c", 'vmic-unplug b; exec "$@"', "sh"]
    program = start("--device", "mic_a", "--record", "take.wav", *GRAY, prefix=rig)
    desktop.focus()
    in_rig("vmic-replug", "b")
    desktop.keys("d")
    wait_for_recording(2 * RATE)
    desktop.keys("Escape", "r", "d", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(5000, -12))
    stats = close(desktop, program)
    assert (stats["input"], stats["frames_dropped"]) == ("mic_b", 0)
    assert_is_the_loop(decode("take.wav", 2), loop)


def test_capture_from_jack_and_its_death(desktop, start, jack):
    program = start("--device", "system", "--record", "take.wav", *GRAY)
    desktop.focus()
    wait_for_recording(RATE // 2)
    alarms = desktop.count(ALARM)
    jack.kill()
    wait_for(lambda: desktop.count(ALARM) > alarms + 300)  # the gap's bar
    stats = close(desktop, program, status=1, says="did not come back", seconds=15)
    assert stats["sample_rate"] == 96000 and stats["frames_dropped"] > 0
    assert len(decode("take.wav", 1)) == stats["frames_captured"] + stats["frames_dropped"]


def test_the_death_of_a_jack_server_that_is_not_in_use_does_no_harm(desktop, start, jack):
    rig = [*two_tones(), "env", f"JACK_DEFAULT_SERVER={os.environ['JACK_DEFAULT_SERVER']}", "sh", "-c", 'vmic-unplug b; exec "$@"', "sh"]
    program = start("--device", "mic_a", *GRAY, prefix=rig)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    jack.kill()
    in_rig("vmic-replug", "b")
    desktop.keys("d")
    time.sleep(2)
    desktop.keys("Down", "Return")
    wait_for(lambda: not desktop.has_notice() and desktop.shows_tone(5000, -12))
    assert close(desktop, program)["frames_dropped"] == 0


@pytest.mark.parametrize("backend", ["opencl", "auto"])
def test_a_failing_gpu_gives_way_to_the_cpu(desktop, start, opencl, backend):
    program = start("--signal", "sine:1000:-6", "--backend", backend, *GRAY, prefix=preload("faulty-driver"))
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-100), 90)
    Path("broken").touch()
    wait_for(desktop.has_notice, 90)
    time.sleep(1)
    loudest = desktop.plot()[:400].max(0)
    assert loudest[np.flatnonzero(loudest > -40)[0] + 10 : -8].min() > -8
    stats = close(desktop, program, says="the GPU has failed")
    assert (stats["backend"], stats["frames_dropped"]) == ("cpu", 0)


def test_a_gpu_that_does_not_start_is_explained_and_the_next_is_used(desktop, start, opencl):
    faulty = [*preload("faulty-driver"), "FAULTY_DEVICES=cg"]
    first, second = json.loads(run("devices", "--json", prefix=faulty))["backends"][:2]
    assert "clCreateContext" in first["error"] and "error" not in second and "cannot start" in run("devices", prefix=faulty)
    program = start("--signal", "sine:1000:-6", *GRAY, prefix=faulty)
    desktop.focus()
    wait_for(desktop.has_notice, 90)
    time.sleep(1)
    assert close(desktop, program)["backend"] == "opencl"


def test_a_full_disk_stops_the_recording_and_nothing_else(desktop, start, small_disk):
    loop = (sine(1000)[:, None] + 1e-4 * noise(RATE, 2)).astype("f4")
    program = start("--record", "disk/take.wav", *GRAY, prefix=[*small_disk, *microphones(loop)])
    desktop.focus()
    wait_for(desktop.has_notice)
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-400))
    assert close(desktop, program, status=1, says="nearly full")["frames_dropped"] == 0
    assert_is_the_loop(decode("kept/take.wav", 2), loop)


@pytest.mark.parametrize("burden", [
    ("--fft", 65536), ("--fft", 16384, "--mode", "multires"), pytest.param(("--mode", "reassigned"), marks=needs_plain_build)])
def test_too_much_to_do_thins_the_analysis_and_loses_nothing(desktop, start, burden):
    loop = (np.r_[sine(1000, 2), sine(4000, 2)][:, None] + 1e-4 * noise(4 * RATE, 2)).astype("f4")
    program = start("--hop", 1, "--record", "take.wav", *GRAY, *burden, prefix=microphones(loop))
    desktop.focus()
    wait_for(desktop.has_notice)
    for hz in (1000, 4000, 1000):
        wait_for(lambda: desktop.shows_tone(hz, -6, column=-1))
    assert close(desktop, program)["frames_dropped"] == 0
    assert_is_the_loop(decode("take.wav", 2), loop)


def test_a_hidden_window_catches_up_when_it_is_shown(desktop, start):
    program = start("--signal", "sine:1000:-6", *GRAY)
    desktop.focus()
    desktop.do("windowunmap", "--sync", desktop.window)
    time.sleep(2)
    desktop.do("windowmap", "--sync", desktop.window)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-150) and (desktop.plot().max(0)[-150:-8] > -8).all())
    close(desktop, program)


def test_a_hidden_window_still_takes_a_whole_screenshot(desktop, start):
    program = start("--signal", "sine:1000:-6", "--duration", 4, "--screenshot", "shot.png", *GRAY)
    desktop.focus()
    desktop.do("windowunmap", desktop.window)
    assert program.wait(60) == 0
    rgb = np.asarray(Image.open("shot.png").convert("RGB"))
    assert abs((rgb[plot_of(rgb)][..., 0].max(0) > 200).mean() - 0.4) < 0.01


def test_a_recording_outlasts_an_input_that_does_not_open(desktop, start):
    program = start("--device", "mic_a", "--record", "take.wav", *GRAY, prefix=two_tones())
    desktop.focus()
    wait_for_recording(RATE // 2)
    desktop.keys("d", "Down")
    time.sleep(1)  # The list is made as it opens. An alias that goes afterwards stays in it.
    Path(Path("rig").read_text().strip(), "b.socket").unlink()
    desktop.keys("Return")
    wait_for(desktop.has_notice)
    assert "mic_b" not in "".join(file.read_text() for file in Path("config").rglob("*.ini"))
    desktop.keys("d", "Home", "Down", "Down", "Down", "Return")  # The three monitors come first.
    wait_for_recording(RATE // 2, "take-002.wav")
    assert close(desktop, program)["input"] == "mic_a"
