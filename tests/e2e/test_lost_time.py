"""Time that is lost without anyone saying so is counted."""
import json
import os
import signal
import time
from pathlib import Path

import numpy as np

from rig import RATE, check_outcome, decode, microphones, needs_plain_build, preload, send_signal, wait_for_recording

STEP = 2.0**-23
RECORD = ("--record", "take.wav", "--stats", "stats.json")


def counter(seconds, channels=2):
    """Each frame holds its own number, from 1."""
    return np.repeat(np.arange(1, seconds * RATE + 1)[:, None] * STEP, channels, 1)


def finish(program, **outcome):
    errors = program.communicate(timeout=60)[1]
    check_outcome(program.returncode, errors, **outcome)
    return json.loads(Path("stats.json").read_text())


def timing_errors(heard):
    """How far each frame that was heard lies from its true place, in frames."""
    places = np.flatnonzero(heard)
    errors = np.round(heard[places] / STEP) - places
    return errors - errors[0]


@needs_plain_build
def test_a_process_that_is_stopped_for_longer_than_the_server_buffers(start):
    # With eight channels the server's buffers hold under three seconds.
    rig = ["env", "VMIC_A=48000 8", *microphones(counter(30, 8))]
    program = start("measure", "--device", "default", "--duration", 12, *RECORD, prefix=rig)
    wait_for_recording(RATE)
    send_signal(signal.SIGSTOP)
    time.sleep(7)
    send_signal(signal.SIGCONT)
    stats = finish(program, says="frames were lost")
    heard = decode("take.wav", 8)[:, 0]
    errors = timing_errors(heard)
    assert stats["frames_dropped"] == (heard == 0).sum() > 3 * RATE
    assert abs(errors[-1]) < 0.01 * RATE and (abs(errors) > 0.01 * RATE).sum() < 0.1 * RATE


def test_a_stop_that_the_server_buffers_loses_nothing(start):
    program = start("measure", "--device", "default", "--duration", 4, *RECORD, prefix=microphones(counter(30)))
    wait_for_recording(RATE // 4)
    send_signal(signal.SIGSTOP)
    time.sleep(2)
    send_signal(signal.SIGCONT)
    assert finish(program)["frames_dropped"] == 0 and not timing_errors(decode("take.wav", 2)[:, 0]).any()


def test_a_stop_on_jack(start, jack):
    program = start("measure", "--device", "system", "--duration", 7, *RECORD)
    wait_for_recording(RATE // 4)
    program.send_signal(signal.SIGSTOP)
    stopped = time.monotonic()
    time.sleep(3)
    program.send_signal(signal.SIGCONT)
    away_s = time.monotonic() - stopped
    assert abs(finish(program, says="frames were lost")["frames_dropped"] / 96000 - away_s) < 0.4


@needs_plain_build
def test_blocks_that_pipewire_drops_are_counted(pipewire, start):
    """On a busy machine the counter itself stalls now and then, so each gap is checked alone, and one may be spoilt."""
    pipewire.add_source("counter", "Counter", counter(60))
    program = start("measure", "--device", "counter", *RECORD)
    for _ in range(3):
        wait_for_recording(RATE // 2)
        os.kill(pipewire.process_id("pipewire-pulse"), signal.SIGSTOP)
        time.sleep(0.03)
        os.kill(pipewire.process_id("pipewire-pulse"), signal.SIGCONT)
    wait_for_recording(RATE)
    program.send_signal(signal.SIGINT)
    stats = finish(program, says="frames were lost")
    heard = decode("take.wav", 2)[:, 0]
    errors = np.pad(timing_errors(heard), 600, "edge")
    gaps = np.flatnonzero(np.diff(np.flatnonzero(heard)) > 0.01 * RATE)
    assert stats["frames_dropped"] > 0.04 * RATE and (abs(errors[gaps + 1200] - errors[gaps]) < 256).sum() >= 2


def test_a_suspend_is_a_gap(start):
    program = start("measure", "--device", "default", "--duration", 9, *RECORD, prefix=[*microphones(counter(30)), *preload("fake-clock")])
    wait_for_recording(RATE // 2)
    Path("suspended").touch()
    assert abs(finish(program, says="frames were lost")["frames_dropped"] / RATE - 5) < 0.02
    assert abs(timing_errors(decode("take.wav", 2)[:, 0])[-1] / RATE + 5) < 0.02
