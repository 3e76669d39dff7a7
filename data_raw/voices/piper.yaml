# Piper voices whose speaker's gender is known, in the order that recasting picks them. Others work by name.
# A licence is given only where the voice's model card states one. The Hub has no id for "public domain",
# so it is recorded as cc0-1.0.
repo: rhasspy/piper-voices
# A voice with no `sha256` here is taken from this commit, and checked against the Hub's own checksum.
revision: 787e2bde51f316fdd6727dbe37b765f37c766413
voices:
  en_US-ljspeech-medium:
    gender: female
    author: Bryce Beattie, from the public-domain LJ Speech dataset
    license: cc0-1.0
    sha256:
      onnx: 6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22
      onnx.json: 141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860
  en_US-john-medium:
    gender: male
    author: Bryce Beattie, from public-domain LibriVox recordings
    license: cc0-1.0
    sha256:
      onnx: 789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988
      onnx.json: af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a
  en_GB-cori-high:
    gender: female
    author: Bryce Beattie, from public-domain LibriVox recordings
    license: cc0-1.0
    sha256:
      onnx: 470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903
      onnx.json: 9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec
  en_US-norman-medium:
    gender: male
    sha256:
      onnx: b9739443232a80a59c7d18810dd856899bf16a7964725f5ab81ea49b1351cb71
      onnx.json: 6c2db7f558a4a8deb9fe822583c1c5105f6c4e834dd0f9de8ad17a888ee9fe1d
  en_US-kristin-medium:
    gender: female
    sha256:
      onnx: 5849957f929cbf720c258f8458692d6103fff2f0e3d3b19c8259474bb06a18d4
      onnx.json: 5681426d4aead22195de70531eeeeddb46493cfaffc5764b2ea3db73428b651c
  en_US-bryce-medium:
    gender: male
    sha256:
      onnx: dc9caa6c313199ffb5ac698b6e542fa6cba388aeaf2731e25262e33b9810aef1
      onnx.json: 7ceb1bc4af6d4e41b6d1edbb86c67e91e01eaa71f66db4cd0ae92ac704d415be
  de_DE-kerstin-low: {gender: female}
  de_DE-thorsten-medium: {gender: male}
  es_AR-daniela-high: {gender: female}
  es_ES-davefx-medium: {gender: male}
  fr_FR-siwis-medium: {gender: female}
  fr_FR-tom-medium: {gender: male}
  it_IT-paola-medium: {gender: female}
  it_IT-riccardo-x_low: {gender: male}
  pt_BR-faber-medium: {gender: male}
  hi_IN-priyamvada-medium: {gender: female}
  hi_IN-pratham-medium: {gender: male}
  zh_CN-huayan-medium: {gender: female}
