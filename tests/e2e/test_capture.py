"""Devices and recordings, without the window."""
import json
import signal
import time
from pathlib import Path

import numpy as np
import pytest

from rig import (RATE, assert_is_the_loop, assert_matches, check_outcome, decode, levels, microphones, needs_plain_build,
                 noise, run, send_signal, spectra, wait_for, wait_for_recording, wav)


def start_recording(start, loop, name="take.wav"):
    program = start("render", "--device", "mic_a", "--record", name, "-o", "out.npy", prefix=microphones(loop))
    wait_for(lambda: Path(name).exists() and Path(name).stat().st_size > 400000)
    return program


def test_devices_lists_inputs_outputs_and_back_ends():
    listed = json.loads(run("devices", "--json", prefix=microphones()))
    sinks = {f"Null Output ({number})" for number in (1, 2, 3)}
    assert {entry["name"] for entry in listed["inputs"]} == {"mic_a", "mic_b"} | {f"What is playing: {name}" for name in sinks}
    assert {entry["name"] for entry in listed["outputs"]} == {"out_a", "out_b"} | sinks
    assert [entry["id"] for entry in listed["backends"]] == ["cpu"]
    assert "mic_b" in run("devices", prefix=microphones())


def test_a_machine_without_any_alsa_configuration_has_no_devices(monkeypatch):
    monkeypatch.setenv("ALSA_CONFIG_PATH", "absent")
    assert json.loads(run("devices", "--json"))["inputs"] == []


def test_a_recording_is_bit_exact_and_is_what_was_analysed():
    loop = 1.5 * noise(30011, 2)
    result = levels("--device", "C_A", "--duration", 2, "--record", "take.wav", "--stats", "stats.json", prefix=microphones(loop))
    heard = decode("take.wav", 2)
    assert_is_the_loop(heard, loop)
    assert_matches(result, spectra(heard))
    assert json.loads(Path("stats.json").read_text()) == dict(
        backend="cpu", input="mic_a", sample_rate=RATE, channels=2, frames_captured=2 * RATE, frames_dropped=0, reconnects=0)
    header = Path("take.wav").read_bytes()[:1000]
    assert header.startswith(b"RIFF") and time.strftime("%Y-%m-").encode() in header[header.index(b"bext") :]


def test_rate_and_channels_as_asked():
    loop = noise(30011)
    levels("--device", "mic_b", "--rate", 44100, "--channels", 1, "--duration", 1, "--record", "take.wav", prefix=microphones(b=loop))
    assert_is_the_loop(decode("take.wav", 1), loop)


def test_a_mono_device_with_one_rate_opens(jack):
    assert levels("--device", "system", "--duration", 0.512).shape == (49, 1, 2049)
    run("render", "--device", "system", "--rate", RATE, "-o", "a.npy", status=1, says="does not offer")


def test_what_is_playing_is_the_default_output():
    loop = noise(30011, 2)
    levels("--device", "playing", "--duration", 1, "--record", "take.wav",
           prefix=[*microphones(loop), "sh", "-c", 'pactl set-default-sink sink_a; PULSE_SOURCE=sink_b.monitor exec "$@"', "sh"])
    assert_is_the_loop(decode("take.wav", 2), loop)


@pytest.mark.parametrize("name", ["take.wav", "take.flac"])
def test_a_killed_recording_keeps_all_but_its_last_second(start, name):
    loop = (np.round(noise(30011, 2) * 2**23) / 2**23).astype("f4")
    program = start_recording(start, loop, name)
    began, before = time.monotonic(), Path(name).stat().st_size / (8 if name == "take.wav" else 6)
    time.sleep(2)
    expected = before + (time.monotonic() - began) * RATE
    send_signal(signal.SIGKILL)
    program.wait(30)
    heard = decode(name, 2)
    assert len(heard) > expected - RATE and not Path("out.npy").exists()
    assert_is_the_loop(heard[:-4096], loop)


def test_an_interrupt_completes_the_outputs(start):
    program = start_recording(start, noise(30011, 2))
    send_signal(signal.SIGINT)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors)
    assert_matches(np.load("out.npy"), spectra(decode("take.wav", 2)))


def test_a_recording_is_whole_however_slow_the_analysis_and_a_second_interrupt_keeps_it(start):
    loop = noise(30011, 2)
    program = start("render", "--device", "mic_a", "--record", "take.wav", "--fft", 262144, "--hop", 4,
                    "--freq", "0:1", "-o", "out.npy", prefix=microphones(loop))
    wait_for_recording(14 * RATE)
    send_signal(signal.SIGINT)
    assert b"interrupt again" in program.stderr.readline()
    send_signal(signal.SIGINT)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, 1, "no result was written")
    heard = decode("take.wav", 2)
    assert len(heard) > 14 * RATE and not Path("out.npy").exists()
    assert_is_the_loop(heard, loop)


@needs_plain_build
def test_long_reassigned_windows_lose_nothing():
    loop = noise(30011, 2)
    run("render", "--device", "mic_a", "--fft", 262144, "--mode", "reassigned", "--duration", 8, "--record", "take.wav",
        "-o", "out.png", prefix=microphones(loop))
    assert_is_the_loop(decode("take.wav", 2), loop)


def test_an_interrupt_abandons_hours_of_analysis_of_a_file(start):
    program = start("render", wav(noise(20 * RATE)), "--fft", 1048576, "--hop", 1, "-o", "out.png", "--record", "take.wav")
    wait_for_recording(RATE)
    time.sleep(1)
    program.send_signal(signal.SIGINT)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, 1, "no result was written")
    assert not Path("out.png").exists()


def test_split_files_join_up_and_overwrite_nothing():
    samples = noise(5 * RATE // 2, 2)
    Path("take-002.wav").write_text("mine")
    levels(wav(samples), "--record", "take.wav", "--split", 1)
    parts = [decode(f"take{part}.wav", 2) for part in ("", "-003", "-004")]
    assert [len(part) for part in parts] == [RATE, RATE, RATE // 2] and (np.concatenate(parts) == samples).all()
    run("render", "in.wav", "-o", "a.npy", "--record", "take-002.wav", status=1, says="never overwrites")
    assert Path("take-002.wav").read_text() == "mine"


def test_flac_clips_instead_of_wrapping():
    levels(wav([0.25, 1.5, -1.5]), "--record", "take.flac")
    assert np.allclose(decode("take.flac", 1)[:, 0], [0.25, 1, -1])


def test_a_recording_stops_cleanly_before_the_disk_is_full(small_disk):
    loop = noise(30011, 2)
    run("render", "--device", "mic_a", "--record", "disk/take.wav", "-o", "out.png", status=1, says="nearly full",
        prefix=[*small_disk, *microphones(loop)])
    assert_is_the_loop(decode("kept/take.wav", 2), loop)
    assert Path("out.png").exists()


def test_a_nan_does_not_end_a_flac_recording():
    samples = (np.round(noise(RATE) * 2**23) / 2**23).astype("f4")
    samples[100] = np.nan
    run("render", wav(samples), "-o", "a.npy", "--record", "take.flac", says="NaN")
    assert (decode("take.flac", 1) == np.nan_to_num(samples)).all()


def test_a_rate_that_flac_cannot_hold_is_named():
    run("render", wav(noise(1000), rate=256001), "-o", "a.png", "--record", "take.flac", status=1, says="multiple of 10")


def test_a_failure_to_write_the_end_of_a_flac_is_reported():
    run("measure", wav(noise(RATE)), "--record", "whole.flac")
    limit = Path("whole.flac").stat().st_size - 100
    run("measure", "in.wav", "--record", "take.flac", status=1, says="cannot write take.flac", prefix=["prlimit", f"--fsize={limit}"])
