name: sts-bench
title: sts-bench-style speech-to-speech suites
version: 3.0.0
license: cc-by-4.0
card: ../cards/sts-bench.md
voices:
  - piper/en_US-ljspeech-medium
  - piper/en_US-john-medium
  - kokoro/ef_dora
  - kokoro/ff_siwis
  - kokoro/if_sara
  - kokoro/hf_alpha
  - espeak/de
  - espeak/bn
  - espeak/ta
  - espeak/te
  - espeak/mr
  - espeak/gu
  - espeak/kn
  - espeak/ml
  - espeak/pa
  - espeak/ur
sample: {voices: 1}
scripts:
  - ../data_raw/scripts/sts-bench/boot.csv
  - ../data_raw/scripts/sts-bench/latency.csv
  - ../data_raw/scripts/sts-bench/emotions.csv
  - ../data_raw/scripts/sts-bench/expressiveness.csv
  - ../data_raw/scripts/sts-bench/naturalness.csv
  - ../data_raw/scripts/sts-bench/code.csv
  - ../data_raw/scripts/sts-bench/function_calls.csv
  - ../data_raw/scripts/sts-bench/long_context.csv
  - ../data_raw/scripts/sts-bench/hard_questions.csv

tasks:
  - {config: boot, kind: conversation, where: {table: boot}}
  - {config: latency, kind: conversation, where: {table: latency}}
  - {config: emotions, kind: conversation, where: {table: emotions}}
  - {config: expressiveness, kind: conversation, where: {table: expressiveness}}
  - {config: naturalness, kind: conversation, where: {table: naturalness}}
  - {config: code, kind: conversation, where: {table: code}, scorers: [code]}
  - {config: function_calls, kind: conversation, where: {table: function_calls}, scorers: [function_calls]}
  - {config: long_context, kind: conversation, where: {table: long_context}}
  - {config: hard_questions, kind: conversation, where: {table: hard_questions}}
