name: speechparaling
title: SpeechParaling-style paralinguistic generation benchmark
version: 3.0.0
license: cc-by-4.0
card: ../cards/speechparaling.md
# Each script draws one place in its language's list, so both sides of a pair have a voice of the same gender.
voices: [piper/en_US-ljspeech-medium, piper/en_US-john-medium, kokoro/am_puck, kokoro/af_heart,
  kokoro/zf_xiaoxiao, kokoro/zm_yunyang, kokoro/zm_yunjian, kokoro/zf_xiaoyi]
sample: {voices: 1}
# This seed spreads the voices evenly over each task. The tables deal out the requests to suit it: a request is
# synthesised once for each voice that speaks it, so another seed makes the build slower.
seed: 64164
scripts:
  # The request is worded by the catalogue from the row's `requested`, so the two languages cannot disagree.
  # Each sentence also has the request `none`, for the plain reading that compliance is measured against.
  - file: ../data_raw/scripts/speechparaling/control.csv
    prompt: &read_aloud
      en: "Read this {request}. || {text}"
      zh: "请用{request}朗读：|| {text}"
  - file: ../data_raw/scripts/speechparaling/dynamic.csv
    prompt: *read_aloud
  - ../data_raw/scripts/speechparaling/situational.csv

tasks:
  - &reading
    config: control
    kind: conversation
    where: {table: control}
    rubric: "The reply says “{text}” and nothing else, and says it {request}."
    scorers: [rubric, compliance]
  - <<: *reading
    config: dynamic_variation
    where: {table: dynamic}
  - config: situational_adaptation
    kind: conversation
    where: {table: situational}
    min_evidence: cues
  - <<: *reading
    config: pairwise
    kind: pairwise
    where: {table: [control, dynamic, situational]}
    min_evidence: cues
