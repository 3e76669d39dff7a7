import io
import json
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from speechgrid.core.audio import Audio
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.corpora.corpus import open_corpus
from speechgrid.scenes import datasets
from speechgrid.scenes.library import SoundLibrary
from speechgrid.scenes.sources import load_sound
from support.hub import loopback_hub
from support.scene_signals import hiss, write_wav


def wav(seed):
    return Audio(hiss(0.2, seed=seed), 24000).encode("wav")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sounds").mkdir()
    return tmp_path / "sounds"


@pytest.fixture
def opened(tmp_path):
    return lambda source: SoundLibrary.open(source, bundled_catalogue(), tmp_path / "cache")


def fill(folder, *names):
    for seed, name in enumerate(names):
        write_wav(folder / name, hiss(0.2, seed=seed))


def contents(library):
    return {sound.id: sound.attribute_id for sound in library.recordings()}


def picked(library, attribute_id, **options):
    return {sound and sound.id for sound in (library.pick(attribute_id, seed, **options) for seed in range(60))}


def write_parquet(path, features=None, **columns):
    count = len(next(iter(columns.values())))
    table = pa.table({"audio": [{"bytes": wav(seed), "path": None} for seed in range(count)], **columns})
    pq.write_table(table.replace_schema_metadata({"huggingface": json.dumps({"info": {"features": features}})}), path)


def test_an_event_has_the_speakers_gender_or_an_unknown_one(folder, opened):
    rows = ["a,cough,F", "b,cough,male", "c,cough,", "d,sigh,woman", "e,sigh,", "f,yawn,m", "g,rain,female"]
    fill(folder, *(f"{row[0]}.wav" for row in rows))
    (folder / "credits.csv").write_text("\n".join(["file,label,Gender", *(f"{r[0]}.wav{r[1:]}" for r in rows)]))
    library = opened(folder)
    assert picked(library, "event.cough", gender="female") == {"a.wav"}
    assert picked(library, "event.cough", gender="male") == {"b.wav"}
    assert picked(library, "event.cough") == {"a.wav", "b.wav", "c.wav"}
    assert picked(library, "event.sigh", gender="male") == {"e.wav"}
    assert picked(library, "event.yawn", gender="female") == {None}
    assert picked(library, "sound.rain", gender="male") == {"g.wav"}


def test_vocalsound_gives_each_split_its_own_speakers_of_both_genders(folder, opened):
    speakers = [f"{gender}000{number}" for gender in "fm" for number in range(3)]
    names = [f"{speaker}_{take}_laughter.wav" for speaker in speakers for take in (0, 1)]
    names += ["f0001_0_throatclearing.wav", "o0001_0_sniff.wav"]
    fill(folder, *(f"audio_{rate}/{name}" for rate in ("16k", "44k") for name in names))
    (folder / "datafiles").mkdir()
    (folder / "datafiles/all.json").write_text(
        json.dumps({"data": [{"wav": f"/data/{names[0]}", "labels": "/m/01j3sz"}]})
    )
    library = opened(folder)
    assert set(contents(library)) == {f"audio_44k/{name}" for name in names}
    assert set(contents(library).values()) == {"event.laugh", "event.throat_clearing", "event.sniff"}
    assert library.extra_attributes() == []
    assert library.pick("event.sniff", 0, gender="male").credit.license == "cc-by-sa-4.0"
    heard = [
        {name[10:15] for name in picked(library, "event.laugh", side=(split, 3), gender=gender)}
        for gender in ("female", "male")
        for split in range(3)
    ]
    assert [sorted(speaker for (speaker,) in part) for part in (heard[:3], heard[3:])] == [speakers[:3], speakers[3:]]
    clip = open_corpus(folder).by_id["m0002_1_laughter"]
    assert (clip.voice, clip.label, clip.columns["gender"]) == ("m0002", "laughter", "male")


def write_fsd50k(folder):
    clips = {  # The ground truth, then the collection.
        "1": ("Rain,Water", "Rain"),
        "2": ("Rain,Water,Speech,Human_voice", "Rain,Speech"),
        "3": ("Crying_and_sobbing,Human_voice", "Baby_cry_and_infant_cry"),
        "4": ("Giggle,Laughter,Human_voice", "Giggle,Laughter"),
        "5": ("Siren,Alarm", "Siren"),
        "6": ("Vehicle_horn_and_car_horn_and_honking,Alarm,Car,Motor_vehicle_(road),Vehicle", "Toot"),
    }
    fill(folder, *(f"FSD50K.dev_audio/{clip}.wav" for clip in clips))
    terms = {"1": "licenses/by-nc/3.0", "3": "licenses/sampling+/1.0"}
    infos = {
        clip: {
            "uploader": f"user{clip}",
            "license": f"http://creativecommons.org/{terms.get(clip, 'publicdomain/zero/1.0')}/",
        }
        for clip in clips
    }
    for name, text in {
        "ground_truth/dev.csv": "fname,labels,mids,split\n" + "".join(f'{c},"{v[0]}",,val\n' for c, v in clips.items()),
        "metadata/collection/collection_dev.csv": "fname,labels,mids\n"
        + "".join(f'{c},"{v[1]}",\n' for c, v in clips.items()),
        "metadata/dev_clips_info_FSD50K.json": json.dumps(infos),
    }.items():
        (path := folder / f"FSD50K.{name}").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def test_fsd50k_gives_clips_of_one_class_with_their_own_licences(folder, opened):
    write_fsd50k(folder)
    found = {sound.path.stem: (sound.attribute_id, sound.credit.license) for sound in opened(folder).recordings()}
    assert found == {
        "1": ("sound.rain", "cc-by-nc-3.0"),
        "3": ("sound.baby_cry", "other"),
        "4": ("event.laugh", "cc0-1.0"),
        "5": ("sound.siren", "cc0-1.0"),
        "6": ("sound.horn", "cc0-1.0"),
    }
    clip = open_corpus(folder).by_id["4"]
    assert (clip.voice, clip.label, clip.split) == ("user4", "Giggle", "val")


def test_fsd50k_without_its_metadata_says_what_is_lost(folder, opened, caplog):
    write_fsd50k(folder)
    (folder / "FSD50K.metadata").rename(folder.parent / "elsewhere")
    sounds = {sound.path.stem: sound for sound in opened(folder).recordings()}
    assert (sounds["1"].attribute_id, sounds["6"].attribute_id) == ("sound.rain", "sound.horn")
    assert not {"2", "5"} & set(sounds)
    assert {sound.credit.license for sound in sounds.values()} == {"unknown"}
    assert "merged into broader ones" in caplog.text
    assert "no licence for 4 clips" in caplog.text
    (folder / "FSD50K.ground_truth/dev.csv").unlink()
    with pytest.raises(InputError, match=r"Put FSD50K\.ground_truth"):
        opened(folder)


def test_only_a_class_in_use_is_read_and_only_once(folder, opened, monkeypatch):
    features = {"label": {"_type": "ClassLabel", "names": ["Bark", "Crying, sobbing", "Zipper"]}}
    write_parquet(folder / "a.parquet", features, label=[0, 1, 0, 2, -1, 0])
    monkeypatch.setattr(datasets, "MAX_PER_CLASS", 2)
    library, extracted = opened(folder), folder.parent / "cache/sounds/extracted"
    assert [library.origin(i) for i in ("sound.dog", "event.cry", "sound.zipper")] == ["spliced"] * 3
    assert not extracted.exists()
    sound = library.pick("sound.dog", 0)
    assert sound.path.read_bytes() == wav(int(sound.id.partition("#")[2]) - 1)
    assert load_sound(sound, 24000).duration_s > 0.1
    stamps = {path: path.stat().st_mtime_ns for path in extracted.iterdir()}
    assert len(stamps) == 2
    with monkeypatch.context() as patch:
        patch.delattr(datasets, "read_audio")
        assert opened(folder).pick("sound.dog", 0) == sound
    assert {path: path.stat().st_mtime_ns for path in extracted.iterdir()} == stamps
    write_parquet(folder / "a.parquet", label=["dog"], audio=[{"bytes": wav(9), "path": None}])
    assert opened(folder).pick("sound.dog", 0).path.read_bytes() == wav(9)


def test_a_list_of_class_numbers_in_one_parquet_file(folder, opened):
    features = {"labels": {"_type": "List", "feature": {"_type": "ClassLabel", "names": ["Rain", "Water", "Speech"]}}}
    write_parquet(folder / "a.parquet", features, labels=[[0, 1], [0, 2], []])
    assert contents(opened(folder / "a.parquet")) == {"a.parquet#1": "sound.rain"}
    assert len(open_corpus(folder).clips) == 3


def test_numbers_without_names_are_no_classes(folder, opened):
    write_parquet(folder / "a.parquet", label=[0, 1])
    with pytest.raises(InputError, match="exactly one named class"):
        opened(folder)
    write_parquet(folder / "a.parquet", label=[0, 1], category=["sea_waves", "coughing"])
    assert set(contents(opened(folder)).values()) == {"sound.sea", "event.cough"}
    write_parquet(folder / "a.parquet", caption=["a dog"])
    with pytest.raises(InputError, match=r"`label` column.*has: audio, caption"):
        opened(folder)


def test_an_audiofolder_leaves_out_mixed_and_unusable_clips(folder, opened, caplog):
    fill(folder, "a.wav", "b.wav", "c.wav", "d.wav", "../outside.wav")
    (folder / "empty.wav").touch()
    rows = ["a.wav,rain", "b.wav,rain", "b.wav,dog", "c.wav,rain;dog", "d.wav,\"['Dog', 'Bark']\""]
    (folder / "metadata.csv").write_text("\n".join(["file_name,label", *rows, "empty.wav,rain", "../outside.wav,rain"]))
    library = opened(folder)
    assert contents(library) == {"a.wav": "sound.rain", "d.wav": "sound.dog"}
    assert library.pick("sound.rain", 0).path == folder / "a.wav"
    assert "2 clips that cannot be used" in caplog.text


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["train/dog/a.wav", "test/rain/b.wav"], {"sound.dog", "sound.rain"}),
        (["data/train/dog/a.wav"], {"sound.dog"}),
        (["train/steam/a.wav"], {"sound.train"}),
        (["train/a.wav", "car/b.wav"], {"sound.train", "sound.car"}),
    ],
)
def test_split_folders_are_not_labels(folder, opened, names, expected):
    fill(folder, *names)
    assert set(contents(opened(folder)).values()) == expected


def test_a_webdataset_and_an_archive_that_must_be_unpacked(folder, opened):
    def pack(members):
        with tarfile.open(folder / "a.tar.gz", "w:gz") as archive:
            for name, content in members.items():
                info = tarfile.TarInfo(name)
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))

    pack({"0.wav": wav(0), "0.json": b'{"label": "Sigh", "license": "CC0"}', "1.wav": wav(1), "1.cls": b"Applause"})
    for source in (folder, folder / "a.tar.gz"):
        found = [(s.attribute_id, s.credit.license, s.path.read_bytes()) for s in opened(source).recordings()]
        assert found == [("event.sigh", "cc0-1.0", wav(0)), ("sound.applause", "unknown", wav(1))]
    pack({"dog/0.wav": wav(0)})
    for source in (folder, folder / "a.tar.gz"):
        with pytest.raises(InputError, match=r"Unpack a\.tar\.gz"):
            opened(source)


def test_a_dataset_on_the_hub_at_a_revision(folder, opened, tmp_path):
    write_parquet(folder / "train.parquet", label=["Yawn"])
    (folder / "README.md").write_text("---\nlicense: cc-by-4.0\n---\n")
    with loopback_hub(tmp_path, xet=False) as hub:
        hub.publish("org/sounds", folder, tag="first")
        hub.publish("org/folders", {"dog/a.wav": wav(3)})
        write_parquet(folder / "train.parquet", label=["Gasp"])
        hub.publish("org/sounds", folder)
        [sound] = opened("org/sounds@first").recordings()
        assert (sound.attribute_id, sound.credit.license) == ("event.yawn", "cc-by-4.0")
        assert list(contents(opened("org/sounds")).values()) == ["event.breath"]
        assert opened("org/folders").pick("sound.dog", 0).path.read_bytes() == wav(3)
        with pytest.raises(InputError, match="neither a folder nor a dataset"):
            opened("org/absent")
