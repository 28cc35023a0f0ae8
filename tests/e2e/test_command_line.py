"""Batches, mistakes and failures: one line, the right status, and no file harmed."""
import json
import os
import pty
import resource
import shlex
import signal
from pathlib import Path

import numpy as np
import pytest

from rig import RATE, assert_matches, microphones, noise, run, sine, spectra, wait_for, wav


def test_help_and_version():
    assert "--fft N" in run("--help") and "--bare" in run("render", "-h")
    assert run("--version").startswith("wavefall 0.")


@pytest.mark.parametrize("arguments, says", [
    ("--nonsense", "unknown option --nonsense"),
    ("--fft", "needs a value"),
    ("--fft 1000", "power of two from 16 to 1048576"),
    ("--window hanning", "hann, hamming"),
    ("--duration 1,5", "point for decimals"),
    ("--duration nan", "a number from"),
    ("--channels 65", "1 to 64"),
    ("--rate 768001", "768000"),
    ("--range 0:-120", "LOW:HIGH"),
    ("--freq 500:500", "rising"),
    ("--signal sine", "sine:HZ"),
    ("--backend cpu:1", "cuda:N"),
    ("--size 100x100", "640x400"),
    ("--bare", "does nothing for the window"),
    ("--hop 1 --overlap 5", "only one"),
    ("in.wav in.wav", "one input"),
    ("in.wav --device x", "only one"),
    ("in.wav --rate 8000", "its own rate"),
    ("- --raw s16le", "--rate and --channels"),
    ("in.wav --time 5: --duration 2", "before --time begins"),
    ("in.wav --time 0.2: --record a.wav", "takes the input whole"),
    ("measure - -", "only once"),
    ("devices --fft 64", "does nothing"),
    ("render in.wav", "-o"),
    ("render -o a.png", "needs an input"),
    ("render in.wav -o a.jpg", ".png, .npy or .csv"),
    ("render in.wav -o a.npy --colormap gray", "does nothing"),
    ("render in.wav -o a.png --size 16385x10", "16384"),
    ("render in.wav -o a.png --split 1", "--record"),
    ("render --signal pink -o a.png", "--duration"),
    ("render in.wav ./in.wav -o {}.png", "two outputs"),
    ("render in.wav -o link.png", "both an input and an output"),
    ("render in.wav -o a.png --stats in.wav", "both an input and an output"),
    ("render in.wav -o a.png --stats ./a.png", "two outputs"),
])
def test_wrong_usage(arguments, says):
    before = Path(wav(sine(440))).read_bytes()
    os.symlink("in.wav", "link.png")
    run(*shlex.split(arguments), status=2, says=says)
    assert sorted(os.listdir()) == ["in.wav", "link.png"] and Path("in.wav").read_bytes() == before


@pytest.mark.parametrize("arguments, says", [
    ("--signal demo", "no display"),
    ("--backend cuda", "the cuda back end cannot start"),
    ("--device nothing", 'no input "nothing"'),
    ("--record take.wav", "no microphone"),
    ("in.wav --channel 2", "only 1 channel"),
    ("render in.wav --backend opencl -o old.png", "no OpenCL driver"),
    ("render absent.wav -o old.png", "No such file"),
    ("render . -o old.png", "folder"),
    ("render empty.wav -o old.png", "empty"),
    ("render - -o old.png", "empty"),
    ("render header.wav -o old.png", "no audio"),
    ("render text.wav -o old.png", "not audio"),
    ("render wide.wav -o old.png", "1 to 64"),
    ("render fast.wav -o old.png", "768000"),
    ("render in.wav --channel side -o old.png", "only 1 channel"),
    ("render in.wav --time 5:6 -o old.png", "--time selects none"),
    ("render in.wav --freq 30k:40k -o old.png", "nothing above 24000"),
    ("render in.wav -o nowhere/a.png", "make its folder"),
    ("render in.wav -o in.wav/a.png", "Not a directory"),
    ("render --signal sine:30k --duration 1 -o old.png", "raise --rate"),
    ("render --signal white --duration 1e7 --hop 1 -o a.npy", "free"),
])
def test_failure(arguments, says):
    wav(sine(440)), wav([], "header.wav"), wav(noise(9, 65), "wide.wav"), wav([0], "fast.wav", rate=768001)
    Path("empty.wav").touch()
    Path("text.wav").write_text("These are not the samples.\n" * 99)
    Path("old.png").write_text("mine")
    before = sorted(os.listdir())
    run(*shlex.split(arguments), status=1, says=says)
    assert sorted(os.listdir()) == before and Path("old.png").read_text() == "mine"


def test_an_ambiguous_device_is_not_guessed():
    run("render", "--device", "mic", "-o", "a.png", prefix=microphones(), status=1, says='"mic_a" or "mic_b"')


@pytest.mark.parametrize("name", ["old.png", "old.npy", "old.csv"])
def test_a_write_that_fails_leaves_the_old_file(name):
    Path(name).write_text("mine")
    run("render", wav(noise(RATE)), "-o", name, status=1, says="make room",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000)))
    assert sorted(os.listdir()) == ["in.wav", name] and Path(name).read_text() == "mine"


def test_a_disk_that_fills_keeps_no_part(small_disk):
    data = Path(wav(noise(RATE))).read_bytes()
    run("render", "-", "--hop", 8, "-o", "disk/a.npy", input=data, prefix=small_disk, status=1, says="No space left")
    assert os.listdir("kept") == []


def test_a_batch_goes_on_past_a_bad_input():
    inputs = {f"{folder}/{number}.take.wav": noise(3000 + number, seed=number) for folder in "ab" for number in range(4)}
    for name, samples in inputs.items():
        os.makedirs(os.path.dirname(name), exist_ok=True)
        wav(samples, name)
    lines = run("render", 'a/"bad".wav', *inputs, "-o", "out/{dir}/{}.npy", status=1, says="No such file")
    assert json.loads(lines)["input"] == 'a/"bad".wav' and "No such file" in json.loads(lines)["error"]
    for name, samples in inputs.items():
        assert_matches(np.load("out/" + name.replace(".wav", ".npy")), spectra(samples))


def test_a_terminal_gets_progress_and_an_interrupt_leaves_nothing(start):
    terminal, other_end = pty.openpty()
    program = start("render", "--signal", "white", "--duration", "1e6", "-o", "a.png", prefix=["sh", "-c", 'exec "$@" 2>&0', "sh"], stdin=other_end)
    wait_for(lambda: b"%" in os.read(terminal, 999))
    program.send_signal(signal.SIGINT)
    assert program.wait(30) == 1 and os.listdir() == []
