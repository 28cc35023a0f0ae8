"""No output destroys anything, goes astray or fails without a word."""
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from rig import RATE, check_outcome, command, convert, noise, run, sine, wait_for, wav, wav_bytes

CALIBRATION = "20,0.5\n20000,1.5\n"


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.mp3", "a.m4a", "notes.txt"])
def test_stats_before_a_glob_replaces_nothing(name):
    wav(sine(1000), "b.wav")
    if name == "notes.txt":
        Path(name).write_text(CALIBRATION)
    else:
        convert("b.wav", name)
    before = Path(name).read_bytes()
    run("measure", "--stats", name, "b.wav", status=2, says="another kind")
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("name", ["take.png", "take.npy", "take.csv"])
def test_audio_under_an_outputs_name_is_kept(name):
    Path(name).write_bytes(wav_bytes(noise(100)))
    run("render", wav(sine(1000)), "-o", name, status=2, says="another kind")
    assert Path(name).read_bytes() == wav_bytes(noise(100))


@pytest.mark.parametrize("name", ["mic.csv", "notes.png"])
def test_a_calibration_or_other_text_under_an_outputs_name_is_kept(name):
    Path(name).write_text(CALIBRATION)
    run("render", wav(sine(1000)), "-o", name, status=2, says="another kind")
    assert Path(name).read_text() == CALIBRATION


def test_an_output_replaces_one_of_its_own_kind():
    for seconds in (1, 2):
        for output in ("a.png", "a.npy", "a.csv"):
            run("render", wav(sine(1000, seconds)), "-o", output, "--stats", "stats")
    assert json.loads(Path("stats").read_text())["frames_captured"] == 2 * RATE


def test_a_calibration_and_a_recordings_later_parts_are_no_outputs():
    Path("mic.json").write_text(CALIBRATION)
    run("measure", wav(sine(1000, 3)), "--calibration", "mic.json", "--stats", "mic.json", status=2, says="both an input and an output")
    assert Path("mic.json").read_text() == CALIBRATION
    run("measure", "in.wav", "--record", "take.wav", "--split", 1, "--stats", "take-002.wav", status=2, says="may go on in")


def test_names_that_are_not_utf8_stay_distinct_in_json():
    names = [os.fsdecode(name) for name in (b"caf\xe9.wav", b"caf\xe8.wav", "café.wav".encode())]
    lines = run("measure", "--json", *(wav(sine(1000, 0.1), name) for name in names)).splitlines()
    assert [json.loads(line)["input"] for line in lines] == ["caf\\xe9.wav", "caf\\xe8.wav", "café.wav"]


def test_an_inputs_name_cannot_lead_out_of_the_output_folder():
    run("render", wav(sine(1000), "...wav"), "-o", "dir/{}/x.png")
    assert [str(found) for found in Path().rglob("x.png")] == ["dir/...wav/x.png"]


def test_a_missing_output_folder_is_one_error():
    assert run("render", *(wav(sine(1000, 0.1), f"{n}.wav") for n in range(5)), "-o", "absent/{}.png", status=1, says="make its folder") == ""


def test_a_killed_render_leaves_nothing_behind(start):
    Path("out").mkdir()
    program = start("render", "-", "-o", "out/a.npy", stdin=subprocess.PIPE)
    program.stdin.write(wav_bytes(noise(100 * RATE), declared=0))
    wait_for(lambda: any("/out/" in os.readlink(fd) for fd in Path(f"/proc/{program.pid}/fd").iterdir()))
    program.kill()
    program.wait(30)
    assert not list(Path("out").iterdir())


def test_a_closed_stdout_is_an_error():
    done = subprocess.run(command("measure", wav(sine(1000)), prefix=["sh", "-c", 'exec "$@" >&-', "sh"]), capture_output=True, timeout=60)
    check_outcome(done.returncode, done.stderr, status=1, says="cannot write to stdout")


def test_nohup_holds_with_opencl(opencl, start):
    program = start("render", "-", "--backend", "opencl", "-o", "a.npy", "--stats", "stats.json", stdin=subprocess.PIPE,
                    prefix=["sh", "-c", 'trap "" HUP; exec "$@"', "sh"])
    program.stdin.write(wav_bytes(noise(60 * RATE), declared=0))
    program.send_signal(signal.SIGHUP)
    time.sleep(0.5)
    errors = program.communicate(noise(RATE).tobytes(), timeout=90)[1]
    check_outcome(program.returncode, errors)
    assert json.loads(Path("stats.json").read_text())["frames_captured"] == 61 * RATE
