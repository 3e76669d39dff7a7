# Sounds that the speaker makes between words. docs/checks.md explains each `edit` key and each `expect` measure.
# The ranges describe the open pack's recordings, as they measure once spliced into speech.
# A moan's follow its definition.

- id: event.cough
  names: {en: cough, zh: 咳嗽}
  aliases: [with coughing, cough voice, cough, coughing, "Non-Linguistic Vocalizations: With Coughing", "非语言发声: 咳嗽", 咳嗽]
  classes: [Cough]
  definition: The speaker coughs between words.
  instruction: {en: with coughing, zh: 带着咳嗽的方式}
  request: {en: with a cough, zh: 边说边咳嗽的方式}
  origins: [generated, spliced, prompted, recorded]
  check: event
  edit: {event: cough, event_db: 2}
  expect: {event_rise_s: [null, 0.04], event_voicing: [null, 0.6], event_peak_db: [0, null]}
  once: true

- id: event.laugh
  names: {en: laugh, zh: 笑声}
  aliases: [with laughter, laughter sound, laughter, laugh, laughing, "Non-Linguistic Vocalizations: With Laughter", "非语言发声: 笑声", 笑声]
  classes: [Laughter, Giggle, Snicker, Belly laugh, "Chuckle, chortle"]
  definition: The speaker laughs between words.
  instruction: {en: with laughter, zh: 带着笑声的方式}
  request: {en: with a laugh, zh: 边说边笑的方式}
  origins: [generated, spliced, prompted, recorded]
  check: event
  edit: {event: laugh, event_db: -1}
  expect: {event_bursts: [3, null], event_voicing: [0.25, null]}
  once: true

- id: event.sigh
  names: {en: sigh, zh: 叹气}
  aliases: [with a sigh, sigh sound, sigh, sighing, "Non-Linguistic Vocalizations: With a Sigh", "非语言发声: 叹气", 叹气, 叹息]
  classes: [Sigh]
  definition: The speaker lets out a long, audible breath between words.
  instruction: {en: with a sigh, zh: 带着叹气的方式}
  request: {zh: 边说边叹气的方式}
  origins: [generated, spliced, prompted, recorded]
  check: event
  edit: {event: sigh, event_db: -6}
  expect: {event_s: [0.45, null], event_bursts: [null, 2], event_rise_s: [0.03, null], event_voicing: [null, 0.5]}
  once: true

- id: event.breath
  names: {en: breath, zh: 喘息}
  aliases: [breathless sound / gasping sound / heavy breathing sound, breath, breathing, breathless, gasping, heavy breathing, panting, 喘息, 喘气]
  classes: [Breathing, Gasp, Pant]
  definition: The speaker gasps for air between words.
  instruction: {en: with heavy breathing, zh: 气喘吁吁的方式}
  origins: [generated, spliced, prompted, recorded]
  check: event
  edit: {event: breath, event_db: -8}
  expect: {event_rise_s: [0.04, null], event_voicing: [null, 0.55], event_peak_db: [null, 0]}
  once: true

- id: event.cry
  names: {en: crying, zh: 哭声}
  aliases: [with crying, sobbing, sobbing sound, sob, 哭声, "Non-Linguistic Vocalizations: With Crying", "非语言发声: 哭声"]
  classes: ["Crying, sobbing", Whimper]
  definition: Audible sobbing or weeping.
  instruction: {en: with a sob, zh: 带着哭声的方式}
  request: {zh: 边说边哭的方式}
  origins: [spliced, prompted, recorded]
  check: event
  expect: {event_s: [0.6, null], event_bursts: [2, null], event_voicing: [0.5, null]}
  once: true

- id: event.scream
  names: {en: scream, zh: 尖叫}
  aliases: [with a scream, screaming, 尖叫, "Non-Linguistic Vocalizations: With a Scream", "非语言发声: 尖叫"]
  classes: [Screaming]
  definition: "A sudden loud, high cry without words."
  instruction: {en: with a scream, zh: 夹带一声尖叫的方式}
  request: {zh: 中间尖叫一声的方式}
  origins: [spliced, prompted, recorded]
  check: event
  edit: {event_db: 6}
  expect: {event_s: [0.35, null], event_bursts: [null, 2], event_peak_db: [0, null]}
  once: true

- id: event.hiccup
  names: {en: hiccup, zh: 打嗝}
  aliases: [with hiccups, hiccups, 打嗝]
  classes: [Hiccup]
  definition: "A sharp involuntary intake of breath, cut off at the glottis."
  instruction: {en: with a hiccup, zh: 边说边打嗝的方式}
  request: {zh: 一边说一边打嗝的方式}
  origins: [spliced, prompted, recorded]
  check: none
  once: true

- id: event.yawn
  names: {en: yawn, zh: 哈欠}
  aliases: [with a yawn, yawn sound, yawning, 哈欠, "Non-Linguistic Vocalizations: With a Yawn", "非语言发声: 哈欠"]
  classes: [Yawn]
  definition: "A long open-mouthed breath in, released with falling pitch."
  instruction: {en: with a yawn, zh: 边说边打哈欠的方式}
  request: {en: while yawning}
  origins: [spliced, prompted, recorded]
  check: event
  expect: {event_s: [0.9, null], event_bursts: [null, 4], event_voicing: [0.4, null]}
  once: true

- id: event.lip_smack
  names: {en: lip smack, zh: 咂嘴}
  aliases: [with a smack of the lips, 咂嘴]
  definition: A short wet click made by parting the lips.
  instruction: {en: with the sound of smacking your lips, zh: 带着咂嘴声的方式}
  request: {en: with a smack of the lips, zh: 边说边咂嘴的方式}
  origins: [spliced, prompted, recorded]
  check: none
  once: true

- id: event.moan
  names: {en: moan, zh: 呻吟}
  aliases: [moan sound, groan, 呻吟]
  classes: ["Wail, moan", Groan]
  definition: "A low, drawn-out wordless sound of pain or discomfort."
  instruction: {en: with a moan of pain, zh: 带着痛苦呻吟的方式}
  origins: [spliced, prompted, recorded]
  check: event
  expect: {event_s: [0.4, null], event_bursts: [null, 3], event_voicing: [0.5, null]}
  once: true

- id: event.sneeze
  names: {en: sneeze, zh: 喷嚏}
  aliases: [with a sneeze, sneezing, 喷嚏]
  classes: [Sneeze]
  definition: "A breath in, then an explosive release through the nose and mouth."
  instruction: {en: with a sneeze, zh: 中间打个喷嚏的方式}
  origins: [spliced, prompted, recorded]
  check: event
  edit: {event_db: 2}
  expect: {event_s: [null, 1], event_bursts: [null, 3], event_rise_s: [null, 0.1], event_peak_db: [0, null]}
  once: true
