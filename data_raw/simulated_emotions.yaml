# Written by benchmarks/classifiers.py; docs/classifiers.md has the method. The cards give these shares: how often a
# probe fitted to twelve RAVDESS actors names the emotion in twelve others' takes, and in takes with this `edit`.
emotions:
- id: emotion.happy
  actors: 0.677
  simulated: 0.104
  commonest: emotion.calm
  edit: {pitch_st: 5, pitch_range: 1.35, tilt_db: 5, formant: 1.04, pace: 0.98, vary: 0.15}
- id: emotion.sad
  actors: 0.688
  simulated: 0.146
  commonest: emotion.calm
  edit: {pitch_st: -1.5, pitch_range: 0.72, tilt_db: -5.5, pace: 0.7, vary: 0.15}
- id: emotion.angry
  actors: 0.802
  simulated: 0.646
  commonest: emotion.angry
  edit: {pitch_st: 5.5, pitch_range: 1.03, tilt_db: 14, pace: 0.96, roughness: 0.2, vary: 0.15}
- id: emotion.fearful
  actors: 0.844
  simulated: 0.271
  commonest: emotion.fearful
  edit: {pitch_st: 5.5, pitch_range: 0.75, pace: 1.17, tilt_db: 2, tremor_st: 0.5, tremor_hz: 7.5, vary: 0.15}
- id: emotion.surprised
  actors: 0.688
  simulated: 0.0
  commonest: emotion.calm
  edit: {pitch_st: 4, pitch_range: 1.5, pitch_trend_st: 5, pace: 1.04, vary: 0.15}
- id: emotion.disgusted
  actors: 0.771
  simulated: 0.125
  commonest: emotion.calm
  edit: {pitch_st: 0.5, pitch_range: 1.25, pace: 0.78, tilt_db: 5, formant: 0.97, roughness: 0.2, vary: 0.15}
