name: s2s-arena
title: S2S-Arena-style speech-to-speech instruction benchmark
version: 3.0.0
license: cc-by-4.0
card: ../cards/s2s-arena.md
scripts:
  - ../data_raw/scripts/s2s-arena/queries.csv
  # Two scripts with the same words. Each names its voice, so that a pair differs in one thing only.
  - ../data_raw/scripts/s2s-arena/pairs.csv
voices: [piper/en_US-ljspeech-medium, piper/en_US-john-medium, kokoro/zf_xiaoxiao, kokoro/zm_yunxi]
sample: {voices: 1}
# Every query meets every noise, so noise is not confounded with task.
scenes:
  - clean
  - {sound: babble, snr_db: [15, 5]}
  - {sound: air_conditioner, snr_db: [15, 5]}
  - {sound: typing, snr_db: [15, 5]}
  - {sound: vacuum_cleaner, snr_db: [15, 5]}

tasks:
  - config: queries
    kind: conversation
    where: {performed: "no", scene: clean}
    min_evidence: cues
  - config: noisy_queries
    kind: conversation
    where:
      performed: "no"
      scene: &noisy [babble@15, babble@5, air_conditioner@15, air_conditioner@5, typing@15, typing@5, vacuum_cleaner@15, vacuum_cleaner@5]
    min_evidence: cues
  # Sarcasm and sincerity come only from a person or an instructable engine. Nothing measures them, so `cues` would bar them.
  - config: queries
    kind: conversation
    where: {performed: "yes", scene: clean}
  - config: noisy_queries
    kind: conversation
    where: {performed: "yes", scene: *noisy}
