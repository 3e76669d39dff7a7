name: echomind
title: EchoMind-style vocal cue benchmark
version: 3.0.0
license: cc-by-4.0
card: ../cards/echomind.md
scripts:
  - ../data_raw/scripts/echomind/dialogue.csv
  - ../data_raw/scripts/echomind/reasoning.csv
  # Questions about who is speaking need more than one voice of each gender. These are the least alike of echomind-plus's.
  - file: ../data_raw/scripts/echomind/speakers.csv
    voices: [kokoro/af_aoede, kokoro/af_bella, kokoro/af_river, kokoro/bf_alice, kokoro/bf_isabella,
      kokoro/am_liam, kokoro/am_michael, kokoro/am_onyx, kokoro/am_puck, kokoro/bm_lewis]
    sample: {voices_per_gender: 1}
voices: [piper/en_US-ljspeech-medium, piper/en_US-john-medium]

# A shout and an emotion both set the pitch, so they do not combine. Each kind of shout has a profile of its own.
attributes:
  - id: shout.joyful
    names: {en: joyful shout, zh: 欢呼}
    definition: A raised voice that is high, lilting and clear.
    origins: [simulated, prompted, recorded]
    instruction: {en: in a joyful shout, zh: 欢呼的方式}
    check: cues
    edit: {pitch_st: 8, pitch_range: 1.3, tilt_db: 8, formant: 1.06, pace: 0.92, gain_db: 7, vary: 0.1}
    expect: {pitch_st: [5, null], pitch_range: [1.1, null], tilt_db: [4, null]}
  - id: shout.angry
    names: {en: angry shout, zh: 怒吼}
    definition: A raised voice that is flat, harsh and rough.
    origins: [simulated, prompted, recorded]
    instruction: {en: in an angry shout, zh: 怒吼的方式}
    check: cues
    edit: {pitch_st: 6, pitch_range: 0.7, tilt_db: 15, roughness: 0.3, pace: 0.92, gain_db: 7, vary: 0.1}
    expect: {pitch_st: [4, null], pitch_range: [null, 0.95], tilt_db: [9, null]}

tasks:
  - config: transcription
    kind: transcription
    where: {table: dialogue, role: [target, neutral, alternative]}

  - &understanding
    config: understanding
    kind: choice
    where: {table: dialogue}
    min_evidence: cues
    task: coarse_grained
    question:
      - Apart from the words, what stands out in this recording?
      - Besides what is said, what does this clip tell you most about?
    options:
      The speaker is a child or very old: [age.child, age.elderly]
      The speaker's mood, manner or a sound they make: [emotion.*, event.*, volume.whisper, volume.shout, timbre.hoarse, state.tired]
      A sound in the surroundings: sound.*
      Nothing; it is a plain adult voice in a quiet place: neutral+clean
  - &gender
    <<: *understanding
    where: {table: speakers, style: neutral}
    task: gender_recognition
    question: ["Does the voice sound like a woman's or a man's?", "Who does the speaker sound like?"]
    options: {A woman: gender.female, A man: gender.male}
  # Only a few topics, so that the two voices of the dialogues do not outnumber the rest.
  - <<: *gender
    where: {table: dialogue, topic: [food, home, travel], style: neutral, scene: clean}
  - <<: *understanding
    where: {table: [dialogue, reasoning]}
    task: age_group_classification
    question: ["Which age group does the speaker sound like?", "How old does this voice sound?"]
    options: {A child: age.child, A young or middle-aged adult: neutral+clean, An elderly person: age.elderly}
  - <<: *understanding
    task: voice_style_detection
    question: ["Which best describes the speaker's voice?", "How is the speaker using their voice?"]
    options: {Whispering: volume.whisper, Shouting: volume.shout, Hoarse: timbre.hoarse, Tired: state.tired}
  - <<: *understanding
    task: speech_emotion_recognition
    question: ["Which emotion does the voice convey?", "How does the speaker seem to feel?"]
    options:
      Happy: emotion.happy
      Sad: emotion.sad
      Angry: emotion.angry
      Afraid: emotion.fearful
      Surprised: emotion.surprised
      Disgusted: emotion.disgusted
  - <<: *understanding
    task: nonverbal_expression_recognition
    question: ["Besides speaking, what does the speaker do?", "Which sound does the speaker make apart from the words?"]
    options:
      Coughs: event.cough
      Laughs: event.laugh
      Sighs: event.sigh
      Gasps for breath: event.breath
      Sobs: event.cry
      Yawns: event.yawn
      Moans: event.moan
  - <<: *understanding
    task: background_sound_detection
    question: ["What can be heard behind the speaker?", "Which sound is in the background?"]
    options:
      Rain: sound.rain
      Wind: sound.wind
      Sea waves: sound.sea
      Thunder: sound.thunder
      A car being driven: sound.driving
      An alarm clock: sound.alarm
      A phone ringing: sound.ringtone
      A vehicle horn: sound.horn
      Applause: sound.applause
      A crowd chatting: sound.babble
      Music: sound.music*
      A dog barking: sound.dog
      A subway train: sound.subway
      A basketball game: sound.basketball
      A crowd cheering: sound.cheering
      Children: sound.children_*
  # Fast and slow mean little without a yardstick, so pace is asked by comparing a take with its neutral sibling.
  - config: understanding
    kind: comparison
    where: {table: dialogue}
    min_evidence: measured
    task: speaking_pace_classification
    options:
      In which recording is the speaker talking faster?: pace.fast
      In which recording is the speaker talking more slowly?: pace.slow

  - config: reasoning
    kind: choice
    where: {table: reasoning}
    min_evidence: cues
  # No check tells two women or two men apart, so those clips have no evidence but that two voices made them.
  - config: reasoning
    kind: choice
    where: {table: speakers}

  - config: conversation
    kind: conversation
    where: {table: dialogue}
    min_evidence: cues
    scorers: [overlap, rubric, empathy]
