extends: echomind
name: echomind-plus
title: EchoMind-style vocal cue benchmark, with 20 voices and recorded sounds
version: 2.0.0
sounds: open
sample: {voices_per_gender: 1}
# Ten women and ten men. docs/voices.md says why Kokoro's other English voices are left out.
voices: [kokoro/af_aoede, kokoro/af_bella, kokoro/af_heart, kokoro/af_jessica, kokoro/af_river, kokoro/af_sarah, kokoro/bf_*,
  kokoro/am_adam, kokoro/am_fenrir, kokoro/am_liam, kokoro/am_michael, kokoro/am_onyx, kokoro/am_puck, kokoro/bm_*]
