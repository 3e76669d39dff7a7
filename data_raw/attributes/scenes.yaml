# Sounds, rooms and channels. docs/scenes.md explains the parameters.
#
# A sound with `placement: event` is heard once, and its level is measured within that window.
# Any other sound covers the whole clip. A short recording is looped, with `loop_pause_s` between the turns.

- id: sound.rain
  names: {en: rain, zh: 雨声}
  aliases: [sound of raining, raining, rainfall, 下雨]
  classes: [Rain, Raindrop, Rain on surface]
  definition: Steady rainfall, with single drops landing nearby.
  instruction: {en: with rain in the background, zh: 以雨声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.wind
  names: {en: wind, zh: 风声}
  aliases: [sound of wind blowing, wind blowing, 刮风]
  classes: [Wind, Wind noise (microphone)]
  definition: Wind that rises and falls in gusts.
  instruction: {en: with wind in the background, zh: 以风声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.sea
  names: {en: sea waves, zh: 海浪声}
  aliases: [sound of sea waves, sea_waves, waves, ocean, 海浪]
  classes: [Ocean, "Waves, surf"]
  definition: Waves that break on a shore and drain away.
  instruction: {en: with sea waves in the background, zh: 以海浪声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.thunder
  names: {en: thunder, zh: 雷声}
  aliases: [sound of thunderstorm and thunder, thunderstorm, 打雷]
  classes: [Thunder, Thunderstorm]
  definition: A clap of thunder and its long rumble.
  instruction: {en: with thunder in the background, zh: 以雷声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.driving
  names: {en: a car being driven, zh: 行车声}
  aliases: [sound of driving a car, driving a car, car interior, 开车]
  classes: [Car, Motor vehicle (road)]
  definition: Engine and road noise, heard inside a moving car.
  instruction: {en: with a car being driven in the background, zh: 以行车声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.alarm
  names: {en: an alarm clock, zh: 闹钟声}
  aliases: [sound of alarm clock ringing, alarm clock, clock_alarm, 闹钟]
  classes: [Alarm clock, Alarm]
  definition: An alarm clock that beeps or rings over and over.
  instruction: {en: with an alarm clock in the background, zh: 以闹钟声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.ringtone
  names: {en: a phone ringing, zh: 电话铃声}
  aliases: [sound of ringtone, phone ringing, 手机铃声]
  classes: [Ringtone, Telephone bell ringing, Telephone]
  definition: A telephone's bell, trill or ringing tune.
  instruction: {en: with a phone ringing in the background, zh: 以电话铃声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.horn
  names: {en: a car horn, zh: 汽车喇叭声}
  aliases: [sound of vehicle honking, car_horn, honking, 鸣笛]
  classes: ["Vehicle horn, car horn, honking", Toot, "Air horn, truck horn"]
  definition: A road vehicle's horn, sounded once or a few times.
  instruction: {en: with a car horn in the background, zh: 以汽车喇叭声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: event}

- id: sound.applause
  names: {en: applause, zh: 掌声}
  aliases: [sound of applause from a crowd, clapping, 鼓掌]
  classes: [Applause, Clapping]
  definition: Many people clapping.
  instruction: {en: with applause in the background, zh: 以掌声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.babble
  names: {en: crowd chatter, zh: 嘈杂人声}
  aliases: ["sound of crowd's chatter", Babble, cafe_crowd, chatter]
  classes: ["Hubbub, speech noise, speech babble", Chatter, Crowd]
  definition: Several people talking at once, with no words to be made out.
  instruction: {en: with crowd chatter in the background, zh: 以嘈杂人声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.music
  names: {en: music, zh: 音乐声}
  aliases: [background music, 音乐]
  classes: [Music]
  definition: Music of any mood.
  instruction: {en: with music in the background, zh: 以音乐声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.air_conditioner
  names: {en: an air conditioner, zh: 空调声}
  aliases: [AirConditioner, air conditioning, 空调]
  classes: [Air conditioning, Mechanical fan]
  definition: The even rush and hum of an air conditioner.
  instruction: {en: with an air conditioner in the background, zh: 以空调声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.vacuum_cleaner
  names: {en: a vacuum cleaner, zh: 吸尘器声}
  aliases: [VacuumCleaner, vacuum, 吸尘器]
  classes: [Vacuum cleaner]
  definition: A vacuum cleaner's motor whine and suction.
  instruction: {en: with a vacuum cleaner in the background, zh: 以吸尘器声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.typing
  names: {en: keyboard typing, zh: 键盘打字声}
  aliases: [Typing, keyboard_typing, keyboard, 打字]
  classes: [Typing, Computer keyboard, Typewriter]
  definition: Keys being struck on a computer keyboard.
  instruction: {en: with keyboard typing in the background, zh: 以键盘打字声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.clock_tick
  names: {en: a ticking clock, zh: 钟表滴答声}
  aliases: [ticking, clock ticking]
  classes: [Tick-tock, Tick, Clock]
  definition: A mechanical clock ticking evenly.
  instruction: {en: with a ticking clock in the background, zh: 以钟表滴答声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: continuous, loop_pause_s: 0.5}

- id: sound.door_knock
  names: {en: knocking on a door, zh: 敲门声}
  aliases: [door_wood_knock, knocking, knock, 敲门]
  classes: [Knock]
  definition: A few knuckle raps on a wooden door.
  instruction: {en: with knocking on a door in the background, zh: 以敲门声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: event}

- id: sound.doorbell
  names: {en: a doorbell, zh: 门铃声}
  aliases: [door bell, 门铃]
  classes: [Doorbell, Ding-dong]
  definition: A door chime or bell, rung once.
  instruction: {en: with a doorbell in the background, zh: 以门铃声为背景}
  origins: [generated, spliced]
  check: snr
  edit: {placement: event}

- id: sound.dog
  names: {en: a dog barking, zh: 狗叫声}
  aliases: ["sound of dog(s) barking", dog barking, dog_bark, barking, 狗叫]
  classes: [Dog, Bark, Bow-wow]
  definition: One or more dogs barking.
  instruction: {en: with a dog barking in the background, zh: 以狗叫声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: event}

- id: sound.birds
  names: {en: birdsong, zh: 鸟叫声}
  aliases: [chirping_birds, bird, 鸟鸣]
  classes: ["Bird vocalization, bird call, bird song", "Chirp, tweet", Bird]
  definition: Birds singing or chirping.
  instruction: {en: with birdsong in the background, zh: 以鸟叫声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous, loop_pause_s: 0.3}

- id: sound.baby_cry
  names: {en: a baby crying, zh: 婴儿哭声}
  aliases: [crying_baby, baby crying]
  classes: ["Baby cry, infant cry"]
  definition: A baby crying near the speaker.
  instruction: {en: with a baby crying in the background, zh: 以婴儿哭声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.rooster
  names: {en: a rooster crowing, zh: 公鸡打鸣声}
  aliases: [cockerel, 鸡鸣]
  classes: ["Crowing, cock-a-doodle-doo", "Chicken, rooster"]
  definition: A rooster's crow.
  instruction: {en: with a rooster crowing in the background, zh: 以公鸡打鸣声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: event}

- id: sound.fire
  names: {en: a crackling fire, zh: 柴火噼啪声}
  aliases: [crackling_fire, campfire, fireplace]
  classes: [Fire, Crackle]
  definition: Burning wood that hisses and crackles.
  instruction: {en: with a crackling fire in the background, zh: 以柴火噼啪声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.footsteps
  names: {en: footsteps, zh: 脚步声}
  aliases: [steps, footstep]
  classes: ["Walk, footsteps"]
  definition: Someone walking.
  instruction: {en: with footsteps in the background, zh: 以脚步声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous, loop_pause_s: 0.3}

- id: sound.helicopter
  names: {en: a helicopter, zh: 直升机声}
  aliases: [直升机]
  classes: [Helicopter]
  definition: The beat of a helicopter's rotor and its engine.
  instruction: {en: with a helicopter in the background, zh: 以直升机声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.airplane
  names: {en: an airplane, zh: 飞机声}
  aliases: [aeroplane, plane, aircraft, 飞机]
  classes: ["Fixed-wing aircraft, airplane", Jet engine]
  definition: A jet or propeller aircraft.
  instruction: {en: with an airplane in the background, zh: 以飞机声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.train
  names: {en: a train, zh: 火车声}
  aliases: [railway, 火车]
  classes: [Train, "Railroad car, train wagon"]
  definition: A train running on rails, or its whistle.
  instruction: {en: with a train in the background, zh: 以火车声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.chainsaw
  names: {en: a chainsaw, zh: 电锯声}
  aliases: [chain saw, 电锯]
  classes: [Chainsaw]
  definition: A chainsaw idling or cutting.
  instruction: {en: with a chainsaw in the background, zh: 以电锯声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.church_bell
  names: {en: church bells, zh: 教堂钟声}
  aliases: [church_bells]
  classes: [Church bell]
  definition: Large bells ringing in a tower.
  instruction: {en: with church bells in the background, zh: 以教堂钟声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.crickets
  names: {en: crickets, zh: 蟋蟀叫声}
  aliases: [cricket, 蟋蟀]
  classes: [Cricket]
  definition: Crickets chirping.
  instruction: {en: with crickets in the background, zh: 以蟋蟀叫声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.door_close
  names: {en: a door shutting, zh: 关门声}
  aliases: [ShuttingDoor, shutting door, door closing, 关门]
  classes: [Slam]
  definition: A door being shut.
  instruction: {en: with a door shutting in the background, zh: 以关门声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: event}

- id: sound.engine
  names: {en: an engine running, zh: 发动机声}
  aliases: [engine_idling, 发动机]
  classes: [Engine, Idling]
  definition: A combustion engine idling or running, heard from outside.
  instruction: {en: with an engine running in the background, zh: 以发动机声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.fireworks
  names: {en: fireworks, zh: 烟花声}
  aliases: [firework, 烟花]
  classes: [Fireworks, Firecracker]
  definition: Fireworks going up and bursting.
  instruction: {en: with fireworks in the background, zh: 以烟花声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: event}

- id: sound.glass_break
  names: {en: breaking glass, zh: 玻璃破碎声}
  aliases: [glass_breaking]
  classes: [Shatter]
  definition: Glass shattering.
  instruction: {en: with breaking glass in the background, zh: 以玻璃破碎声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: event}

- id: sound.machine
  names: {en: a machine running, zh: 机器运转声}
  aliases: [machinery, 机器声]
  definition: A motor-driven machine, such as a compressor.
  instruction: {en: with a machine running in the background, zh: 以机器运转声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.stream
  names: {en: running water, zh: 流水声}
  aliases: [river, waterfall, 溪流声]
  classes: [Stream]
  definition: A stream or waterfall.
  instruction: {en: with running water in the background, zh: 以流水声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.subway
  names: {en: a subway train, zh: 地铁声}
  aliases: [sound of subway, metro, 地铁]
  classes: ["Subway, metro, underground"]
  definition: An underground train, heard inside it or from the platform.
  instruction: {en: with a subway train in the background, zh: 以地铁声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.basketball
  names: {en: a basketball game, zh: 打篮球声}
  aliases: [sound of playing basketball, playing basketball, 打篮球]
  classes: [Basketball bounce]
  definition: A bouncing ball and squeaking shoes on a court.
  instruction: {en: with a basketball game in the background, zh: 以打篮球声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.cheering
  names: {en: a crowd cheering, zh: 人群欢呼声}
  aliases: [sound of crowd cheering, crowd cheering, 欢呼声]
  classes: [Cheering]
  definition: Many people cheering.
  instruction: {en: with a crowd cheering in the background, zh: 以人群欢呼声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.children_playing
  names: {en: children playing, zh: 儿童玩耍声}
  aliases: [sound of children playing, playground]
  classes: [Children playing, Children shouting]
  definition: Children shouting and laughing at play.
  instruction: {en: with children playing in the background, zh: 以儿童玩耍声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.children_speaking
  names: {en: children speaking, zh: 儿童说话声}
  aliases: [sound of children speaking, children talking]
  classes: ["Child speech, kid speaking"]
  definition: Children talking near the speaker.
  instruction: {en: with children speaking in the background, zh: 以儿童说话声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.music_happy
  names: {en: happy music, zh: 欢快的音乐}
  aliases: [sound of happy music]
  classes: [Happy music]
  definition: Music that its source describes as happy.
  instruction: {en: with happy music in the background, zh: 以欢快的音乐为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.music_funny
  names: {en: funny music, zh: 滑稽的音乐}
  aliases: [sound of funny music]
  classes: [Funny music]
  definition: Music that its source describes as funny.
  instruction: {en: with funny music in the background, zh: 以滑稽的音乐为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.music_sad
  names: {en: sad music, zh: 悲伤的音乐}
  aliases: [sound of sad music]
  classes: [Sad music]
  definition: Music that its source describes as sad.
  instruction: {en: with sad music in the background, zh: 以悲伤的音乐为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.music_exciting
  names: {en: exciting music, zh: 激昂的音乐}
  aliases: [sound of exciting music]
  classes: [Exciting music]
  definition: Music that its source describes as exciting.
  instruction: {en: with exciting music in the background, zh: 以激昂的音乐为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.music_angry
  names: {en: angry music, zh: 愤怒的音乐}
  aliases: [sound of angry music]
  classes: [Angry music]
  definition: Music that its source describes as angry.
  instruction: {en: with angry music in the background, zh: 以愤怒的音乐为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.airport_announcements
  names: {en: airport announcements, zh: 机场广播声}
  aliases: [AirportAnnouncements, AirportAnnouncement, 机场广播]
  definition: Announcements over an airport's loudspeakers.
  instruction: {en: with airport announcements in the background, zh: 以机场广播声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.copy_machine
  names: {en: a copy machine, zh: 复印机声}
  aliases: [CopyMachine, photocopier, 复印机]
  classes: [Printer]
  definition: A photocopier feeding and printing pages.
  instruction: {en: with a copy machine in the background, zh: 以复印机声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.munching
  names: {en: someone munching, zh: 咀嚼声}
  aliases: [Munching, chewing]
  classes: ["Chewing, mastication"]
  definition: Someone chewing crunchy food.
  instruction: {en: with someone munching in the background, zh: 以咀嚼声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: sound.neighbor
  names: {en: a neighbor talking, zh: 邻座说话声}
  aliases: [Neighbor, NeighborSpeaking, neighbour]
  definition: Another person talking nearby.
  instruction: {en: with a neighbor talking in the background, zh: 以邻座说话声为背景}
  origins: [spliced]
  check: snr
  edit: {placement: continuous}

- id: room.small
  names: {en: small room, zh: 小房间}
  aliases: [small room, bedroom, living room]
  definition: A small furnished room, with a short, dull decay.
  instruction: {en: as if in a small room, zh: 像在小房间里一样}
  origins: [simulated]
  check: reverberation
  edit: {rt60_s: 0.3, direct_to_reverberant_db: 6, first_reflection_ms: 3, treble_decay_ratio: 0.55}

- id: room.office
  names: {en: office, zh: 办公室}
  aliases: [meeting room, 会议室]
  definition: An office with hard surfaces and a moderate decay.
  instruction: {en: as if in an office, zh: 像在办公室里一样}
  origins: [simulated]
  check: reverberation
  edit: {rt60_s: 0.55, direct_to_reverberant_db: 4, first_reflection_ms: 6, treble_decay_ratio: 0.6}

- id: room.hall
  names: {en: hall, zh: 大厅}
  aliases: [concert hall, auditorium, large room, 礼堂]
  definition: A large hall, with a long decay that starts late.
  instruction: {en: as if in a large hall, zh: 像在大厅里一样}
  origins: [simulated]
  check: reverberation
  edit: {rt60_s: 1.7, direct_to_reverberant_db: 2, first_reflection_ms: 22, treble_decay_ratio: 0.55}

- id: room.bathroom
  names: {en: bathroom, zh: 浴室}
  aliases: [tiled room, 卫生间]
  definition: A small tiled room, with a strong, bright decay that starts at once.
  instruction: {en: as if in a tiled bathroom, zh: 像在浴室里一样}
  origins: [simulated]
  check: reverberation
  edit: {rt60_s: 0.95, direct_to_reverberant_db: -2, first_reflection_ms: 2, treble_decay_ratio: 0.9}

- id: room.cathedral
  names: {en: cathedral, zh: 大教堂}
  aliases: [church, 教堂]
  definition: A very large stone interior, with a decay of several seconds.
  instruction: {en: as if in a cathedral, zh: 像在大教堂里一样}
  origins: [simulated]
  check: reverberation
  edit: {rt60_s: 3.6, direct_to_reverberant_db: 0, first_reflection_ms: 38, treble_decay_ratio: 0.45}

- id: channel.telephone
  names: {en: telephone line, zh: 电话音质}
  aliases: [phone, phone call, narrowband, landline, 电话]
  definition: Only the telephone band, 300 to 3400 Hz, is left.
  instruction: {en: as if over a telephone line, zh: 像在电话里一样}
  origins: [edited]
  check: band_limit
  edit: {effect: band_limit, low_hz: 300, high_hz: 3400}
  expect: {stopband_loss_db: [20, null], treble_share_db: [null, -40]}

- id: channel.codec
  names: {en: low-bitrate codec, zh: 低码率压缩}
  aliases: [mp3, compression, compressed, lossy codec, 压缩失真]
  definition: The audio has been through MP3 at 16 kbit/s.
  instruction: {en: as if over a heavily compressed connection, zh: 像经过严重压缩一样}
  origins: [edited]
  check: coding_noise
  edit: {effect: mp3, bitrate_kbps: 16}
  expect: {signal_to_distortion_db: [3, 30]}

- id: channel.clipping
  names: {en: clipping distortion, zh: 削波失真}
  aliases: [clipped, overdriven, overload, 削波, 爆音]
  definition: The peaks are flattened, as by an overloaded microphone. The stored file stays below full scale.
  instruction: {en: as if into an overloaded microphone, zh: 像麦克风爆音一样}
  origins: [edited]
  check: flat_peaks
  edit: {effect: clip, clipped_percent: 10}
  expect: {flat_percent: [5, null], signal_to_distortion_db: [0, null]}

- id: channel.packet_loss
  names: {en: packet loss, zh: 网络丢包}
  aliases: [dropouts, dropped packets, choppy, 丢包]
  definition: Short stretches are missing, as on a poor internet call.
  instruction: {en: as if over a connection that keeps dropping out, zh: 像网络卡顿一样}
  origins: [edited]
  check: dropouts
  edit: {effect: drop_packets, packet_ms: 40, lost_percent: 10}
  expect: {lost_percent: [5, 35]}
