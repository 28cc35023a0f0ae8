"""Files as recorders, taggers and `cat` really leave them."""
import json
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from rig import RATE, assert_matches, command, convert, decode, levels, noise, picture, run, sine, spectra, wav, wav_bytes

PADDING = bytes(65536)
ID3V1 = b"TAG" + bytes(125)
APE = b"".join(b"APETAGEX" + struct.pack("<IIII8x", 2000, 32, 0, flags) for flags in (0xA0000000, 0x80000000))


def encoded(suffix, samples, *options, rate=RATE):
    return Path(convert(wav(samples, "part.wav", rate=rate), f"encoded.{suffix}", *options)).read_bytes()


def tone(hz, seconds, rate=RATE):
    return sine(hz, seconds, 0.1, rate)


def measure(name, data=None, *options, **outcome):
    if data is not None:
        Path(name).write_bytes(data)
    return json.loads(run("measure", name, "--json", *options, **outcome))


def assert_is_tone(found, hz, tolerance_db=0.6):
    for channel in found["channels"]:
        assert channel["tone"]["hz"] == pytest.approx(hz, abs=0.01)
        assert channel["tone"]["dbfs"] == pytest.approx(-20, abs=tolerance_db)


def flac_with_short_header():
    data = encoded("flac", tone(440, 2), "-sample_fmt", "s16")
    return data[:22] + struct.pack(">I", 24000) + data[26:]


@pytest.mark.parametrize("name, make", [
    ("float.w64", lambda: encoded("w64", tone(440, 2), "-c:a", "pcm_f32le")),
    ("tagged.wav", lambda: b"ID3\3\0\0\0\6\15\40" + bytes(100000) + encoded("wav", tone(440, 2))),
    ("joined.wav", lambda: encoded("wav", tone(440, 1)) + ID3V1 + encoded("wav", tone(440, 1))),
    ("stale.flac", flac_with_short_header),
    ("id3v1.flac", lambda: encoded("flac", tone(440, 2)) + ID3V1),
    ("ape.flac", lambda: encoded("flac", tone(440, 2)) + APE),
    ("padded.flac", lambda: encoded("flac", tone(440, 2)) + PADDING),
    ("ape.mp3", lambda: encoded("mp3", tone(440, 2), "-q:a", "0") + APE + ID3V1),
    ("tagged.wv", lambda: encoded("wv", tone(440, 2)) + ID3V1),
    ("depths.flac", lambda: b"".join(encoded("flac", tone(440, 1), "-sample_fmt", kind) for kind in ("s16", "s32"))),
    ("mixed.flac", lambda: encoded("flac", tone(440, 1)) + encoded("aiff", tone(440, 1))),
])
def test_it_is_read_whole_and_without_a_warning(name, make):
    found = measure(name, make())
    assert (found["frames"], found["lost_frames"]) == (2 * RATE, 0)
    assert_is_tone(found, 440, 0.01)


@pytest.mark.parametrize("suffix", ["wav", "w64", "au", "ogg", "opus"])
@pytest.mark.parametrize("trailer", [PADDING, ID3V1, PADDING + APE + ID3V1], ids=["padding", "tag", "both"])
def test_what_follows_the_audio_changes_nothing(suffix, trailer):
    data = encoded(suffix, tone(440, 3))
    plain = measure(f"a.{suffix}", data)
    assert plain["frames"] == 3 * RATE
    assert measure(f"a.{suffix}", data + trailer) == plain


def test_zeros_after_a_transport_stream():
    assert measure("padded.ts", encoded("ts", tone(440, 2)) + PADDING)["frames"] == len(decode("encoded.ts", 1))


@pytest.mark.parametrize("declared, last", [(4 * RATE, tone(440, 1)), (0, np.zeros(RATE))], ids=["stale", "empty"])
def test_silence_that_a_wavs_header_does_not_count_is_audio(declared, last):
    data = wav_bytes(np.r_[last, np.zeros(RATE), last], declared=declared)
    assert measure("unfinished.wav", data, says="never completed")["frames"] == 3 * RATE


def test_a_wave64_whose_header_says_too_little_names_the_bytes_that_were_not_read():
    data = bytearray(encoded("w64", tone(440, 2)))
    chunk, end = data.index(b"data"), len(data) - 2 * RATE
    data[16:24], data[chunk + 16 : chunk + 24] = struct.pack("<Q", end), struct.pack("<Q", end - chunk)
    assert measure("stale.w64", data, says=f"bytes from {end} on")["frames"] == RATE


@pytest.mark.parametrize("suffix", ["w64", "caf", "aiff", "au", "wv", "oga"])
def test_a_file_that_lacks_only_its_last_bytes_ends_early(suffix):
    found = measure(f"cut.{suffix}", encoded(suffix, tone(440, 3))[:-100], says="it ends early")
    assert found["frames"] == len(decode(f"cut.{suffix}", 1)) < 3 * RATE


def test_zeros_after_an_mp3():
    data = encoded("mp3", tone(440, 2), "-write_xing", "0")
    assert measure("padded.mp3", data + bytes(3000))["frames"] == len(decode("encoded.mp3", 1))


@pytest.mark.parametrize("suffix", ["mp3", "flac", "ogg"])
@pytest.mark.parametrize("first, second, says", [
    ((48000, 1), (32000, 1), None), ((48000, 2), (48000, 1), None),
    ((32000, 1), (48000, 1), "changes to 48000 Hz"), ((48000, 1), (48000, 2), "and 2 channels"),
    ((48000, 2), (32000, 1), None), ((44100, 1), (48000, 2), "and 2 channels"),
])
def test_the_rate_or_the_channels_change(suffix, first, second, says):
    parts = [encoded(suffix, np.repeat(tone(hz, seconds, rate)[:, None], channels, 1), rate=rate)
             for hz, seconds, (rate, channels) in ((440, 2, first), (3000, 3, second))]
    name = f"joined.{suffix}"
    found = measure(name, b"".join(parts), says=says)
    assert (found["sample_rate"], len(found["channels"]), found["lost_frames"]) == (*first, 0)
    assert found["frames"] / first[0] == pytest.approx(5, abs=0.15 if suffix == "mp3" else 1e-4)
    assert_is_tone(measure(name, None, "--time", "0.1:1.7", "--fft", 16), 440)
    assert_is_tone(measure(name, None, "--time", "3:4.8", "--fft", 16, says=says), 3000)


@pytest.mark.parametrize("suffix", ["aiff", "w64", "wv", "caf", "au", "tta", "flac", "opus", "webm"])
def test_mono_and_stereo_files_joined_are_read_whole(suffix):
    name = f"joined.{suffix}"
    data = encoded(suffix, tone(440, 2)) + encoded(suffix, np.c_[tone(3000, 3), tone(3000, 3)])
    found = measure(name, data, says="at 2.000 s it changes to 48000 Hz and 2 channels")
    assert (found["frames"], found["lost_frames"]) == (5 * RATE, 0)
    assert_is_tone(measure(name, None, "--time", "3:4.8", says="it changes to"), 3000)


@pytest.mark.parametrize("suffix", ["wav", "caf", "wv", "flac", "m4a", "mka"])
def test_a_short_file_joined_to_a_long_one_can_be_selected(suffix):
    data = encoded(suffix, noise(40 * RATE) / 3) + encoded(suffix, tone(3000, 3))
    assert_is_tone(measure(f"joined.{suffix}", data, "--time", "41:42.8"), 3000)


@pytest.mark.parametrize("suffix", ["wav", "aiff", "w64", "wv", "caf", "flac"])
def test_joined_files_give_every_sample_once(suffix):
    parts = [np.round(sine(hz, seconds) * 32768) / 32768 for hz, seconds in ((440, 6.01), (3000, 0.3), (997, 2))]
    name = f"joined.{suffix}"
    Path(name).write_bytes(PADDING.join(encoded(suffix, part) for part in parts))
    expected = spectra(np.concatenate(parts), hop=480)
    assert_matches(levels(name, "--hop", 480), expected)
    assert_matches(levels(name, "--hop", 480, "--time", "7:7.5"), expected[700:751])


def test_a_chain_of_vorbis_and_opus():
    assert measure("chain.ogg", encoded("ogg", tone(440, 2)) + encoded("opus", tone(440, 3)))["frames"] == 5 * RATE


@pytest.mark.parametrize("suffix", ["flac", "opus", "caf", "w64"])
def test_a_joined_file_that_is_cut_short_is_named(suffix):
    whole = encoded(suffix, tone(440, 2))
    name = f"joined.{suffix}"
    Path(name).write_bytes(whole[:-1000])
    frames = len(decode(name, 1))
    assert measure(name, whole[:-1000] + whole, says="joined from ends early")["frames"] == frames + 2 * RATE
    assert measure(name, whole + whole[:40], says=f"at byte {len(whole)} was not read")["frames"] == 2 * RATE


def test_a_chain_whose_first_stream_has_no_audio():
    whole = encoded("opus", tone(440, 2))
    headers = b"OggS".join(whole.split(b"OggS")[:3])
    assert measure("chain.opus", headers + whole, says="the first of the files")["frames"] == 2 * RATE


def test_a_wav_followed_by_another_format_names_the_bytes_that_were_not_read():
    first = wav_bytes(tone(440, 1))
    assert measure("joined.wav", first + encoded("flac", tone(440, 1)), says=f"bytes from {len(first)} on")["frames"] == RATE


def test_wavs_of_two_formats_joined_name_the_bytes_that_were_not_read():
    first = wav_bytes(tone(440, 1))
    assert measure("joined.wav", first + wav_bytes(tone(440, 1), 8000), says=f"bytes from {len(first)} on")["frames"] == RATE


@pytest.mark.parametrize("suffix", ["ogg", "opus"])
def test_a_chain_that_ends_with_its_first_serial_number(suffix):
    first = encoded(suffix, tone(440, 3))
    found = measure(f"chain.{suffix}", first + encoded(suffix, tone(3000, 3)) + first)
    assert found["frames"] / RATE == pytest.approx(9, abs=0.03) and found["lost_frames"] == 0
    for part, hz in (("1.6:2.9", 440), ("4:5.8", 3000), ("7:8.8", 440)):
        assert_is_tone(measure(f"chain.{suffix}", None, "--time", part), hz)


def test_flacs_channel_mask_names_the_lfe():
    quiet = sine(1000, 3, 10 ** (-26 / 20))
    convert(wav(np.c_[quiet, quiet, sine(60, 3)]), "lfe.wav", "-af", "channelmap=channel_layout=2.1")
    subprocess.run(["flac", "-s", "--channel-map=none", "lfe.wav"], check=True, capture_output=True, timeout=60)
    assert measure("lfe.flac")["loudness"]["integrated_lufs"] == pytest.approx(-26, abs=0.05)


def test_the_default_track_and_the_others():
    convert(wav(tone(440, 2)), "two.mkv", "-i", wav(tone(3000, 2), "b.wav"), "-map", "0", "-map", "1", "-c:a", "flac",
            "-disposition:a:0", "0", "-disposition:a:1", "default")
    assert_is_tone(measure("two.mkv"), 3000, 0.01)
    assert_is_tone(measure("two.mkv", None, "--track", 1), 440, 0.01)
    run("measure", "two.mkv", "--track", 3, status=1, says="only 2 audio tracks")
    run("measure", "b.wav", "--track", 2, status=1, says="only 1 audio track")
    run("measure", "--signal", "pink", "--duration", 1, "--track", 1, status=2, says="--track")


def test_a_gap_in_the_timestamps_is_lost_input():
    convert(wav(tone(997, 6)), "dropout.mkv", "-af", "aselect='not(between(t,1,5))'", "-c:a", "pcm_f32le")
    heard = len(decode("dropout.mkv", 1))
    found = measure("dropout.mkv", None, "--weighting", "a", says="frames were lost")
    assert (found["frames"], found["lost_frames"]) == (6 * RATE, 6 * RATE - heard)
    assert_is_tone(found, 997, 0.001)
    channel = found["channels"][0]
    assert channel["tone"]["thd_n_percent"] < 1e-4 and found["loudness"]["integrated_lufs"] == pytest.approx(-23, abs=0.05)
    assert [channel[key] for key in ("rms_dbfs", "level_db", "true_peak_dbtp")] == pytest.approx([-20] * 3, abs=0.02)
    columns = picture("dropout.mkv", size="60x50", says="frames were lost").max(0)
    assert (columns[:9] > -25).all() and (columns[12:48] == -120).all() and (columns[52:] > -25).all()
    assert measure("dropout.mkv", None, "--time", "2:3", says="frames were lost")["channels"][0]["level_db"] is None


def with_long_gap(name):
    return convert(wav(np.r_[tone(440, 3), tone(3000, 3)]), name, "-af", "asetpts='PTS+gt(T,2)*20/TB'")


@pytest.mark.parametrize("name", ["gap.ogg", "gap.opus"])
def test_a_long_gap_in_an_ogg_is_lost_input(name):
    found = measure(with_long_gap(name), says="frames were lost")
    assert (found["frames"], found["lost_frames"]) == (26 * RATE, 20 * RATE)
    assert_is_tone(measure(name, None, "--time", "24:25.8"), 3000)


def test_a_part_of_a_file_gets_the_warnings_that_concern_it():
    name = with_long_gap("gap.ts")
    measure(name, None, "--time", ":1")
    measure(name, None, "--time", ":5", says="timestamps skip")


def test_a_long_gap_in_a_transport_stream_is_named():
    found = measure(with_long_gap("gap.ts"), says="timestamps skip 20.000 s")
    assert (found["frames"], found["lost_frames"]) == (len(decode("gap.ts", 1)), 0)


def test_a_timestamp_that_leaps_for_days_is_refused():
    convert(wav(tone(997, 1)), "leap.mkv", "-af", "asetpts='PTS+gt(T,0.5)*200000/TB'", "-c:a", "pcm_s16le")
    run("measure", "leap.mkv", status=1, says="the limit is 86400")


def test_a_refusal_names_its_true_cause():
    data = bytearray(encoded("aiff", tone(440, 2)))
    data[4:8] = data[data.index(b"COMM") + 10 : data.index(b"COMM") + 14] = bytes(4)
    data[data.index(b"SSND") + 4 : data.index(b"SSND") + 8] = struct.pack(">I", 8)
    Path("unfinished.aiff").write_bytes(data)
    run("measure", "unfinished.aiff", status=1, says="header")

    samples = b"\x69" * 4096 * 40
    layout = b"fmt " + struct.pack("<QIIIIIIQII", 52, 1, 0, 1, 1, 256 * 44100, 1, 8 * len(samples), 4096, 0)
    body = layout + b"data" + struct.pack("<Q", 12 + len(samples)) + samples
    Path("dsd256.dsf").write_bytes(b"DSD " + struct.pack("<QQQ", 28, 28 + len(body), 0) + body)
    run("measure", "dsd256.dsf", status=1, says="its rate is 1411200 Hz; the limit")


@pytest.mark.parametrize("name, options", [
    ("a.flac", []), ("a.mp3", ["-q:a", "4"]), ("b.mp3", ["-write_xing", "0"]), ("a.m4a", ["-aac_pns", "0"]), ("a.ogg", []),
    ("a.opus", []), ("a.webm", []), ("adpcm.wav", ["-c:a", "adpcm_ms"]),
    ("a.mp4", ["-f", "lavfi", "-i", "color=s=64x64:d=6", "-c:v", "mpeg4", "-aac_pns", "0"]),
])
def test_a_part_is_the_same_as_that_part_of_the_whole(name, options):
    bursts = noise(6 * RATE)[:, 0] * (np.arange(6 * RATE) % 7000 < 900) / 3
    whole = 10 ** (levels(convert(wav(bursts + tone(440, 6)), name, *options), "--fft", 256, "--hop", 480) / 20)
    for first in (*np.random.default_rng(1).integers(150, 500, 3), 570):
        part = 10 ** (levels(name, "--fft", 256, "--hop", 480, "--time", f"{first / 100}:{(first + 20) / 100}") / 20)
        assert np.linalg.norm(part - whole[first : first + 21]) < 1e-3 * np.linalg.norm(part)


@pytest.mark.parametrize("name", ["a.mp3", "a.m4a"])
def test_a_part_near_the_end_does_not_decode_the_start(name):
    data = bytearray(Path(convert(wav(noise(10 * RATE) / 3), name, "-write_xing", "0")).read_bytes())
    data[len(data) // 4 : len(data) // 4 + 1000] = b"\x55" * 1000
    Path(name).write_bytes(data)
    assert measure(name, None, "--time", "8:9")["frames"] == RATE
    assert b"damaged" in subprocess.run(command("measure", name), capture_output=True, check=True, timeout=60).stderr
