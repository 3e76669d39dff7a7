import subprocess
import sys

from speechgrid.scenes.generated.registry import generate


def test_babble_repeats_in_another_process_whatever_was_made_before():
    code = "from speechgrid.scenes.generated.registry import generate\n"
    code += "print(generate('sound.babble', 7, 2, 16000).pcm_sha256())"
    generate("sound.babble", 1, 3, 24000)
    theirs = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert generate("sound.babble", 7, 2, 16000).pcm_sha256() == theirs.strip()
