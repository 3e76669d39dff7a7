# What a spoken reply must show to fulfil a request: the [low, high] range of each measure, against the plain reading.
# Two readings differ more than an edit and its source do, so these take the place of the catalogue's `expect`.
# An attribute that is not here is held to its `expect`, if that can be measured. docs/compliance.md has the measures.

requests:
  pitch.very_high: {pitch_st: [4, null]}
  pitch.high: {pitch_st: [1.5, null]}
  pitch.low: {pitch_st: [null, -1.5]}
  pitch.very_low: {pitch_st: [null, -3.5]}
  pace.very_fast: {pace: [1.35, null]}
  pace.fast: {pace: [1.12, null]}
  pace.slow: {pace: [null, 0.88]}
  pace.very_slow: {pace: [null, 0.72]}
  volume.shout: {pitch_st: [3, null], tilt_db: [3, null]}
  volume.loud: {level_db: [4, null]}
  volume.quiet: {level_db: [null, -4]}
  pause.after_word: {pause_s: [0.25, null]}
  stress.word: &stress {prominence: [0.45, null]}
  stress.emphasis: *stress
  stress.heavy: *stress
  stress.forceful: *stress
  pitch_change.rising: {change_pitch_st: [3, null], suddenness_pitch_st: &gradual [null, 0.12]}
  pitch_change.falling: {change_pitch_st: [null, -3], suddenness_pitch_st: *gradual}
  pitch_change.step_up: {change_pitch_st: [3, null], suddenness_pitch_st: &sudden [-0.08, null]}
  pitch_change.step_down: {change_pitch_st: [null, -3], suddenness_pitch_st: *sudden}
  pace_change.speeding_up: {change_pace: [1.3, null], suddenness_pace: *gradual}
  pace_change.slowing_down: {change_pace: [null, 0.77], suddenness_pace: *gradual}
  pace_change.step_up: {change_pace: [1.3, null], suddenness_pace: *sudden}
  pace_change.step_down: {change_pace: [null, 0.77], suddenness_pace: *sudden}
  volume_change.rising: {change_level_db: [6, null], suddenness_level_db: *gradual}
  volume_change.falling: {change_level_db: [null, -6], suddenness_level_db: *gradual}
  volume_change.step_up: {change_level_db: [6, null], suddenness_level_db: *sudden}
  volume_change.step_down: {change_level_db: [null, -6], suddenness_level_db: *sudden}

# A change from one attribute to another, as in `pitch.low>pitch.high:gradual`.
changes:
  end_share: 0.5  # Each end must go this share of the way from the plain reading to its attribute's limit.
  change_share: 0.7  # The ends must differ by this share of the distance between the two limits.
  voiced: [0.3, null]  # The `voicing` of the end that is not whispered.
  suddenness: {gradual: *gradual, sudden: *sudden}
