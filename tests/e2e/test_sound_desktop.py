"""Choosing a microphone on PipeWire and on PulseAudio, and hearing only that one."""
import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from desktop import GRAY, close
from rig import RATE, check_outcome, decode, run, sine, wait_for, wait_for_recording
from sound_desktop import SPEAKERS_HZ, STUDIO_HZ, ULTRASOUND_HZ, ULTRASOUND_RATE, has_the_speakers, level_db, pactl

SETTINGS = Path("config/wavefall/settings.ini")


def inputs():
    return json.loads(run("devices", "--json"))["inputs"]


def choose(desktop, name):
    names = [entry["name"] for entry in inputs()]
    desktop.keys("d", "Home", *["Down"] * names.index(name), "Return")


def shows_ultrasound(desktop):
    return desktop.shows_tone(ULTRASOUND_HZ, -12, top_hz=ULTRASOUND_RATE / 2)


def tones(*arguments, **outcome):
    report = json.loads(run("measure", "--json", "--duration", 1, *arguments, **outcome))
    return report["sample_rate"], [round(channel["tone"]["hz"]) for channel in report["channels"]]


def test_devices_have_the_desktops_names_and_their_own_formats(sound):
    listed = {entry["name"]: (entry["sample_rate"], entry["channels"], entry["default"]) for entry in inputs()}
    assert listed["Studio Microphone"] == (RATE, 2, True)
    assert listed["Ultrasound Microphone"] == (ULTRASOUND_RATE, 1, False)
    assert listed["What is playing: Speakers"] == (RATE, 2, False)
    assert not {"default", "pulse", "pipewire"} & set(listed)
    assert "Speakers  (" in run("devices").split("Outputs")[1]


@pytest.mark.parametrize("name, which, hz, rate, channels", [
    ("Studio Microphone", "a", STUDIO_HZ, RATE, 2), ("Ultrasound Microphone", "b", ULTRASOUND_HZ, ULTRASOUND_RATE, 1)])
def test_a_microphone_from_the_list_is_never_replaced_by_the_speakers(sound, desktop, start, name, which, hz, rate, channels):
    sound.play(sine(SPEAKERS_HZ))
    sound.unplug("b" if which == "a" else "a")  # The speakers are then all that the server has left.
    program = start("--signal", "demo", "--output-dir", "takes", *GRAY)
    desktop.focus()
    choose(desktop, name)
    level = -6 if which == "a" else -12
    wait_for(lambda: desktop.shows_tone(hz, level, top_hz=rate / 2, column=-60))
    desktop.keys("r")
    (take,) = wait_for(lambda: list(Path("takes").iterdir()))
    wait_for_recording(rate // 4, take)
    sound.unplug(which)
    wait_for(lambda: desktop.has_notice() and desktop.plot()[50:, -120:].max() == -120)
    sound.replug(which)
    wait_for(lambda: desktop.shows_tone(hz, level, top_hz=rate / 2, column=-40) and desktop.shows_tone(hz, level, top_hz=rate / 2))
    stats = close(desktop, program)
    assert (stats["input"], stats["sample_rate"], stats["channels"], stats["reconnects"]) == (name, rate, channels, 1)
    assert stats["frames_dropped"] > rate
    heard = decode(take, channels)[:, 0]
    assert abs(level_db(heard, hz, rate) - level) < 0.1 and not has_the_speakers(heard, rate)


def test_default_stays_the_microphone_that_it_was(sound, start):
    sound.play(sine(SPEAKERS_HZ))
    program = start("render", "--device", "default", "--record", "take.wav", "-o", "out.png", "--stats", "stats.json")
    wait_for_recording(RATE // 2)
    pactl("set-default-source", "speakers.monitor")
    wait_for_recording(RATE)
    before = len(decode("take.wav", 2))
    sound.unplug("b")
    sound.unplug("a")
    assert b"stopped delivering" in program.stderr.readline()
    time.sleep(1)
    program.send_signal(signal.SIGINT)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, status=1, says="did not come back")
    heard = decode("take.wav", 2)[:, 0]
    assert abs(level_db(heard[before - 3 * RATE // 4 : before], STUDIO_HZ) + 6.02) < 0.1
    assert not has_the_speakers(heard) and not heard[-RATE // 2 :].any()
    assert json.loads(Path("stats.json").read_text())["input"] == "Studio Microphone"
    run("measure", "--device", "default", "--duration", 1, status=1, says="microphone")


def test_the_released_names_and_the_environment_still_choose(sound, monkeypatch):
    sound.play(sine(SPEAKERS_HZ))
    assert tones("--device", "pulse") == tones("--device", "pipewire") == (RATE, [STUDIO_HZ] * 2)
    assert tones("--device", "What is playing") == (RATE, [SPEAKERS_HZ] * 2)
    monkeypatch.setenv("PIPEWIRE_NODE", "speakers.monitor")
    assert tones("--device", "default")[1] == [SPEAKERS_HZ] * 2
    monkeypatch.setenv("PULSE_SOURCE", "absent")
    run("measure", "--device", "default", "--duration", 1, status=1, says="PULSE_SOURCE")


def test_what_is_playing_can_be_any_output(sound):
    pactl("load-module", "module-null-sink", "sink_name=phones", "sink_properties=device.description=Headphones")
    sound.play(sine(SPEAKERS_HZ))
    sound.play(sine(700), "phones")
    assert tones("--device", "What is playing: Headphones")[1] == [700] * 2


def test_an_interface_opens_with_all_its_channels_in_order(sound):
    frequencies = [100 * channel for channel in range(1, 17)]
    sound.add_source("interface", "Stage Box", np.transpose([sine(hz) for hz in frequencies]))
    assert tones("--device", "stage") == (RATE, frequencies)
    assert tones("--device", "stage", "--channels", 3)[1] == frequencies[:3]
    run("measure", "--device", "stage", "--channels", 17, "--duration", 1, status=1, says="only 16 channels")


@pytest.mark.parametrize("device, channels", [("studio", 1), ("mono", 2)])
def test_another_channel_count_keeps_the_level(sound, device, channels):
    sound.add_source("mono", "Mono Microphone", sine(STUDIO_HZ)[:, None])
    report = json.loads(run("measure", "--json", "--duration", 1, "--device", device, "--channels", channels))
    assert [round(channel["tone"]["dbfs"], 2) for channel in report["channels"]] == [-6.02] * channels


def test_another_device_under_the_same_server_name_is_not_taken_up(sound, start):
    sound.add_source("card1", "First Microphone", sine(STUDIO_HZ)[:, None])
    program = start("measure", "--device", "first", "--stats", "stats.json", "--record", "take.wav")
    wait_for_recording(RATE // 4)
    sound.remove_source("card1")
    sound.add_source("card1", "Webcam", sine(STUDIO_HZ)[:, None])
    assert b"stopped delivering" in program.stderr.readline()
    time.sleep(2)
    program.send_signal(signal.SIGINT)
    assert program.wait(30) == 1 and json.loads(Path("stats.json").read_text())["reconnects"] == 0


def test_resampling_is_reported_with_the_real_band(sound):
    assert tones("--device", "studio", "--rate", 96000, says="real band ends at 24 kHz") == (96000, [STUDIO_HZ] * 2)
    run("render", "--device", "studio", "--preset", "ultrasound", "--duration", 0.2, "-o", "a.png", says="nothing above 24 kHz")


def test_a_new_microphone_appears_and_opens_while_the_generator_plays(sound, desktop, start):
    sound.unplug("b")
    program = start("--generate", "sine:440", *GRAY)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(STUDIO_HZ, -6))
    sound.replug("b")
    choose(desktop, "Ultrasound Microphone")
    wait_for(lambda: shows_ultrasound(desktop))
    assert close(desktop, program)["input"] == "Ultrasound Microphone"


def test_the_window_changes_the_format_and_the_preset_raises_the_rate(sound, desktop, start):
    program = start("--device", "ultra", "--rate", RATE, "--channels", 2, *GRAY)
    desktop.focus()
    wait_for(desktop.has_notice)
    desktop.keys("shift+a", "Home", "Return", "e", "End", "Return")
    wait_for(lambda: "rate = 384000" in SETTINGS.read_text() if SETTINGS.exists() else False)
    stats = close(desktop, program)
    assert (stats["sample_rate"], stats["channels"]) == (ULTRASOUND_RATE, 1)


def test_a_microphone_and_its_calibration_are_remembered_in_another_port(sound, desktop, start):
    name = "Measurement " + "very " * 70 + "long"
    tone = sine(1000, amplitude=10 ** (-26 / 20))[:, None]
    sound.add_source("usb-port-1", name, tone)
    program = start("--signal", "demo", "--view", "meters", *GRAY)
    desktop.focus()
    choose(desktop, name[:255])
    wait_for(lambda: desktop.keys("shift+c") or (SETTINGS.exists() and "spl-offset = 120.0" in SETTINGS.read_text()), pause=0.5)
    close(desktop, program)

    sound.remove_source("usb-port-1")
    sound.add_source("usb-port-2", name, tone)
    program = start("--view", "spectrum", "--output-dir", "traces", *GRAY)
    desktop.focus()
    (trace,) = wait_for(lambda: list(Path("traces").glob("*.txt"))[:1] or desktop.keys("shift+s"), pause=0.5)
    assert close(desktop, program)["input"] == name[:255] and "dB SPL" in trace.read_text()


def test_a_calibration_stored_for_default_is_applied_only_when_the_user_says_so(pipewire, desktop, start):
    SETTINGS.parent.mkdir(parents=True)
    SETTINGS.write_text("[wavefall]\nformat = 1\ndevice = default\nhost-api = ALSA\n\n[calibration]\ninput = default\nspl-offset = 114.000\n")
    program = start(*GRAY)
    desktop.focus()
    wait_for(lambda: desktop.has_notice() and desktop.shows_tone(STUDIO_HZ, -6))
    assert "input = default" in SETTINGS.read_text()
    desktop.keys("d", "End", "Up", "Up", "Return", "Down", "Return")
    close(desktop, program)
    assert "input = Studio Microphone" in SETTINGS.read_text() and "input-channel = 2\nspl-offset = 114.000" in SETTINGS.read_text()


def test_pipewires_rate_is_forced_only_while_a_source_needs_it(pipewire, desktop, start):
    def forced():
        return [stream["node.force-rate"] for stream in pipewire.stream_properties() if "node.force-rate" in stream]

    assert tones("--device", "ultra", says="PipeWire runs at 384 kHz") == (ULTRASOUND_RATE, [ULTRASOUND_HZ])
    program = start("--device", "ultra", *GRAY)
    desktop.focus()
    wait_for(lambda: shows_ultrasound(desktop))
    assert forced() == [ULTRASOUND_RATE]
    choose(desktop, "Studio Microphone")
    wait_for(lambda: desktop.shows_tone(STUDIO_HZ, -6) and not forced())
    close(desktop, program)

    subprocess.run(["pw-metadata", "-n", "settings", "0", "clock.force-rate", "96000"], check=True, capture_output=True, timeout=60)
    run("measure", "--device", "ultra", "--duration", 0.2, says="real band ends at 48 kHz")


def test_no_stream_asks_pipewire_for_tiny_blocks(pipewire, start):
    def block_seconds():
        ours = [stream for stream in pipewire.stream_properties() if stream.get("application.process.id") == program.pid]
        latencies = {stream["media.class"]: stream["node.latency"].split("/") for stream in ours}
        return len(latencies) == 2 and {kind: int(frames) / int(rate) for kind, (frames, rate) in latencies.items()}

    program = start("measure", "--device", "studio", "--generate", "pink")
    blocks = wait_for(block_seconds)
    assert blocks["Stream/Output/Audio"] >= 512 / RATE and blocks["Stream/Input/Audio"] >= 256 / RATE


def test_a_restarted_server_is_found_again(pipewire, desktop, start):
    program = start("--device", "ultra", *GRAY)
    desktop.focus()
    wait_for(lambda: shows_ultrasound(desktop))
    pipewire.unplug()
    wait_for(lambda: desktop.plot()[50:, -60:].max() == -120)
    pipewire.replug()
    wait_for(lambda: shows_ultrasound(desktop))
    assert close(desktop, program)["reconnects"] == 1
