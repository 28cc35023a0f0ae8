"""Sound cards that ALSA opens directly: busy, connected late, or under another number."""
import json
from pathlib import Path

import pytest

from desktop import GRAY, close, two_tones
from rig import RATE, check_outcome, in_rig, preload, run, wait_for

NAME = "Field Recorder: USB Audio (hw:{},0)"


@pytest.fixture
def rig():
    Path("cards").mkdir()
    return [*two_tones(), *preload("fake-cards")]


def insert(number, device="mic_a", name="Field Recorder"):
    Path(f"cards/{number}").write_text(f"{name}\n{device}\n")


def test_a_busy_card_is_waited_for_and_opens_in_its_usual_format(start, rig):
    insert(1)
    Path("cards/1.busy").touch()
    (listed,) = [entry for entry in json.loads(run("devices", "--json", prefix=rig))["inputs"] if "hw:" in entry["name"]]
    assert (listed["name"], listed["busy"]) == (NAME.format(1), True)
    program = start("measure", "--json", "--device", "field", "--channels", 2, "--duration", 1, "--stats", "stats.json", prefix=rig)
    assert b"another program is using" in program.stderr.readline()
    Path("cards/1.busy").unlink()
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors)
    stats = json.loads(Path("stats.json").read_text())
    assert (stats["input"], stats["sample_rate"]) == (NAME.format(1), RATE)


def test_a_card_that_stays_busy_is_an_error(start, rig):
    insert(1)
    Path("cards/1.busy").touch()
    program = start("measure", "--device", "field", "--duration", 1, prefix=rig)
    assert b"another program is using" in program.stderr.readline()
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, status=1, says="is busy")


def test_a_card_comes_back_under_another_number_and_no_other_takes_its_place(desktop, start, rig):
    insert(1)
    program = start("--device", "field", "--channels", 2, "--generate", "sine:100:-120", "--output-device", "out_b", *GRAY, prefix=rig)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    insert(1, "mic_b", "Webcam")
    in_rig("vmic-unplug", "a")
    wait_for(lambda: desktop.has_notice() and desktop.plot()[50:400, -200:].max() == -120)
    in_rig("vmic-replug", "a")
    insert(3)
    wait_for(lambda: desktop.shows_tone(1000, -6))
    assert close(desktop, program)["reconnects"] == 1
