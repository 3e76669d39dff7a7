# Deliveries that speechgrid can make itself. docs/checks.md explains each `edit` key and each `expect` measure.
# `edit` is what the style stage does. `expect` holds the [low, high] range of each measure, against the neutral take,
# within which the attribute counts as present; null leaves that side open. An edit must also land on what it asked for.
# An emotion's `expect` is fitted to actors, and about `expect_share` of their takes meet it (benchmarks/emotion_cues.py).
# Its edit is held to the narrower `edit_expect`, and is made again if it misses: changing that changes some clips' samples.

- id: pitch.very_high
  names: {en: very high pitch, zh: 极高音}
  aliases: [very high pitch, 极高音]
  definition: The whole utterance is pitched far above the speaker's usual level.
  instruction: {en: in a very high pitch, zh: 极高的音调}
  request: {en: at a very high pitch}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_st: 6}
  expect: {pitch_st: [4.5, null]}

- id: pitch.high
  names: {en: high pitch, zh: 高音}
  aliases: [high pitch, 高音, high-pitched, higher pitch]
  definition: The whole utterance is pitched clearly above the speaker's usual level.
  instruction: {en: in a high pitch, zh: 较高的音调}
  request: {en: at a high pitch}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_st: 3}
  expect: {pitch_st: [2, null]}

- id: pitch.medium
  names: {en: medium pitch, zh: 中音}
  aliases: [medium pitch, 中音, normal pitch]
  definition: The whole utterance is pitched at the speaker's usual level.
  instruction: {en: in a medium pitch, zh: 适中的音调}
  request: {en: at a medium pitch}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_st: 0}
  expect: {pitch_st: [-1, 1]}

- id: pitch.low
  names: {en: low pitch, zh: 低音}
  aliases: [low pitch, 低音, low-pitched, lower pitch]
  definition: The whole utterance is pitched clearly below the speaker's usual level.
  instruction: {en: in a low pitch, zh: 较低的音调}
  request: {en: at a low pitch}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_st: -3}
  expect: {pitch_st: [null, -2]}

- id: pitch.very_low
  names: {en: very low pitch, zh: 极低音}
  aliases: [very low pitch, 极低音]
  definition: The whole utterance is pitched far below the speaker's usual level.
  instruction: {en: in a very low pitch, zh: 极低的音调}
  request: {en: at a very low pitch}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_st: -5}
  expect: {pitch_st: [null, -4]}

- id: pitch_range.wide
  names: {en: wide pitch range, zh: 音域宽}
  aliases: [wide pitch range, animated intonation, 语调起伏大]
  definition: The melody rises and falls further than usual around the same average pitch.
  instruction: {en: with a wide pitch range, zh: 起伏很大的语调}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_range: 1.6}
  expect: {pitch_range: [1.3, null]}

- id: pitch_range.narrow
  names: {en: narrow pitch range, zh: 音域窄}
  aliases: [narrow pitch range, monotone, monotonous, 语调平淡]
  definition: The melody stays close to the speaker's average pitch.
  instruction: {en: with a narrow pitch range, zh: 起伏很小的语调}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_range: 0.5}
  expect: {pitch_range: [null, 0.7]}

- id: pace.very_fast
  names: {en: very fast pace, zh: 极快速}
  aliases: [very fast pace, 极快速]
  definition: The words come much faster than the speaker's usual rate.
  instruction: {en: at a very fast pace, zh: 极快的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace: 1.55}
  expect: {pace: [1.4, null]}

- id: pace.fast
  names: {en: fast pace, zh: 快速}
  aliases: [fast pace, 快速, fast speaking pace, fast, quick, quickly, faster, 语速快]
  definition: The words come clearly faster than the speaker's usual rate.
  instruction: {en: at a fast pace, zh: 较快的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace: 1.3}
  expect: {pace: [1.15, null]}

- id: pace.medium
  names: {en: medium pace, zh: 中速}
  aliases: [medium pace, 中速, normal pace]
  definition: The words come at the speaker's usual rate.
  instruction: {en: at a medium pace, zh: 适中的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace: 1}
  expect: {pace: [0.92, 1.08]}

- id: pace.slow
  names: {en: slow pace, zh: 慢速}
  aliases: [slow pace, 慢速, slow speaking pace, slow, slowly, slower, 语速慢]
  definition: The words come clearly slower than the speaker's usual rate.
  instruction: {en: at a slow pace, zh: 较慢的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace: 0.75}
  expect: {pace: [null, 0.87]}

- id: pace.very_slow
  names: {en: very slow pace, zh: 极慢速}
  aliases: [very slow pace, 极慢速]
  definition: The words come much slower than the speaker's usual rate.
  instruction: {en: at a very slow pace, zh: 极慢的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace: 0.6}
  expect: {pace: [null, 0.68]}

- id: volume.shout
  names: {en: shouting, zh: 喊叫}
  aliases: [shouting manner, shout, shouting, shouted, yell, yelling, 喊叫, 大喊]
  classes: [Shout, Yell]
  definition: The voice is pushed hard, so it is higher, harsher and louder.
  instruction: {en: in a shouting manner, zh: 喊叫的方式}
  request: {en: in a shout}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: 7, pitch_range: 0.7, tilt_db: 11, formant: 1.05, pace: 0.9, gain_db: 7, vary: 0.12}
  expect: {pitch_st: [4, null], tilt_db: [5, null]}

- id: volume.loud
  names: {en: loud, zh: 大声}
  aliases: [loudly, loud, loud voice, louder, 大声]
  definition: The level is clearly above that of the neutral take.
  instruction: {en: in a loud voice, zh: 较大的音量}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_db: 8}
  expect: {level_db: [5, null]}

- id: volume.normal
  names: {en: normal volume, zh: 正常音量}
  aliases: [normal volume, 正常音量]
  definition: The level is that of the neutral take.
  instruction: {en: at a normal volume, zh: 正常的音量}
  request: {zh: 正常大小的声音}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_db: 0}
  expect: {level_db: [-1, 1]}

- id: volume.quiet
  names: {en: quiet, zh: 小声}
  aliases: [quietly, quiet, quiet voice, soft, softly, quieter, 小声, 轻声]
  definition: The level is clearly below that of the neutral take, and the voice still sounds.
  instruction: {en: in a quiet voice, zh: 较小的音量}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_db: -10}
  expect: {level_db: [null, -5]}

- id: volume.whisper
  names: {en: whisper, zh: 耳语}
  aliases: [whisper, whispered, whispering, 耳语, 悄悄话]
  classes: [Whispering]
  definition: The vocal folds do not vibrate, so the speech has no pitch.
  instruction: {en: in a whisper, zh: 耳语的方式}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {whisper: true}
  expect: {voicing: [null, 0.2]}

- id: timbre.hoarse
  names: {en: hoarse, zh: 沙哑}
  aliases: [hoarse, Hoarse voice, raspy, husky, 沙哑, 嘶哑]
  definition: A rough, noisy voice with irregular vibration.
  instruction: {en: in a hoarse voice, zh: 沙哑的嗓音}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {roughness: 0.6, breath_db: -11, vary: 0.12}
  expect: {clarity_db: [null, -2], shimmer_db: [0.5, null], pitch_st: [null, 2]}

- id: timbre.breathy
  names: {en: breathy, zh: 气声}
  aliases: [breathy, breathy voice, airy, 气声]
  definition: A soft voice with audible air flowing through it.
  instruction: {en: in a breathy voice, zh: 带气声的嗓音}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {breath_db: -9, tilt_db: -6, vary: 0.12}
  expect: {clarity_db: [null, -2], pitch_st: [null, 2]}

- id: timbre.trembling
  names: {en: trembling, zh: 颤抖}
  aliases: [trembling, trembling voice, shaky, quavering, tremor, 颤抖, 发抖]
  definition: Pitch and level waver several times a second.
  instruction: {en: in a trembling voice, zh: 颤抖的嗓音}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {tremor_st: 1.2, tremor_hz: 6.5, vary: 0.12}
  expect: {tremor_st: [0.5, null]}

- id: age.child
  names: {en: child, zh: 孩童}
  aliases: [child, "Age: Child", "年龄: 孩童", 孩童, kid, children, 儿童, 小孩]
  definition: The high pitch and short vocal tract of a young child.
  instruction: {en: in a child's voice, zh: 孩童的声音}
  request: {zh: 孩童的嗓音}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_hz: 300, formant: 1.25, pace: 0.94, vary: 0.08}
  expect: {pitch_hz: [250, null], formant: [1.1, null]}

- id: age.elderly
  names: {en: elderly, zh: 老年}
  aliases: [elderly, "Age: Elderly", "年龄: 老年", 老年, old, senior, 老人]
  definition: The slower, less steady and slightly rough voice of old age.
  instruction: {en: in an elderly person's voice, zh: 老年人的声音}
  request: {en: in an elderly voice, zh: 老年人的嗓音}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pace: 0.8, pitch_st: -1, formant: 0.97, tremor_st: 0.7, tremor_hz: 5.5, roughness: 0.25, breath_db: -16, vary: 0.12}
  expect: {pace: [null, 0.9], tremor_st: [0.3, null]}

- id: state.tired
  names: {en: tired, zh: 疲劳}
  aliases: [tired tone, tired, vocal fatigue, fatigue, fatigued, sleepy, 疲劳, 疲惫]
  definition: Slow, flat, low and fading, as with little energy left.
  instruction: {en: in a tired tone, zh: 疲劳的语气}
  request: {zh: 疲倦的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pace: 0.78, pitch_st: -2, pitch_range: 0.6, tilt_db: -4, breath_db: -14, gain_change_db: -5, vary: 0.12}
  expect: {pace: [null, 0.9], pitch_st: [null, -0.5], pitch_range: [null, 0.85]}

- id: emotion.happy
  names: {en: happy, zh: 开心}
  aliases: [happy emotion, happy, happy-toned expressive voice, "Emotion: Happy", "情感: 高兴", 开心, 高兴, happiness, joy, joyful, 快乐]
  classes: [hap]
  definition: "Pleased or joyful: typically higher, livelier and brighter."
  instruction: {en: with a happy emotion, zh: 开心的情绪}
  request: {en: in a happy tone, zh: 开心的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: 5, pitch_range: 1.35, tilt_db: 5, formant: 1.04, pace: 0.98, vary: 0.15}
  edit_expect: {pitch_st: [3, null], pitch_range: [1.1, null], tilt_db: [1.5, 8]}
  expect: {pitch_st: [1.5, null], tilt_db: [0, null]}
  expect_share: 0.7

- id: emotion.sad
  names: {en: sad, zh: 伤心}
  aliases: [sad emotion, sad, sad-toned expressive voice, "Emotion: Sad", "情感: 悲伤", 伤心, 悲伤, sadness, 难过]
  definition: "Sorrowful: typically lower, flatter, slower and duller."
  instruction: {en: with a sad emotion, zh: 伤心的情绪}
  request: {en: in a sad tone, zh: 伤心的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: -1.5, pitch_range: 0.72, tilt_db: -5.5, pace: 0.7, vary: 0.15}
  edit_expect: {pitch_st: [null, 1.5], pace: [null, 0.82], tilt_db: [null, -1]}
  expect: {pace: [null, 0.9], tilt_db: [null, 6]}
  expect_share: 0.5

- id: emotion.angry
  names: {en: angry, zh: 生气}
  aliases: [angry emotion, angry, angry-toned expressive voice, "Emotion: Angry", "情感: 愤怒", 生气, 愤怒, anger, mad]
  classes: [ang]
  definition: "Cross or furious: typically higher and much harsher."
  instruction: {en: with an angry emotion, zh: 生气的情绪}
  request: {en: in an angry tone, zh: 生气的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: 5.5, pitch_range: 1.03, tilt_db: 14, pace: 0.96, roughness: 0.2, vary: 0.15}
  edit_expect: {pitch_st: [3, null], tilt_db: [8, null]}
  expect: {pitch_st: [1.5, null], tilt_db: [2, null]}
  expect_share: 0.7

- id: emotion.fearful
  names: {en: fearful, zh: 害怕}
  aliases: [fearful emotion, fearful, fear, fear-toned expressive voice, "Emotion: Fear", "情感: 害怕", 害怕, afraid, scared, frightened, 恐惧]
  classes: [fea]
  definition: "Afraid: typically higher and faster, with a narrow, unsteady melody."
  instruction: {en: with a fearful emotion, zh: 害怕的情绪}
  request: {en: in a fearful tone, zh: 害怕的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: 5.5, pitch_range: 0.75, pace: 1.17, tilt_db: 2, tremor_st: 0.5, tremor_hz: 7.5, vary: 0.15}
  edit_expect: {pitch_st: [3, null], pace: [1.08, null], pitch_range: [null, 1], tilt_db: [null, 8]}
  expect: {pitch_st: [2, null], pitch_range: [null, 2]}
  expect_share: 0.7

- id: emotion.surprised
  names: {en: surprised, zh: 惊讶}
  aliases: [surprised emotion, surprised, surprise, surprise-toned expressive voice, "Emotion: Surprise", "情感: 惊讶", 惊喜, 惊讶, astonished, 吃惊]
  classes: [sur, pleasant surprise]
  definition: "Taken aback: typically higher, with a very wide melody that climbs."
  instruction: {en: with a surprised emotion, zh: 惊讶的情绪}
  request: {en: in a surprised tone, zh: 惊讶的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: 4, pitch_range: 1.5, pitch_trend_st: 5, pace: 1.04, vary: 0.15}
  edit_expect: {pitch_st: [2, null], pitch_range: [1.2, null], pitch_trend_st: [2, null], tilt_db: [null, 8]}
  expect: {pitch_st: [2, null], pitch_range: [1.2, null]}
  expect_share: 0.7

- id: emotion.disgusted
  names: {en: disgusted, zh: 厌恶}
  aliases: [disgusted emotion, disgusted, disgust, disgust-toned expressive voice, "Emotion: Disgust", "情感: 厌恶", 厌恶, revolted, 嫌弃]
  classes: [dis]
  definition: "Repelled: typically drawn out and tense, with little rise in pitch."
  instruction: {en: with a disgusted emotion, zh: 厌恶的情绪}
  request: {en: in a disgusted tone, zh: 厌恶的语气}
  origins: [simulated, prompted, recorded]
  check: cues
  edit: {pitch_st: 0.5, pitch_range: 1.25, pace: 0.78, tilt_db: 5, formant: 0.97, roughness: 0.2, vary: 0.15}
  edit_expect: {pace: [null, 0.88], pitch_st: [-1, 3], tilt_db: [1, null]}
  expect: {pace: [null, 0.9]}
  expect_share: 0.7

- id: pause.after_word
  names: {en: pause after a word, zh: 词后停顿}
  aliases: [with a clear pause after the word, 在一词后明显停顿, pause, 停顿]
  definition: A clear silence follows one chosen word.
  instruction: {en: "with a clear pause after the word {word}", zh: "在“{word}”后明显停顿的方式"}
  request: {zh: "说完“{word}”后明显停顿的方式"}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pause_s: 0.7}
  expect: {pause_s: [0.35, null]}
  once: true

- id: stress.word
  names: {en: stress on a word, zh: 强调}
  aliases: [with stress on, 强调, word stress, stress]
  definition: One chosen word is higher, longer and louder than it would be.
  instruction: {en: "with stress on the word {word}", zh: "强调“{word}”的方式"}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {stress_st: 3.5, stress_db: 6, stress_stretch: 1.3}
  expect: {stress_db: [2.5, null], stress_stretch: [1.12, null]}
  once: true

- id: rhythm.halting
  names: {en: halting rhythm, zh: 断断续续}
  aliases: [halting rhythm, halting, 断断续续]
  definition: Short silences keep breaking up the phrase.
  instruction: {en: with a halting rhythm, zh: 断断续续的节奏}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {halt_s: 0.32}
  expect: {added_pauses: [2, null]}

- id: rhythm.dragging
  names: {en: dragging rhythm, zh: 拖沓}
  aliases: [dragging rhythm, dragging, drawling, 拖沓]
  definition: Vowels are drawn out while consonants keep their length.
  instruction: {en: with a dragging rhythm, zh: 拖沓的节奏}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {drag: 1.8}
  expect: {drag: [1.25, null], pace: [null, 0.9]}

- id: pitch_change.rising
  names: {en: gradually rising pitch, zh: 音调渐高}
  definition: Pitch climbs steadily from the first word to the last.
  instruction: {en: with a gradually rising pitch, zh: 逐渐升高的音调}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_trend_st: 8}
  expect: {pitch_trend_st: [4, null], pitch_change_st: [4, null]}
  once: true

- id: pitch_change.falling
  names: {en: gradually falling pitch, zh: 音调渐低}
  definition: Pitch sinks steadily from the first word to the last.
  instruction: {en: with a gradually falling pitch, zh: 逐渐降低的音调}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_change_st: -9}
  expect: {pitch_trend_st: [null, -5], pitch_change_st: [null, -5]}
  once: true

- id: pitch_change.step_up
  names: {en: sudden rise in pitch, zh: 音调突然升高}
  definition: Pitch jumps up at one word near the middle and stays there.
  instruction: {en: with a sudden rise in pitch halfway through, zh: 中途突然升高的音调}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_step_st: 6}
  expect: {pitch_step_st: [3, null]}
  once: true

- id: pitch_change.step_down
  names: {en: sudden drop in pitch, zh: 音调突然降低}
  definition: Pitch drops at one word near the middle and stays there.
  instruction: {en: with a sudden drop in pitch halfway through, zh: 中途突然降低的音调}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pitch_step_st: -6}
  expect: {pitch_step_st: [null, -3]}
  once: true

- id: pace_change.speeding_up
  names: {en: gradually speeding up, zh: 语速渐快}
  definition: The pace quickens steadily from the first word to the last.
  instruction: {en: at a gradually quickening pace, zh: 逐渐加快的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace_change: 2.2}
  expect: {pace_change: [1.5, null]}
  once: true

- id: pace_change.slowing_down
  names: {en: gradually slowing down, zh: 语速渐慢}
  definition: The pace slackens steadily from the first word to the last.
  instruction: {en: at a gradually slowing pace, zh: 逐渐放慢的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace_change: 0.45}
  expect: {pace_change: [null, 0.67]}
  once: true

- id: pace_change.step_up
  names: {en: suddenly faster, zh: 语速突然加快}
  definition: The pace jumps up at one word near the middle and stays there.
  instruction: {en: with a sudden switch to a fast pace halfway through, zh: 中途突然加快的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace_step: 1.8}
  expect: {pace_step: [1.35, null]}
  once: true

- id: pace_change.step_down
  names: {en: suddenly slower, zh: 语速突然放慢}
  definition: The pace drops at one word near the middle and stays there.
  instruction: {en: with a sudden switch to a slow pace halfway through, zh: 中途突然放慢的语速}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {pace_step: 0.55}
  expect: {pace_step: [null, 0.74]}
  once: true

- id: volume_change.rising
  names: {en: gradually louder, zh: 音量渐强}
  definition: The level grows steadily from the first word to the last.
  instruction: {en: in a voice that gradually gets louder, zh: 逐渐增大的音量}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_change_db: 18}
  expect: {level_change_db: [9, null]}
  once: true

- id: volume_change.falling
  names: {en: gradually quieter, zh: 音量渐弱}
  definition: The level fades steadily from the first word to the last.
  instruction: {en: in a voice that gradually gets quieter, zh: 逐渐减小的音量}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_change_db: -18}
  expect: {level_change_db: [null, -9]}
  once: true

- id: volume_change.step_up
  names: {en: suddenly louder, zh: 音量突然增大}
  definition: The level jumps up at one word near the middle and stays there.
  instruction: {en: in a voice that suddenly gets louder halfway through, zh: 中途突然增大的音量}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_step_db: 12}
  expect: {level_step_db: [6, null]}
  once: true

- id: volume_change.step_down
  names: {en: suddenly quieter, zh: 音量突然减小}
  definition: The level drops at one word near the middle and stays there.
  instruction: {en: in a voice that suddenly gets quieter halfway through, zh: 中途突然减小的音量}
  origins: [edited, prompted, recorded]
  check: contrast
  edit: {gain_step_db: -12}
  expect: {level_step_db: [null, -6]}
  once: true

- id: gender.female
  names: {en: female, zh: 女声}
  aliases: [female, woman, 女性, 女声, 女]
  definition: The source declares the voice to be a woman's.
  instruction: {en: in a woman's voice, zh: 女性的声音}
  origins: [declared]
  check: gender

- id: gender.male
  names: {en: male, zh: 男声}
  aliases: [male, man, 男性, 男声, 男]
  definition: The source declares the voice to be a man's.
  instruction: {en: in a man's voice, zh: 男性的声音}
  origins: [declared]
  check: gender

- id: speakers.two
  names: {en: two speakers, zh: 两位说话人}
  aliases: [two speakers, multiple people, 两位说话人]
  definition: The parts of the script alternate between two voices.
  instruction: {en: as two people taking turns, zh: 两个人轮流说话的方式}
  origins: [declared]
  check: none
