name: whispering
version: 1.0.0
license: cc-by-4.0
scripts: sentences.csv
voices: [piper/en_US-ljspeech-medium, piper/en_US-john-medium]
styles: [neutral, volume.whisper]
scenes: [clean, {sound: rain, snr_db: [10, -5]}]
tasks:
  - {config: quiz, kind: choice, question: "How is it said?", options: {Whispered: volume.whisper, Aloud: neutral}}
