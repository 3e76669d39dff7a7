import pickle

import numpy as np
import pytest

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.digests import file_sha256
from speechgrid.core.errors import InputError
from speechgrid.core.records import Credit
from speechgrid.scenes.library import SoundLibrary, in_open_pack
from support.scene_signals import hiss, write_wav

CATALOGUE = bundled_catalogue()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sounds").mkdir()
    return tmp_path / "sounds"


def fill(folder, *names):
    for seed, name in enumerate(names):
        write_wav(folder / name, hiss(0.2, seed=seed))


def opened(folder):
    return SoundLibrary.open(folder, CATALOGUE, folder.parent / "cache")


def picked(library, attribute_id, side=(0, 1)):
    return {library.pick(attribute_id, seed, side=side).id for seed in range(60)}


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("sound of crowd's chatter", "babble"),
        ("sound of dog(s) barking", "dog"),
        ("sound of thunderstorm and thunder", "thunder"),
        ("sound of sad music", "music_sad"),
        ("ShuttingDoor", "door_close"),
        ("AirportAnnouncements", "airport_announcements"),
        ("door_wood_knock", "door_knock"),
        ("sea_waves", "sea"),
        ("雨声", "rain"),
    ],
)
def test_other_collections_labels_resolve(label, value):
    assert CATALOGUE.resolve(label, "sound").id == f"sound.{value}"


def test_without_recordings_only_generated_sounds_exist(tmp_path):
    library = SoundLibrary.open(None, CATALOGUE, tmp_path)
    assert [library.origin(i) for i in ("sound.rain", "sound.dog", "event.cough")] == ["generated", None, None]
    assert library.pick("sound.dog", 0) is None
    assert library.pick("sound.rain", 5) == pickle.loads(pickle.dumps(library)).pick("sound.rain", 5)
    assert len(picked(library, "sound.rain")) == 60
    assert not picked(library, "sound.rain", (0, 2)) & picked(library, "sound.rain", (1, 2))


def test_a_credits_table_as_a_spreadsheet_saves_it(folder):
    fill(folder, "Takes/Rain.wav", "b.wav", "c.wav", "d.wav")
    rows = [
        "File;Label;Author;Licence",
        "takes\\rain.WAV;Raining;Zoë;CC BY 4.0",
        "b.wav;coughing;;",
        "c.wav;Tape hiss;C;cc0",
    ]
    (folder / "credits.csv").write_text("\r\n".join([*rows, "d.wav;蝉鸣;D;cc0"]), encoding="utf-8-sig")
    library = opened(folder)
    rain = library.pick("sound.rain", 0)
    assert rain.credit == Credit("sound", "Takes/Rain.wav", "Zoë", "cc-by-4.0")
    assert (rain.origin, rain.sha256) == ("spliced", file_sha256(folder / "Takes/Rain.wav"))
    assert library.pick("event.cough", 0).credit.license == "unknown"
    assert library.origin("sound.wind") == "generated"
    extended = CATALOGUE.extended(library.extra_attributes())
    assert extended.resolve("tape hiss", "sound").id == "sound.tape_hiss"
    assert library.pick(extended.resolve("蝉鸣", "sound").id, 0).id == "d.wav"


def test_one_subfolder_a_label(folder):
    fill(folder, "car_horn/a.wav", "car_horn/more/b.WAV", ".trash/c.wav")
    for litter in ("car_horn/._a.wav", "car_horn/notes.txt"):
        (folder / litter).write_bytes(b"not audio")
    library = opened(folder)
    assert picked(library, "sound.horn") == {"car_horn/a.wav", "car_horn/more/b.WAV"}
    assert library.extra_attributes() == []


def test_every_fault_is_listed_at_once_and_nothing_is_written(folder):
    fill(folder, "good.wav", "cut.wav")
    write_wav(folder / "silent.wav", np.zeros(8000))
    (folder / "empty.wav").touch()
    (folder / "cut.wav").write_bytes((folder / "cut.wav").read_bytes()[:5000])
    rows = [f"{name}.wav,rain" for name in ("good", "absent", "silent", "empty", "cut")]
    (folder / "credits.csv").write_text("\n".join(["file,label", *rows, "good.wav,"]))
    with pytest.raises(InputError) as raised:
        opened(folder)
    places = [(problem.file.name, problem.row) for problem in raised.value.problems]
    assert places == [("credits.csv", 3), ("credits.csv", 7), *((f"{n}.wav", None) for n in ("silent", "empty", "cut"))]
    assert not (folder.parent / "cache").exists()


def test_a_missing_or_unlabelled_folder_says_what_to_do(folder):
    with pytest.raises(InputError, match="not a folder"):
        opened(folder / "absent")
    fill(folder, "a.wav")
    with pytest.raises(InputError, match=r"Add credits\.csv"):
        opened(folder)


def test_a_file_that_passed_is_checked_again_once_it_changes(folder):
    fill(folder, "rain/a.wav")
    assert opened(folder).pick("sound.rain", 0) == opened(folder).pick("sound.rain", 0)
    changed = write_wav(folder / "rain/a.wav", hiss(0.3))
    assert opened(folder).pick("sound.rain", 0).sha256 == file_sha256(changed)
    write_wav(changed, np.zeros(100))
    with pytest.raises(InputError, match="silent"):
        opened(folder)


def test_a_file_that_passed_is_not_decoded_again(folder, monkeypatch):
    fill(folder, "rain/a.wav")
    opened(folder)
    added, decoded = write_wav(folder / "rain/b.wav", hiss(0.3)), []
    monkeypatch.setattr("speechgrid.scenes.folders.audio_problems", lambda paths, **_: decoded.extend(paths) or [])
    opened(folder)
    assert decoded == [added]


def test_a_folder_is_read_where_the_cache_cannot_be_written(folder):
    fill(folder, "rain/a.wav")
    (folder.parent / "cache").touch()
    assert opened(folder).pick("sound.rain", 0).sha256 == file_sha256(folder / "rain/a.wav")


def test_no_recording_or_copy_of_it_crosses_splits(folder):
    fill(folder, *(f"rain/{n}.wav" for n in range(5)), "dog/only.wav")
    (folder / "rain/copy.wav").write_bytes((folder / "rain/0.wav").read_bytes())
    library = opened(folder)
    sides = [picked(library, "sound.rain", (split, 3)) for split in range(3)]
    assert sorted(name for side in sides for name in side) == [f"rain/{n}.wav" for n in range(5)]
    assert library.pick("sound.dog", 0, side=(1, 2)) is None


def test_esc50_as_it_comes(folder):
    names = ["1-11-A-10.wav", "1-11-B-10.wav", "2-22-A-10.wav", "3-33-A-42.wav", "4-44-A-21.wav"]
    fill(folder, *(f"audio/{name}" for name in names))
    (folder / "meta").mkdir()
    (folder / "meta/esc50.csv").write_text(
        "filename,fold,target,category,esc10,src_file,take\n"
        "1-11-A-10.wav,1,10,rain,True,11,A\n1-11-B-10.wav,1,10,rain,True,11,B\n2-22-A-10.wav,2,10,rain,True,22,A\n"
        "3-33-A-42.wav,3,42,siren,False,33,A\n4-44-A-21.wav,4,21,sneezing,True,44,A\n"
    )
    (folder / "LICENSE").write_text(
        "- [3-33-A.ogg]: clip derived from pass by.wav (http://example.org/33/) by ann [CC0]\n"
    )
    library = opened(folder)
    siren = library.pick("sound.siren", 0).credit
    assert (siren.author, siren.license) == ("ann, ESC-50 (Karol J. Piczak)", "cc-by-nc-3.0")
    assert library.pick("event.sneeze", 0).credit.license == "cc-by-3.0"
    # Two cuts of one original stay on one side.
    assert sorted(sorted(picked(library, "sound.rain", (split, 2))) for split in (0, 1)) == [names[:2], names[2:3]]


def test_musan_as_it_comes(folder):
    fill(folder, "music/fma/music-fma-0000.wav", "noise/free-sound/noise-free-sound-0000.wav")
    write_wav(folder / "speech/us-gov/speech-us-gov-0000.wav", hiss(620, 1000), 1000)
    (folder / "music/fma/LICENSE").write_text("terms")
    library = opened(folder)
    # One reader is not a crowd, so MUSAN's speech is not babble.
    assert [attribute.id for attribute in library.extra_attributes()] == ["sound.noise", "sound.speech"]
    assert "music/fma/LICENSE" in library.pick("sound.music", 0).credit.author


def test_the_open_pack_plans_from_its_manifest_alone(tmp_path):
    library = SoundLibrary.open("open", CATALOGUE, tmp_path, download=False)
    assert (library.origin("sound.dog"), library.origin("sound.neighbor")) == ("spliced", None)
    assert (in_open_pack("sound.dog"), in_open_pack("event.cough"), in_open_pack("event.moan")) == (True, True, False)
    assert len(picked(library, "sound.dog")) == 6
    assert library.extra_attributes() == list(tmp_path.iterdir()) == []
