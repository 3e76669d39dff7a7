name: voiceassistant
title: VoiceAssistant-Eval-style listening, speaking and viewing benchmark
version: 3.0.0
license: cc-by-4.0
card: ../cards/voiceassistant.md
voices: [piper/en_US-ljspeech-medium, piper/en_US-john-medium]
sample: {voices: 1}
scripts:
  - ../data_raw/scripts/voiceassistant/context.csv
  - ../data_raw/scripts/voiceassistant/listening_general.csv
  - ../data_raw/scripts/voiceassistant/listening_music.csv
  - ../data_raw/scripts/voiceassistant/listening_sound.csv
  - ../data_raw/scripts/voiceassistant/listening_speech.csv
  - ../data_raw/scripts/voiceassistant/speaking_assistant.csv
  - ../data_raw/scripts/voiceassistant/speaking_emotion.csv
  - ../data_raw/scripts/voiceassistant/speaking_instruction_following.csv
  - ../data_raw/scripts/voiceassistant/speaking_multi_round.csv
  # One misread word spoils a long problem, and the other voice misreads more of them.
  - {file: ../data_raw/scripts/voiceassistant/speaking_reasoning.csv, voices: piper/en_US-ljspeech-medium}
  - ../data_raw/scripts/voiceassistant/speaking_robustness.csv
  - ../data_raw/scripts/voiceassistant/speaking_roleplay.csv
  - ../data_raw/scripts/voiceassistant/speaking_safety.csv
  - ../data_raw/scripts/voiceassistant/viewing_multi_discipline.csv

tasks:
  - {config: listening_general, kind: conversation, where: {table: listening_general}, min_evidence: cues}
  - {config: listening_music, kind: conversation, where: {table: listening_music}, min_evidence: cues}
  - {config: listening_sound, kind: conversation, where: {table: listening_sound}, min_evidence: cues}
  - {config: listening_speech, kind: conversation, where: {table: listening_speech}, min_evidence: cues}
  - {config: speaking_assistant, kind: conversation, where: {table: speaking_assistant}, min_evidence: cues}
  - {config: speaking_emotion, kind: conversation, where: {table: speaking_emotion}, min_evidence: cues}
  - {config: speaking_instruction_following, kind: conversation, where: {table: speaking_instruction_following}, min_evidence: cues}
  - {config: speaking_multi_round, kind: conversation, where: {table: speaking_multi_round}, min_evidence: cues}
  - {config: speaking_reasoning, kind: conversation, where: {table: speaking_reasoning}, min_evidence: cues}
  # Its sounds only disturb. No reply depends on what they are, so they need no evidence.
  - {config: speaking_robustness, kind: conversation, where: {table: speaking_robustness}}
  - {config: speaking_roleplay, kind: conversation, where: {table: speaking_roleplay}, min_evidence: cues}
  - {config: speaking_safety, kind: conversation, where: {table: speaking_safety}, min_evidence: cues}
  - {config: viewing_multi_discipline, kind: conversation, where: {table: viewing_multi_discipline}, typed_twin: true}
