"""Every way that audio gets in from files and pipes."""
import csv
import http.server
import json
import os
import shutil
import signal
import struct
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

from rig import (RATE, SAMPLES, assert_matches, check_outcome, convert, decode, levels, needs_plain_build, needs_samples, noise, run, sine,
                 spectra, wait_for, wav, wav_bytes)

EXPECTED = list(csv.DictReader(open(SAMPLES / "expected.tsv"), delimiter="\t")) if SAMPLES.is_dir() else [{"file": ""}]
TAGS = b"LIST" + struct.pack("<I", 17) + b"INFOINAM\x05\0\0\0name\0\0" + b"id3 " + struct.pack("<I", 4) + b"\x7f\x7f\x7f\x7f"


@needs_samples
@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_public_sample(row):
    arguments = ["render", SAMPLES / row["file"], "-o", "out.png", "--record", "copy.wav", "--stats", "stats.json"]
    if row["outcome"] == "error":
        run(*arguments, status=1, says="damaged")
        assert not os.listdir()
        return
    run(*arguments, says="warning" if row["outcome"] == "warning" else None)
    stats = json.loads(Path("stats.json").read_text())
    assert (stats["sample_rate"], stats["channels"]) == (int(row["rate"]), int(row["channels"]))
    assert abs(stats["frames_captured"] - int(row["frames"])) <= (2400 if "within 2400" in row["note"] else 0)
    assert abs(20 * np.log10(abs(decode("copy.wav", stats["channels"])).max()) - float(row["peak_dbfs"])) <= 0.011


@pytest.mark.parametrize("name, options", [
    ("a.flac", []), ("a.aiff", ["-c:a", "pcm_s24be"]), ("a.wav", ["-rf64", "always"]), ("a.ogg", []), ("a.m4a", []),
    ("a.mp3", ["-q:a", "2"]), ("a.mka", ["-c:a", "pcm_f32le"]),
])
def test_formats_decode_as_ffmpeg_does(name, options):
    convert(wav(np.c_[sine(997), sine(3001)]), name, *options)
    expected = decode(name, 2)
    result = levels(name)
    assert_matches(result[:45], spectra(expected)[:45], 1e-4)
    assert abs(len(result) - len(spectra(expected))) <= (name == "a.ogg")


@pytest.mark.parametrize("name, options", [("a.mp3", ["-q:a", "2"]), ("a.webm", []), ("a.ogg", [])])
def test_decoded_audio_may_exceed_full_scale(name, options):
    convert(wav(sine(1500, amplitude=1.4)), name, *options)
    assert abs(levels(name)[20].max() - 20 * np.log10(1.4)) < 0.3


def test_an_mp3_without_a_length_is_read_to_its_end():
    convert(wav(np.r_[noise(RATE)[:, 0], sine(500, 9, 0.001)]), "a.mp3", "-q:a", "0", "-write_xing", "0")
    assert len(levels("a.mp3")) >= 10 * RATE // 1024


@pytest.mark.parametrize("extension", ["mp3", "ogg"])
def test_files_joined_end_to_end_are_read_through(extension):
    parts = [Path(convert(wav(sine(hz, 3)), f"{hz}.{extension}")).read_bytes() for hz in (1500, 3000)]
    Path(f"joined.{extension}").write_bytes(b"".join(parts))
    peaks = levels(f"joined.{extension}")[:, 0].argmax(1)
    assert abs((peaks == 128).sum() - 141) < 5 and abs((peaks == 256).sum() - 141) < 5


def test_the_audio_of_a_video():
    convert(wav(sine(1500)), "film.mp4", "-f", "lavfi", "-i", "color=s=64x64:d=1", "-c:v", "mpeg4")
    assert levels("film.mp4")[20, 0].argmax() == 128
    run("render", convert("film.mp4", "mute.mp4", "-an", "-c:v", "copy"), "-o", "a.png", status=1, says="no audio")


@pytest.mark.parametrize("name", ["a.flac", "a.ogg", "a.mp3", "a.aiff", "a.wav", "a.mka", "a.w64", "a.caf"])
def test_a_file_cut_short_is_analysed_as_far_as_it_goes(name):
    whole = levels(convert(wav(noise(10 * RATE)), name))
    os.truncate(name, os.path.getsize(name) // 2)
    half = levels(name, says="ends early")
    assert 0.4 < len(half) / len(whole) < 0.51 and (abs(half[:-3] - whole[: len(half) - 3]) < 0.01).all()


@pytest.mark.parametrize("name", ["a.flac", "a.ogg"])
def test_damage_in_the_middle_is_not_passed_over(name):
    data = bytearray(Path(convert(wav(noise(10 * RATE)), name)).read_bytes())
    data[len(data) // 3 : len(data) // 3 + 3000] = bytes(3000)
    Path(name).write_bytes(data)
    run("render", name, "-o", "out.npy", status=1, says="damaged")
    assert not Path("out.npy").exists()


@pytest.mark.parametrize("name", ["-dash", "a b'c\"d$(touch x);*", "http:x", "pipe:0", "new\nline", "{}%s%03d", "日本語", "\udcff", "n" * 240])
def test_any_name_works(name):
    expected = levels(convert(wav(sine(1000, 0.2)), "a.m4a"))
    for extension, source in ((".m4a", "a.m4a"), (".WAV", "in.wav")):
        shutil.copy(source, name + extension)
        run("render", "-o", "{}.png", "--stats", "stats.json", "--", name + extension)
        assert json.loads(Path("stats.json").read_text())["input"].endswith(extension)
        os.remove(name + ".png")
    run("render", "-o", "out.npy", "--", name + ".m4a")
    assert (np.load("out.npy") == expected).all() and not Path("x").exists()


def test_a_playlist_in_disguise_reaches_no_server():
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Path("a.m3u8").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nhttp://127.0.0.1:{server.server_port}/a.ts\n#EXT-X-ENDLIST\n")
        run("render", "a.m3u8", "-o", "a.png", status=1, says="not audio")
        server.shutdown()
    assert not asked


@needs_plain_build
def test_ffmpegs_libraries_are_loaded_only_when_needed_and_named_when_missing():
    convert(wav(sine(1000)), "a.m4a")
    for major in range(58, 70):
        Path(f"libavformat.so.{major}").touch()
    broken = {**os.environ, "LD_LIBRARY_PATH": os.getcwd()}
    run("render", "in.wav", "-o", "a.png", env=broken)
    run("render", "a.m4a", "-o", "a.png", env=broken, status=1, says="install ffmpeg")


def dribble(start, data, *arguments):
    program = start("render", "-", *arguments, "-o", "out.npy", stdin=subprocess.PIPE, bufsize=0)
    sizes = np.random.default_rng(3)
    while data:
        size = sizes.choice([1, 2, 3, 7, 1001])
        program.stdin.write(data[:size])
        data = data[size:]
    errors = program.communicate(timeout=60)[1]
    check_outcome(program.returncode, errors)
    return np.load("out.npy")


@pytest.mark.parametrize("header", [{}, dict(declared=0), dict(declared=2**32 - 1), dict(declared=240), dict(trailer=TAGS)])
def test_piped_wav_in_pieces_of_any_size(start, header):
    samples = noise(3072 - 1, 3)
    assert_matches(dribble(start, wav_bytes(samples, **header)), spectra(samples))


def test_tags_after_the_samples_are_not_audio():
    samples = noise(3071)
    assert_matches(levels(wav(samples, trailer=TAGS)), spectra(samples))
    assert_matches(levels(wav(samples, trailer=b"TAG" + b"title".ljust(125))), spectra(samples))


@pytest.mark.parametrize("kind", ["s16le", "s24le", "s32le", "f32le"])
def test_raw_pcm_in_pieces_of_any_size(start, kind):
    samples = np.round(noise(3000, 2) * 32768) / 32768
    data = Path(convert(wav(samples), "in.raw", "-f", kind)).read_bytes()
    options = ["--raw", kind, "--rate", 8000, "--channels", 2]
    assert_matches(dribble(start, data, *options), spectra(samples))
    assert_matches(levels("in.raw", *options, "--time", "0.2:"), spectra(samples)[2:])


def test_an_interrupt_ends_a_pipe_and_completes_the_output(start):
    samples = noise(RATE)
    program = start("render", "-", "-o", "out.npy", "--record", "take.wav", stdin=subprocess.PIPE, bufsize=0)
    program.stdin.write(wav_bytes(samples, declared=0))
    wait_for(lambda: Path("take.wav").exists() and Path("take.wav").stat().st_size > samples.nbytes)
    program.send_signal(signal.SIGINT)
    assert program.wait(30) == 0
    assert_matches(np.load("out.npy"), spectra(samples))


def test_a_second_format_that_is_senseless_is_refused():
    whole = wav_bytes(sine(440), declared=2**32 - 1)
    senseless = b"fmt " + struct.pack("<IHHIIHH", 16, 3, 1, RATE, 0, 0, 32)
    run("render", "-", "-o", "out.npy", input=whole[:36] + senseless + whole[36:], status=1, says="plain samples")
