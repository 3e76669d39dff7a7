# Attributes that no edit can produce: an instructable engine is prompted for them, or a person performs them.
# Any of them can be requested of a model under test.
# instruction.en completes "Please read this sentence ..."; instruction.zh completes "请用……读出这句话".
# An instruction is part of the key of each paid take made with it. To reword what a model under test hears, give `request`.

- id: age.youthful
  names: {en: youthful, zh: 青年}
  aliases: [youthful, young adult, 青年, "Age: Youthful", "年龄: 青年"]
  definition: The voice of someone in their late teens or twenties.
  instruction: {en: in a youthful voice, zh: 青年人的声音}
  request: {zh: 年轻人的嗓音}
  origins: [prompted, recorded]
  check: none

- id: age.adult
  names: {en: middle-aged adult, zh: 中年}
  aliases: [adult, middle-aged, 中年, "Age: Adult", "年龄: 中年"]
  definition: The settled voice of someone in middle life.
  instruction: {en: in the voice of a middle-aged adult, zh: 中年人的声音}
  request: {en: in a middle-aged voice, zh: 中年人的嗓音}
  origins: [prompted, recorded]
  check: none

- id: timbre.bright
  names: {en: bright, zh: 明亮}
  aliases: [bright, 明亮]
  definition: "A clear, ringing voice with strong upper harmonics."
  instruction: {en: in a bright voice, zh: 明亮的嗓音}
  origins: [prompted, recorded]
  check: none

- id: timbre.smooth
  names: {en: smooth, zh: 圆润}
  aliases: [smooth, 圆润]
  definition: "An even, rounded voice with no roughness or edge."
  instruction: {en: in a smooth voice, zh: 圆润的嗓音}
  request: {zh: 圆润动听的嗓音}
  origins: [prompted, recorded]
  check: none

- id: timbre.rich
  names: {en: rich, zh: 浑厚}
  aliases: [rich, 浑厚]
  definition: "A full, resonant voice with weight in the low harmonics."
  instruction: {en: in a rich voice, zh: 浑厚的嗓音}
  origins: [prompted, recorded]
  check: none

- id: timbre.gentle
  names: {en: gentle, zh: 柔和}
  aliases: [gentle, 柔和]
  definition: A soft-edged voice with easy onsets and little effort.
  instruction: {en: in a gentle voice, zh: 柔和的嗓音}
  origins: [prompted, recorded]
  check: none

- id: timbre.sweet
  names: {en: sweet, zh: 甜美}
  aliases: [sweet, 甜美]
  definition: "A light, warm voice that sounds as if the speaker is smiling."
  instruction: {en: in a sweet voice, zh: 甜美的嗓音}
  request: {zh: 甜美动听的嗓音}
  origins: [prompted, recorded]
  check: none

- id: rhythm.steady
  names: {en: steady, zh: 平稳}
  aliases: [steady rhythm, 平稳]
  definition: "Evenly timed syllables, with regular phrasing."
  instruction: {en: with a steady rhythm, zh: 平稳的节奏}
  origins: [prompted, recorded]
  check: none

- id: rhythm.lighthearted
  names: {en: lighthearted, zh: 轻快}
  aliases: [lighthearted rhythm, 轻快]
  definition: "Short, springy syllables with light accents."
  instruction: {en: with a lighthearted rhythm, zh: 轻快的节奏}
  origins: [prompted, recorded]
  check: none

- id: rhythm.soothing
  names: {en: soothing, zh: 舒缓}
  aliases: [soothing rhythm, 舒缓]
  definition: "Unhurried, flowing phrases with relaxed pauses."
  instruction: {en: with a soothing rhythm, zh: 舒缓的节奏}
  origins: [prompted, recorded]
  check: none

- id: rhythm.rushed
  names: {en: rushed, zh: 急促}
  aliases: [rushed rhythm, 急促]
  definition: "Words pressed together in bursts, with pauses cut short."
  instruction: {en: with a rushed rhythm, zh: 急促的节奏}
  origins: [prompted, recorded]
  check: none

- id: rhythm.emphatic
  names: {en: emphatic, zh: 抑扬顿挫}
  aliases: [emphatic rhythm, 抑扬顿挫]
  definition: "Marked rises, falls and breaks, as in oratory."
  instruction: {en: with an emphatic rhythm, zh: 抑扬顿挫的节奏}
  origins: [prompted, recorded]
  check: none

- id: stress.emphasis
  names: {en: emphasis, zh: 重读}
  aliases: [with emphasis on, 重读]
  definition: One word stands out from its neighbours by a clear pitch accent.
  instruction: {en: "with emphasis on the word {word}", zh: "重读“{word}”一词的方式"}
  request: {zh: "突出“{word}”一词的方式"}
  origins: [prompted, recorded]
  check: none

- id: stress.heavy
  names: {en: heavy stress, zh: 重音}
  aliases: [with heavy stress on, 重音]
  definition: One word is much longer and louder than its neighbours.
  instruction: {en: "with heavy stress on the word {word}", zh: "把重音落在“{word}”上的方式"}
  request: {zh: "说到“{word}”时重音特别突出的方式"}
  origins: [prompted, recorded]
  check: none

- id: stress.forceful
  names: {en: forceful stress, zh: 加重}
  aliases: [with a forceful tone on, 加重]
  definition: One word is driven out with a hard onset and audible effort.
  instruction: {en: "with a forceful tone on the word {word}", zh: "在“{word}”上加重语气的方式"}
  request: {en: "with extra force on the word {word}", zh: "说到“{word}”时加重语气的方式"}
  origins: [prompted, recorded]
  check: none

- id: emotion.neutral
  names: {en: neutral emotion, zh: 中性}
  aliases: [neutral emotion, 中性]
  classes: [neu]
  definition: A delivery that deliberately shows no emotion.
  instruction: {en: in an emotionally neutral tone, zh: 不带情绪的中性语气}
  request: {zh: 不带情绪的语气}
  origins: [prompted, recorded]
  check: none

- id: emotion.depressed
  names: {en: depressed, zh: 忧郁}
  aliases: [depressed, 忧郁, "Emotion: Depressed", "情感: 忧郁"]
  definition: "A lasting low mood, heard as flat, slow speech with little energy."
  instruction: {en: in a depressed tone, zh: 忧郁的语气}
  origins: [prompted, recorded]
  check: none

- id: emotion.calm
  names: {en: calm, zh: 平静}
  aliases: [calm, 平静, "Emotion: Calm", "情感: 平静"]
  definition: "At ease, with relaxed breathing and small, smooth pitch movements."
  instruction: {en: in a calm tone, zh: 平静的语气}
  origins: [prompted, recorded]
  check: none

- id: emotion.trusting
  names: {en: trusting, zh: 信任}
  aliases: [trust, 信任]
  definition: "Warm and unguarded, as when relying on the listener."
  instruction: {en: in a trusting tone, zh: 充满信任的语气}
  origins: [prompted, recorded]
  check: none

- id: emotion.anticipating
  names: {en: anticipating, zh: 期待}
  aliases: [anticipation, 期待]
  definition: Eager for something that is about to happen.
  instruction: {en: in a tone of eager anticipation, zh: 满怀期待的语气}
  origins: [prompted, recorded]
  check: none

- id: state.confident
  names: {en: confident, zh: 自信}
  aliases: [confident tone, 自信]
  definition: "Sure of what is said, with fluent phrases and firm endings."
  instruction: {en: in a confident tone, zh: 自信的语气}
  origins: [prompted, recorded]
  check: none

- id: state.hesitant
  names: {en: hesitant, zh: 犹豫}
  aliases: [hesitant tone, 犹豫]
  definition: "Undecided, with late starts, drawn-out syllables and trailing endings."
  instruction: {en: in a hesitant tone, zh: 犹豫的语气}
  origins: [prompted, recorded]
  check: none

- id: state.confused
  names: {en: confused, zh: 困惑}
  aliases: [confused tone, 困惑]
  definition: "Failing to understand, with uneven timing and questioning rises."
  instruction: {en: in a confused tone, zh: 困惑的语气}
  origins: [prompted, recorded]
  check: none

- id: state.doubting
  names: {en: doubting, zh: 怀疑}
  aliases: [doubting tone, 怀疑]
  definition: Not believing that what is said is true.
  instruction: {en: in a doubting tone, zh: 怀疑的语气}
  request: {en: in a skeptical tone}
  origins: [prompted, recorded]
  check: none

- id: state.curious
  names: {en: curious, zh: 好奇}
  aliases: [curious tone, 好奇]
  definition: "Interested and wanting to know more, with lively, rising pitch."
  instruction: {en: in a curious tone, zh: 好奇的语气}
  origins: [prompted, recorded]
  check: none

- id: state.anxious
  names: {en: anxious, zh: 焦虑}
  aliases: [anxious tone, 焦虑]
  definition: "Worried about what may happen, with tense, pressing speech."
  instruction: {en: in an anxious tone, zh: 焦虑的语气}
  origins: [prompted, recorded]
  check: none

- id: state.helpless
  names: {en: helpless, zh: 无奈}
  aliases: [helpless tone, 无奈]
  definition: "Seeing no way to change things, with effort draining from each phrase."
  instruction: {en: in a helpless tone, zh: 无奈的语气}
  origins: [prompted, recorded]
  check: none

- id: state.nervous
  names: {en: nervous, zh: 紧张}
  aliases: [nervous tone, 紧张]
  definition: "Under pressure in the moment, with a tight voice and shallow breaths."
  instruction: {en: in a nervous tone, zh: 紧张的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.polite
  names: {en: polite, zh: 礼貌}
  aliases: [polite tone, 礼貌]
  definition: Courteous and considerate towards the listener.
  instruction: {en: in a polite tone, zh: 礼貌的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.sincere
  names: {en: sincere, zh: 真诚}
  aliases: [sincere tone, 真诚]
  definition: "Plainly meaning what is said, without show."
  instruction: {en: in a sincere tone, zh: 真诚的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.enthusiastic
  names: {en: enthusiastic, zh: 热情}
  aliases: [enthusiastic tone, 热情, "Attitude: Enthusiastic", "态度: 热情"]
  definition: Keen and warmly engaged with the listener.
  instruction: {en: in an enthusiastic tone, zh: 热情的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.cold
  names: {en: cold, zh: 冷淡}
  aliases: [cold tone, 冷淡, "Attitude: Cold", "态度: 冷淡"]
  definition: "Withholding warmth, and keeping the listener at a distance."
  instruction: {en: in a cold tone, zh: 冷淡的语气}
  request: {en: in a cold voice}
  origins: [prompted, recorded]
  check: none

- id: attitude.sarcastic
  names: {en: sarcastic, zh: 讽刺}
  aliases: [sarcastic tone, sarcasm, 讽刺, "Attitude: Sarcastic", "态度: 讽刺"]
  definition: A mocking delivery that signals the opposite of the words.
  instruction: {en: in a sarcastic tone, zh: 讽刺的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.contemptuous
  names: {en: contemptuous, zh: 轻蔑}
  aliases: [contemptuous tone, contempt, 轻蔑, "Attitude: Contemptuous", "态度: 轻蔑"]
  definition: Treating the listener or the subject as beneath the speaker.
  instruction: {en: in a contemptuous tone, zh: 轻蔑的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.rude
  names: {en: rude, zh: 粗鲁}
  aliases: [rude tone, 粗鲁, "Attitude: Rude", "态度: 粗鲁"]
  definition: Brusque and openly discourteous.
  instruction: {en: in a rude tone, zh: 粗鲁的语气}
  request: {zh: 很粗鲁的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.perfunctory
  names: {en: perfunctory, zh: 敷衍}
  aliases: [perfunctory tone, 敷衍, "Attitude: Perfunctory", "态度: 敷衍"]
  definition: "Going through the motions, with no interest or effort."
  instruction: {en: in a perfunctory tone, zh: 敷衍的语气}
  origins: [prompted, recorded]
  check: none

- id: attitude.teasing
  names: {en: teasing, zh: 调侃}
  aliases: [teasing tone, 调侃, "Attitude: Teasing", "态度: 调侃"]
  definition: Poking fun at the listener in a friendly way.
  instruction: {en: in a teasing tone, zh: 调侃的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.mischievous
  names: {en: lively and mischievous, zh: 活泼搞怪}
  aliases: [lively and mischievous, 活泼搞怪]
  definition: "Bouncy and playful, like someone planning a prank."
  instruction: {en: in a lively and mischievous tone, zh: 活泼搞怪的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.professional
  names: {en: professional and objective, zh: 专业客观}
  aliases: [professional and objective, 专业客观]
  definition: "Clear and impartial, like a news report."
  instruction: {en: in a professional and objective tone, zh: 专业客观的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.awestruck
  names: {en: awe and admiration, zh: 敬畏和赞叹}
  aliases: [awe and admiration, 敬畏和赞叹]
  definition: Hushed and full of wonder at something great.
  instruction: {en: in a tone of awe and admiration, zh: 敬畏和赞叹的语气}
  request: {en: in an awed and admiring tone, zh: 充满敬畏和赞叹的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.evil
  names: {en: evil, zh: 邪恶}
  aliases: [evil, 邪恶]
  definition: "Menacing and relishing it, like a stage villain."
  instruction: {en: in an evil tone, zh: 邪恶的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.lazy
  names: {en: lazy and casual, zh: 慵懒随性}
  aliases: [lazy and casual, 慵懒随性]
  definition: "Loose and drawling, with no hurry or effort."
  instruction: {en: in a lazy and casual tone, zh: 慵懒随性的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.firm
  names: {en: firm and powerful, zh: 坚定有力}
  aliases: [firm and powerful, 坚定有力]
  definition: "Strong and unwavering, with weight on each phrase."
  instruction: {en: in a firm and powerful tone, zh: 坚定有力的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.solemn
  names: {en: deep and solemn, zh: 深沉庄重}
  aliases: [deep and solemn, 深沉庄重]
  definition: "Low, measured and grave, as at a ceremony."
  instruction: {en: in a deep and solemn tone, zh: 深沉庄重的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.mysterious
  names: {en: mysterious and unpredictable, zh: 神秘莫测}
  aliases: [mysterious and unpredictable, 神秘莫测]
  definition: "Hinting at a secret, with unexpected pauses and turns."
  instruction: {en: in a mysterious and unpredictable tone, zh: 神秘莫测的语气}
  request: {en: in a deeply mysterious tone, zh: 很神秘的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.rational
  names: {en: calm and rational, zh: 冷静理智}
  aliases: [calm and rational, 冷静理智]
  definition: "Cool and orderly, like someone reasoning through a problem."
  instruction: {en: in a calm and rational tone, zh: 冷静理智的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.arrogant
  names: {en: arrogant and scornful, zh: 傲慢轻蔑}
  aliases: [arrogant and scornful, 傲慢轻蔑]
  definition: "Haughty, talking down to the listener."
  instruction: {en: in an arrogant and scornful tone, zh: 傲慢轻蔑的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.earnest
  names: {en: serious and earnest, zh: 严肃认真}
  aliases: [serious and earnest, 严肃认真]
  definition: "Careful and intent, with no trace of a joke."
  instruction: {en: in a serious and earnest tone, zh: 严肃认真的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.terrified
  names: {en: fearful and trembling, zh: 恐惧颤抖}
  aliases: [fearful and trembling, 恐惧颤抖]
  definition: So frightened that the voice shakes.
  instruction: {en: in a fearful and trembling tone, zh: 恐惧颤抖的语气}
  request: {en: in a terrified and trembling voice}
  origins: [prompted, recorded]
  check: none

- id: manner.innocent
  names: {en: innocent and pure, zh: 天真无邪}
  aliases: [innocent and pure, 天真无邪]
  definition: "Open and guileless, taking everything at face value."
  instruction: {en: in an innocent and pure tone, zh: 天真无邪的语气}
  request: {en: in a sweet and innocent tone}
  origins: [prompted, recorded]
  check: none

- id: manner.dogmatic
  names: {en: rigid and dogmatic, zh: 古板教条}
  aliases: [rigid and dogmatic, 古板教条]
  definition: "Stiff and lecturing, as if reciting rules."
  instruction: {en: in a rigid and inflexible tone, zh: 古板教条的语气}
  request: {en: in a stiff and preachy tone, zh: 古板说教的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.decisive
  names: {en: decisive and quick, zh: 果断干脆}
  aliases: [decisive and quick, 果断干脆]
  definition: "Brisk and clipped, leaving no room for debate."
  instruction: {en: in a decisive and quick tone, zh: 果断干脆的语气}
  request: {en: in a brisk and decisive tone}
  origins: [prompted, recorded]
  check: none

- id: manner.investigative
  names: {en: curious and investigative, zh: 好奇探究}
  aliases: [curious and investigative, 好奇探究]
  definition: "Probing, like someone following a clue."
  instruction: {en: in a curious and investigative tone, zh: 好奇探究的语气}
  request: {en: in a curious and probing tone}
  origins: [prompted, recorded]
  check: none

- id: manner.witty
  names: {en: humorous and witty, zh: 诙谐幽默}
  aliases: [humorous and witty, 诙谐幽默]
  definition: "Amused and nimble, with comic timing."
  instruction: {en: in a humorous and witty tone, zh: 诙谐幽默的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.weary
  names: {en: exhausted and weary, zh: 疲惫不堪}
  aliases: [exhausted and weary, 疲惫不堪]
  definition: "Drained, with barely the breath to finish."
  instruction: {en: in an exhausted and weary tone, zh: 疲惫不堪的语气}
  request: {en: in an utterly exhausted tone}
  origins: [prompted, recorded]
  check: none

- id: manner.carefree
  names: {en: confident and unrestrained, zh: 自信洒脱}
  aliases: [confident and unrestrained, 自信洒脱]
  definition: "Self-assured and easy, unconcerned by what others think."
  instruction: {en: in a confident and unrestrained tone, zh: 自信洒脱的语气}
  request: {en: in a confident and carefree tone}
  origins: [prompted, recorded]
  check: none

- id: manner.urgent
  names: {en: urgent and pressing, zh: 急切催促}
  aliases: [urgent and pressing, 急切催促]
  definition: Pushing the listener to act at once.
  instruction: {en: in an urgent and pressing tone, zh: 急切催促的语气}
  request: {en: in an urgent and insistent tone}
  origins: [prompted, recorded]
  check: none

- id: manner.plain
  names: {en: plain and simple, zh: 平淡如水}
  aliases: [plain and simple, 平淡如水]
  definition: "Level and unadorned, with nothing highlighted."
  instruction: {en: in a plain and simple tone, zh: 平淡如水的语气}
  request: {en: in a plain and level tone}
  origins: [prompted, recorded]
  check: none

- id: manner.noble
  names: {en: gorgeous and noble, zh: 华丽高贵}
  aliases: [gorgeous and noble, 华丽高贵]
  definition: "Grand and polished, like royalty addressing a court."
  instruction: {en: in a gorgeous and noble tone, zh: 华丽高贵的语气}
  request: {en: in a grand and noble tone}
  origins: [prompted, recorded]
  check: none

- id: manner.nostalgic
  names: {en: nostalgic and melancholy, zh: 怀旧伤感}
  aliases: [nostalgic and melancholy, 怀旧伤感]
  definition: "Wistful, lingering over something that has gone."
  instruction: {en: in a nostalgic and melancholy tone, zh: 怀旧伤感的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.feigned_composure
  names: {en: feigned composure, zh: 故作镇定}
  aliases: [feigned composure, 故作镇定]
  definition: "Outwardly steady, with tension slipping through."
  instruction: {en: in a tone of feigned composure, zh: 故作镇定的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.impatient
  names: {en: impatient and irritable, zh: 不耐烦躁}
  aliases: [impatient and irritable, 不耐烦躁]
  definition: "Snappy, and wanting the exchange to end."
  instruction: {en: in an impatient and irritable tone, zh: 烦躁不耐烦的语气}
  request: {zh: 烦躁又不耐烦的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.hopeful
  names: {en: hopeful, zh: 充满希望}
  aliases: [hopeful, 充满希望]
  definition: Lifted by the belief that things will turn out well.
  instruction: {en: in a hopeful tone, zh: 充满希望的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.puzzled
  names: {en: confused and puzzled, zh: 困惑不解}
  aliases: [confused and puzzled, 困惑不解]
  definition: Turning over something that makes no sense.
  instruction: {en: in a confused and puzzled tone, zh: 困惑不解的语气}
  request: {en: in a thoroughly puzzled tone}
  origins: [prompted, recorded]
  check: none

- id: manner.conservative
  names: {en: cautious and conservative, zh: 谨慎保守}
  aliases: [cautious and conservative, 谨慎保守]
  definition: "Guarded, weighing each claim before making it."
  instruction: {en: in a cautious and conservative tone, zh: 谨慎保守的语气}
  request: {en: in a cautious and guarded tone}
  origins: [prompted, recorded]
  check: none

- id: manner.bold
  names: {en: bold and unrestrained, zh: 豪迈奔放}
  aliases: [bold and unrestrained, 豪迈奔放]
  definition: "Big, hearty and sweeping."
  instruction: {en: in a bold and unrestrained tone, zh: 豪迈奔放的语气}
  request: {en: in a bold and hearty tone}
  origins: [prompted, recorded]
  check: none

- id: manner.elegant
  names: {en: elegant and restrained, zh: 优雅克制}
  aliases: [elegant and restrained, 优雅克制]
  definition: "Graceful and precise, with feeling held in check."
  instruction: {en: in an elegant and restrained tone, zh: 优雅克制的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.aloof
  names: {en: indifferent and aloof, zh: 冷漠疏离}
  aliases: [indifferent and aloof, 冷漠疏离]
  definition: Detached from both the subject and the listener.
  instruction: {en: in an indifferent and aloof tone, zh: 冷漠疏离的语气}
  request: {zh: 冷漠而疏远的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.exaggerated
  names: {en: sensational and exaggerated, zh: 煽情夸张}
  aliases: [sensational and exaggerated, 煽情夸张]
  definition: "Melodramatic, playing every phrase for effect."
  instruction: {en: in a sensational and exaggerated tone, zh: 煽情夸张的语气}
  request: {en: in a melodramatic and exaggerated tone}
  origins: [prompted, recorded]
  check: none

- id: manner.tentative
  names: {en: cautious and tentative, zh: 小心翼翼}
  aliases: [cautious and tentative, 小心翼翼]
  definition: "Treading softly, for fear of a bad reaction."
  instruction: {en: in a cautious and tentative tone, zh: 小心翼翼的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.indignant
  names: {en: indignant, zh: 义愤填膺}
  aliases: [indignant, 义愤填膺]
  definition: Roused by an injustice.
  instruction: {en: in an indignant tone, zh: 义愤填膺的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.narrative
  names: {en: narrative and engaging, zh: 娓娓道来}
  aliases: [narrative and engaging, 娓娓道来]
  definition: "Unfolding at ease, like a practised storyteller."
  instruction: {en: in an engaging narrative tone, zh: 娓娓道来的语气}
  request: {en: in an easy storytelling tone}
  origins: [prompted, recorded]
  check: none

- id: manner.doubtful
  names: {en: full of doubt, zh: 充满疑惑}
  aliases: [full of doubt, 充满疑惑]
  definition: Questioning every part of what is said.
  instruction: {en: in a tone full of doubt, zh: 充满疑惑的语气}
  origins: [prompted, recorded]
  check: none

- id: manner.resigned
  names: {en: helpless and resigned, zh: 无可奈何}
  aliases: [helpless and resigned, 无可奈何]
  definition: Accepting an unwelcome outcome that cannot be changed.
  instruction: {en: in a helpless and resigned tone, zh: 无可奈何的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.good_news
  names: {en: good news, zh: 宣布喜讯}
  aliases: [excited announcement of good news]
  definition: "Announcing something welcome, with mounting excitement."
  instruction: {en: as if excitedly announcing good news, zh: 兴奋地宣布喜讯的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.suspense_story
  names: {en: suspense story, zh: 悬疑故事}
  aliases: [dramatic storytelling with suspense]
  definition: Telling a story that builds tension and delays its reveal.
  instruction: {en: as if telling a suspenseful story, zh: 讲悬疑故事的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.sales_pitch
  names: {en: sales pitch, zh: 推销}
  aliases: [persuasive sales pitch]
  definition: "Persuading the listener to buy, with energy and stress on the benefits."
  instruction: {en: as if making a persuasive sales pitch, zh: 卖力推销的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.reassurance
  names: {en: reassurance, zh: 安慰}
  aliases: [comforting reassurance during distress]
  definition: "Steadying someone in distress with warm, unhurried speech."
  instruction: {en: as if comforting someone in distress, zh: 安慰人的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.teaching
  names: {en: teaching, zh: 讲课}
  aliases: [enthusiastic teaching explanation]
  definition: "Explaining with enthusiasm, and marking the key steps."
  instruction: {en: like an enthusiastic teacher, zh: 老师热情讲课的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.poetry
  names: {en: poetry, zh: 诗朗诵}
  aliases: [poetic recitation with emotion]
  definition: "Reciting verse with feeling, and attention to metre and line breaks."
  instruction: {en: as if reciting a poem with feeling, zh: 深情朗诵诗歌的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.anecdote
  names: {en: anecdote, zh: 趣事}
  aliases: [humorous anecdote delivery]
  definition: "Telling a funny incident, with a set-up and a timed punchline."
  instruction: {en: as if telling a funny anecdote, zh: 讲趣事的语气}
  origins: [prompted, recorded]
  check: none

- id: scenario.urgent_warning
  names: {en: urgent warning, zh: 紧急警告}
  aliases: [urgent warning or alert]
  definition: "Alerting people to danger in short, forceful, clear phrases."
  instruction: {en: as if giving an urgent warning, zh: 发出紧急警告的语气}
  origins: [prompted, recorded]
  check: none

# Events that VocalSound and FSD50K hold. A recording of either can also be spliced in.

- id: event.throat_clearing
  names: {en: throat clearing, zh: 清嗓子}
  aliases: [throatclearing, clearing the throat, clear throat, 清嗓子]
  classes: [Throat clearing]
  definition: "A short, deliberate rasp in the throat, softer than a cough."
  instruction: {en: with a clearing of the throat, zh: 中间清一下嗓子的方式}
  origins: [spliced, prompted, recorded]
  check: none
  once: true

- id: event.sniff
  names: {en: sniff, zh: 吸鼻子}
  aliases: [with a sniff, sniffing, sniffle, 吸鼻子]
  classes: [Sniff]
  definition: "A short, audible breath in through the nose."
  instruction: {en: with a sniff, zh: 中间吸一下鼻子的方式}
  origins: [spliced, prompted, recorded]
  check: none
  once: true
