"""wavefall measure, against constructed signals and published values."""
import json
from pathlib import Path

import numpy as np
import pytest

from desktop import GRAY, close
from rig import (RATE, SAMPLES, burst_in, convert, decode, heard, listener, microphones, needs_samples, noise, played, run, sine, tone_in,
                 wait_for, wav)

WEIGHTINGS = {  # IEC 61672-1, at 1000 * 10 ** (n / 10) Hz
    -17: (-50.5, -6.2), -15: (-39.4, -3.0), -12: (-26.2, -0.8), -9: (-16.1, -0.2), -6: (-8.6, 0), -3: (-3.2, 0), 0: (0, 0),
    3: (1.2, -0.2), 6: (1.0, -0.8), 9: (-1.1, -3.0), 12: (-6.6, -8.5), 13: (-9.3, -11.2)}


def measure(*arguments, **options):
    return json.loads(run("measure", *arguments, "--json", **options))


def channel(samples, *options, rate=RATE, **outcome):
    return measure(wav(samples, rate=rate), *options, **outcome)["channels"][0]


def bands(found):
    return np.array([(band["hz"], band["db"]) for band in found["bands"]]).T


def tone(hz, seconds, db):
    return sine(hz, seconds, 10 ** (db / 20))


def shaped(seconds, gain):
    """Noise with exactly this amplitude at each frequency."""
    hz = np.fft.rfftfreq(seconds * RATE, 1 / RATE)
    samples = np.fft.irfft(gain(np.maximum(hz, 5)) * np.exp(2j * np.pi * np.random.default_rng(2).random(len(hz))))
    return 0.1 * samples / samples.std()


def test_levels():
    samples = 0.25 + sine(1000, 1, 0.5)
    samples[100:103] = 1
    found = channel(samples)
    assert found["clipped_samples"] == 3 and abs(found["peak_dbfs"]) < 1e-4 and abs(found["dc"] - samples.mean()) < 1e-6
    assert abs(found["rms_dbfs"] - 10 * np.log10(2 * (samples**2).mean())) < 1e-4
    assert abs(found["level_db"] - 10 * np.log10(2 * samples.var())) < 1e-4


@pytest.mark.parametrize("parts, key, expected, tolerance", [  # EBU Tech 3341 and 3342
    ([(-23, 20)], "integrated_lufs", -23, 0.02), ([(-23, 20)], "max_momentary_lufs", -23, 0.02),
    ([(-23, 20)], "max_short_term_lufs", -23, 0.02), ([(-36, 10), (-23, 60), (-36, 10)], "integrated_lufs", -23, 0.1),
    ([(-20, 20), (-30, 20)], "range_lu", 10, 1), ([(-40, 20), (-20, 20)], "range_lu", 20, 1)])
def test_loudness(parts, key, expected, tolerance):
    samples = np.concatenate([tone(1000, seconds, db) for db, seconds in parts])
    assert abs(measure(wav(np.c_[samples, samples]))["loudness"][key] - expected) < tolerance


def test_a_channel_is_named_as_it_was_chosen():
    wav(np.c_[sine(1000), sine(2000)])
    assert [found["channel"] for found in measure("in.wav")["channels"]] == ["1", "2"]
    assert measure("in.wav", "--channel", "side")["channels"][0]["channel"] == "side"
    assert ["Channel", "2"] in map(str.split, run("measure", "in.wav", "--channel", 2).splitlines())


def test_true_peak():
    fade = np.minimum(np.minimum(np.arange(RATE), np.arange(RATE)[::-1]) / 480, 1)
    found = channel(0.5 * fade * np.sin(np.pi / 2 * np.arange(RATE) + np.pi / 4))
    assert abs(found["true_peak_dbtp"] + 6.02) < 0.05 and abs(found["peak_dbfs"] + 9.03) < 0.01


@pytest.mark.parametrize("index, weighting", enumerate("ac"))
def test_weighting(index, weighting):
    samples = np.stack([tone(1000 * 10 ** (n / 10), 6.01, -10) for n in WEIGHTINGS], 1)
    for found, (n, expected) in zip(measure(wav(samples), "--weighting", weighting, "--fft", 64)["channels"], WEIGHTINGS.items()):
        assert abs(found["level_db"] + 10 - expected[index]) < 0.1 and abs(bands(found)[1][n + 17] + 10 - expected[index]) < 0.1


@pytest.mark.parametrize("hz, seconds", [(20.3, 3), (997.77, 0.3), (1000, 1), (19876.54, 2), (23000.1, 2)])
def test_a_tone_between_bins(hz, seconds):
    found = channel(0.01 + tone(hz, seconds, -13))["tone"]
    assert abs(found["hz"] - hz) < 0.001 and abs(found["dbfs"] + 13) < 0.002 and found["thd_n_percent"] < 1e-4
    assert (found["thd_percent"] is None) == (hz > 10000) and found["high_hz"] == (24000 if hz > 20000 else 20000)


@pytest.mark.parametrize("db", [-20, -60, -120])
def test_distortion_and_noise(db):
    hiss = np.random.default_rng(1).normal(size=5 * RATE) * 10 ** ((db - 10) / 20) * 0.5 / np.sqrt(2)
    samples = tone(997, 5, -6.0206) + 0.8 * tone(1994, 5, db - 6.0206) + 0.6 * tone(4985, 5, db - 6.0206) + hiss
    found, noise_share = channel(samples)["tone"], 0.1 * 19980 / 24000
    assert abs(found["thd_percent"] / (100 * 10 ** (db / 20)) - 1) < 0.01
    assert abs(found["thd_n_percent"] / (100 * 10 ** (db / 20) * np.sqrt(1 + noise_share)) - 1) < (0.01 if db > -100 else 0.03)
    assert abs(found["snr_db"] + db + 10 * np.log10(noise_share)) < (0.1 if db > -100 else 2)
    assert abs(channel(samples, "--freq", "400:3k")["tone"]["thd_percent"] / (80 * 10 ** (db / 20)) - 1) < 0.01


def test_pink_noise_is_flat_and_has_no_tone_or_pitch():
    found = channel(shaped(60, lambda hz: hz**-0.5))
    hz, db = bands(found)
    assert np.allclose(hz, 1000 * 10 ** (np.arange(-17, 14) / 10)) and np.ptp(db) < 0.5
    assert (found["tone"], found["pitch_hz"], found["bandwidth_hz"]) == (None, None, 24000)


@pytest.mark.parametrize("count", [1, 3, 6, 12, 24, 48])
def test_a_tone_stays_in_its_band_down_to_20_hz(count):
    centres = 1000 * 10 ** (0.3 * (np.arange(-300, 300) + (count % 2 == 0) / 2) / count)
    wanted = [centres[abs(np.log(centres / hz)).argmin()] for hz in (20, 280, 2200)]
    hz, db = bands(channel(sum(sine(centre, 50, 0.1, 8000) for centre in wanted), "--bands", count, rate=8000))
    loud = np.flatnonzero(db > -40)
    assert loud[0] == 0 and np.allclose(hz[loud], wanted) and np.allclose(db[loud], -20, atol=0.1)


@pytest.mark.parametrize("start", [0, 2 * RATE, 4 * RATE - 2400])
def test_a_burst_counts_wherever_it_is(start):
    samples = np.zeros(4 * RATE)
    samples[start : start + 2400] = sine(100, 0.05) * np.hanning(2400) + sine(5000, 0.05) * np.hanning(2400)
    found = channel(samples)
    assert abs(10 * np.log10((10 ** (bands(found)[1] / 10)).sum()) - found["rms_dbfs"]) < 0.2


def test_bandwidth_is_not_moved_by_a_click_or_gain():
    samples = shaped(10, lambda hz: hz**-0.5 * (hz < 16000))
    plain = channel(samples)
    samples[5 * RATE :] *= 0.03
    samples[2 * RATE] = 1
    assert abs(plain["bandwidth_hz"] - 16000) < 30 and plain["cutoff_drop_db"] > 60
    assert abs(channel(samples)["bandwidth_hz"] - plain["bandwidth_hz"]) < 15
    assert abs(channel(np.round(tone(1000, 2, -23) * 32768) / 32768)["bandwidth_hz"] - 1010) < 15
    convert(wav(shaped(5, lambda hz: hz**-0.5)), "lossy.mp3", "-b:a", "128k", "-cutoff", "15000")
    assert abs(measure("lossy.mp3")["channels"][0]["bandwidth_hz"] - 15000) < 500


def test_pitch_is_the_median():
    found = channel(np.r_[sine(440, 2) + sine(660, 2), sine(880, 1), np.zeros(5 * RATE)] / 2)
    assert abs(found["pitch_hz"] - 220) < 0.05


@pytest.mark.parametrize("frames", [1, 100, RATE])
def test_silence_gives_null_where_nothing_applies(frames):
    found = measure(wav(np.zeros(frames)))
    assert found["frames"] == frames and set(found["loudness"].values()) == {None}
    assert [found["channels"][0][key] for key in ("rms_dbfs", "tone", "pitch_hz", "bandwidth_hz")] == [-200, None, None, None]


def test_a_part_of_one_channel_with_unusable_samples():
    samples = np.c_[noise(4 * RATE)[:, 0], np.r_[tone(300, 2, -6), tone(700, 2, -12)]]
    samples[3 * RATE, 0] = np.nan
    found = measure(wav(samples), "--channel", 2, "--time", "2:", says="NaN")
    assert found["frames"] == 2 * RATE and len(found["channels"]) == 1 and abs(found["channels"][0]["tone"]["hz"] - 700) < 0.001


@needs_samples
@pytest.mark.parametrize("name", ["umik1_0deg.txt", "dayton_emm.txt"])
def test_a_makers_calibration_is_subtracted(name):
    curve = np.loadtxt(SAMPLES / "cal" / name, skiprows=1)
    expected = -20 - np.interp(np.log(10000), np.log(curve[:, 0]), curve[:, 1]) + 120
    options = ("--calibration", SAMPLES / "cal" / name, "--spl-offset", 120)
    found = channel(tone(10000, 2, -20), *options)
    assert abs(found["level_db"] - expected) < 0.05 and abs(bands(found)[1].max() - expected) < 0.05 and abs(found["rms_dbfs"] + 20) < 0.001
    table = run("measure", "in.wav", *options)
    assert "dB SPL" in table and name in table and f"{found['level_db']:.2f}" in table


def test_bad_files_are_named_and_results_keep_their_order():
    Path("bad.txt").write_text("Hz dB\n20 0\n30 ?\n")
    run("measure", wav(noise(30 * RATE)), "--calibration", "bad.txt", status=1, says="line 3")
    Path("big.txt").write_text("20 0\n" * 300000)
    run("measure", "in.wav", "--calibration", "big.txt", status=1, says="1 MB")
    lines = run("measure", "in.wav", "absent.wav", wav(noise(99), "b.wav"), "--json", status=1, says="absent.wav").splitlines()
    assert [(line["input"], "error" in line) for line in map(json.loads, lines)] == [("in.wav", False), ("absent.wav", True), ("b.wav", False)]
    run("measure", "in.wav", "--generate", "pink", status=2, says="--device")


@pytest.mark.parametrize("signal, db", [("sine:1234.5", -40), ("sine:1234.5:-12", -12)])
def test_the_generator_comes_back_through_the_microphone(signal, db):
    found = measure("--device", "mic_a", "--output-device", "tapped", "--generate", signal, "--duration", 1, "--record", "take.wav",
                    prefix=listener())["channels"][1]["tone"]
    for samples in (played(), decode("take.wav", 2)[:, 1]):
        hz, amplitude = tone_in(samples)
        assert abs(hz - 1234.5) < 0.01 and abs(20 * np.log10(amplitude) - db) < 0.02
    # The reading covers the whole second, so it is exact only if the sound server added no silence.
    if len(burst_in(heard())) == len(burst_in(played())):
        assert abs(found["hz"] - 1234.5) < 0.01 and abs(found["dbfs"] - db) < 0.02
    else:
        assert abs(found["hz"] - 1234.5) < 12 and found["dbfs"] < db + 0.02


def test_the_window_generates_only_when_asked_until_escape(desktop, start):
    program = start(*GRAY, prefix=microphones())
    desktop.focus()
    wait_for(lambda: desktop.plot().size)
    desktop.keys("q", "Down", "Down", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(1000, -40))
    assert desktop.plot()[:, 0].max() == -120
    desktop.keys("Escape")
    wait_for(lambda: desktop.plot()[:, -8].max() == -120)
    close(desktop, program)
    assert not Path("config").exists()


def test_each_channel_has_its_own_calibration():
    Path("flat.txt").write_text("20 3\n20000 3\n")
    name = wav(np.repeat(tone(1000, 2, -20)[:, None], 3, 1))
    options = ("--spl-offset", "2=114", "--calibration", "2=flat.txt", "--calibration", "3=flat.txt")
    found = measure(name, *options)["channels"]
    assert [(one["spl_offset_db"], one["calibration"]) for one in found] == [(None, None), (114, "flat.txt"), (None, "flat.txt")]
    assert [one["level_db"] for one in found] == pytest.approx([-20, 91, -23], abs=0.02)
    assert [bands(one)[1].max() for one in found] == pytest.approx([-20, 91, -23], abs=0.02)
    assert "dBFS dB SPL dBFS" in " ".join(run("measure", name, *options).split())
    assert measure(name, "--channel", 2, *options[:4])["channels"][0]["level_db"] == pytest.approx(91, abs=0.02)
    found = measure(name, "--spl-offset", "1=100", "--spl-offset", 120)["channels"]
    assert [one["level_db"] for one in found] == pytest.approx([80, 100, 100], abs=0.02)

    run("measure", name, "--spl-offset", "4=114", status=1, says="only 3 channels")
    run("measure", name, "--spl-offset", "0=114", status=2, says="N=DB")
    run("measure", name, "--spl-offset", "2=114", "--channel", 1, status=2, says="does nothing")
    run("measure", name, "--spl-offset", "2=114", "--channel", "mid", status=1, says="same calibration")


def test_a_calibrator_reading_is_remembered_for_its_device(desktop, start):
    settings = Path("config/wavefall/settings.ini")
    program = start("--device", "mic_a", "--view", "meters", *GRAY, prefix=microphones(np.c_[tone(1000, 1, -26), np.zeros(RATE)]))
    desktop.focus()
    wait_for(lambda: desktop.keys("shift+c") or settings.exists() and "spl-offset = 120.00" in settings.read_text())
    close(desktop, program)
    assert "[calibration]\ninput = mic_a\ninput-host-api = ALSA\ninput-channel = 1\nspl-offset = 120.00" in settings.read_text()
    for device, unit in (("mic_a", "dB SPL"), ("mic_b", "dBFS")):
        program = start("--device", device, "--view", "spectrum", "--output-dir", device, *GRAY, prefix=microphones())
        desktop.focus()
        (trace,) = wait_for(lambda: list(Path(device).glob("*.txt"))[:1] or desktop.keys("shift+s"))
        close(desktop, program)
        assert f"* Unit: {unit}\n" in trace.read_text() and np.loadtxt(trace, comments="*").shape == (2047, 2)


@pytest.mark.parametrize("name, layout, expected", [("a.wav", "5.1", 0), ("a.ogg", "5.1", 0), ("a.m4a", "5.1", 0), ("b.wav", "3.1", -1.494)])
def test_loudness_leaves_out_the_lfe_and_raises_the_surrounds(name, layout, expected):
    """One surround channel at -20 dBFS, or the centre where there is none, beside a loud LFE."""
    samples = np.zeros((3 * RATE, 6 if layout == "5.1" else 4))
    samples[:, 3], samples[:, 4 if layout == "5.1" else 2] = tone(80, 3, -6), tone(1000, 3, -20)
    convert(wav(samples), name, "-af", f"channelmap=channel_layout={layout}")
    assert abs(measure(name)["loudness"]["integrated_lufs"] - (-23.0 + 1.494 + expected)) < 0.3


def test_a_spur_does_not_stand_in_for_an_unsteady_tone():
    assert channel(tone(1000, 3, -6) + tone(1004, 3, -12) + tone(50, 3, -70))["tone"] is None
    assert channel(tone(50, 0.15, -6))["tone"] is None


def test_audio_that_starts_in_mid_cycle_has_no_false_true_peak():
    assert abs(channel(0.5 * np.cos(2 * np.pi * 100 * np.arange(RATE) / RATE))["true_peak_dbtp"] + 6.02) < 0.01


def test_loud_noise_stays_within_full_scale_and_is_the_same_on_both_outputs():
    run("measure", "--device", "mic_a", "--output-device", "out_a", "--generate", "pink:-6", "--duration", 1, "--record", "take.wav",
        prefix=microphones())
    left, right = decode("take.wav", 2).T
    assert 0.9 < abs(left).max() <= 1 and (left == right).all()
