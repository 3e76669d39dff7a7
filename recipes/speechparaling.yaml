name: speechparaling
title: SpeechParaling-style paralinguistic generation benchmark
version: 2.0.0
license: cc-by-4.0
card: ../cards/speechparaling.md
voices: [piper/en_US-ljspeech-medium, kokoro/zf_xiaoxiao]
scripts:
  # The request is worded by the catalogue from the row's `requested`, so the two languages cannot disagree.
  # Each sentence also has the request `none`, for the plain reading that compliance is measured against.
  - file: ../data_raw/scripts/speechparaling/control.csv
    prompt: &read_aloud
      en: "Please read this sentence {request}. || {text}"
      zh: "请用{request}读出这句话。|| {text}"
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
