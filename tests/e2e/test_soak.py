"""Random keys, clicks and resizes on a live microphone. WAVEFALL_SOAK_S and WAVEFALL_SOAK_SEED make a longer or another run."""
import json
import os
import random
import time
from pathlib import Path

import numpy as np
import pytest

from desktop import GRAY, HEIGHT, WIDTH
from rig import RATE, SANITIZED, assert_is_the_loop, check_outcome, decode, microphones, noise, wait_for

SECONDS = float(os.environ.get("WAVEFALL_SOAK_S", 12))
HISTORY_S = min(SECONDS / 6, 300)
MEMORY_READINGS = max(6, int(SECONDS / 150) + 1)
MOST_GROWTH_MB_PER_S = 1.75
# With a fixed threshold, malloc gives every large block back when it is freed, so the readings follow what is in use.
EXACT_MEMORY = ["env", "MALLOC_MMAP_THRESHOLD_=65536"]

# All but what ends the run or the recording, or changes the input. Menus are opened by key, and the mouse stays below them.
MENUS = "c e o f w l g m i k b v j u q".split()
KEYS = ("1 1 1 2 3 4 5 6 shift+w shift+t space space plus minus ctrl+plus ctrl+minus Left Right Up Down Home End 0 z x n t h y s ctrl+a ctrl+s "
        "shift+g shift+f shift+s shift+x p shift+p Escape question F11").split()


def meddle(desktop, dice):
    width, height = desktop.size
    spot = lambda: (dice.randrange(width), dice.randrange(110, height))
    dice.choices([
        lambda: desktop.keys(dice.choice(KEYS)),
        lambda: desktop.keys(dice.choice(MENUS), *[dice.choice(["Up", "Down"])] * dice.randrange(6), "Return"),
        lambda: desktop.drag(spot(), spot(), shift=dice.random() < 0.5),
        lambda: desktop.do("mousemove", *spot(), "click", "--repeat", dice.randint(1, 4), "--delay", 20, dice.choice([1, 4, 5])),
        lambda: desktop.resize(dice.randint(640, WIDTH), dice.randint(400, HEIGHT)),
        lambda: desktop.keys("d", "Escape"),
    ], [8, 5, 3, 3, 1, 0.1])[0]()


def megabytes_in_plain_view(desktop):
    """What a view needs depends on its settings, so each reading is taken with the same ones."""
    desktop.keys("Escape", "Escape", "2", "shift+x", "1", "End", "0", "e", "Home", "Return", "c", "Up", "Up", "Up", "Up", "Up", "Return")
    desktop.resize(900, 600)
    time.sleep(0.3)
    return int(Path(f"/proc/{Path('pid').read_text().strip()}/status").read_text().split("RssAnon:")[1].split()[0]) / 1000


def assert_does_not_leak(times, megabytes):
    """A feature's first use adds a step, which the median ignores. For the first half minute the recorder's buffer also fills,
    at 0.4 MB a second. Only a long run gets past that, and can then find a slow leak too."""
    assert np.median(np.diff(megabytes) / np.diff(times)) < MOST_GROWTH_MB_PER_S
    if SECONDS >= 150:
        full = megabytes[len(megabytes) // 4 :]
        assert min(full[len(full) // 2 :]) < min(full[: len(full) // 2]) + 10


@pytest.mark.deadline(2 * SECONDS + 300)
def test_meddling_drops_nothing_and_time_and_memory_stay_put(desktop, start):
    dice = random.Random(os.environ.get("WAVEFALL_SOAK_SEED", "1"))
    loop = noise(30011, 2)
    program = start("--history", HISTORY_S, "--record", "take.wav", "--output-dir", "saved", "--output-device", "out_b", *GRAY,
                    prefix=[*microphones(loop), *EXACT_MEMORY])
    desktop.focus()
    wait_for(lambda: Path("take.wav").exists() and Path("take.wav").stat().st_size > 100000)
    recorded_s = lambda: Path("take.wav").stat().st_size / 8 / RATE
    began, times, memory, lags = time.monotonic(), [], [], []
    for _ in range(MEMORY_READINGS):
        next_reading = time.monotonic() + SECONDS / MEMORY_READINGS
        while time.monotonic() < next_reading:
            meddle(desktop, dice)
            lags.append(time.monotonic() - began - recorded_s())
            for saved in Path("saved").glob("wavefall-*"):
                saved.unlink()
        memory.append(megabytes_in_plain_view(desktop))
        times.append(time.monotonic())
    desktop.keys("Escape")
    desktop.keys("ctrl+q")
    errors = program.communicate(timeout=30)[1]
    # The history can be so short that a selection leaves it between Ctrl+S and the saving.
    check_outcome(program.returncode, errors, **{"status": 1, "says": "left the history"} if b"left the history" in errors else {})
    stats = json.loads(Path("stats.json").read_text())
    drift_s = min(lags[-len(lags) // 4 :]) - min(lags[: len(lags) // 4])
    print(f"{len(lags)} actions, {stats}, drift {1000 * drift_s:.0f} ms, MB {np.round(memory, 1)}")

    heard = decode("take.wav", 2)
    assert stats["frames_dropped"] == 0 and len(heard) == stats["frames_captured"] and abs(drift_s) < 0.5
    assert_is_the_loop(heard, loop)
    if not SANITIZED:  # A sanitizer keeps freed memory.
        assert_does_not_leak(times, memory)
