# Acted corpora whose labels are in their file names. docs/corpus-layouts.md says where each fact was checked.
#
# path:        matches the end of a file's path, less its suffix, in any letter case. Each named group is a column.
#              Files of one name, or with one `take`, are copies of a performance. `prefer` matches the one to use.
# codes:       for a group, what each code stands for. A file with another code is left out.
# facts:       further columns, by patterns for the value of a group. A file that fits none is left out.
# text:        the words, with columns in braces. Otherwise `transcripts` says where they are.
# renamed:     the right names of misnamed files.
# leave_out:   paths that are no takes, each with the reason.
# speaker_table, votes, rates: files of the distribution, found by name anywhere in the folder.

ravdess:
  provenance:
    name: RAVDESS
    author: Livingstone and Russo
    license: cc-by-nc-sa-4.0
    url: https://zenodo.org/record/1188976
    citation: >-
      Livingstone, S. R., and Russo, F. A. (2018). The Ryerson Audio-Visual Database of Emotional Speech and Song
      (RAVDESS): A dynamic, multimodal set of facial and vocal expressions in North American English. PLoS ONE 13(5),
      e0196391. https://doi.org/10.1371/journal.pone.0196391
  language: en
  # Modality 01 is the video of the same performance as 03, so a sound track taken from it is only a stand-in.
  path: '0[13]-(?P<take>01-(?P<emotion>\d\d)-(?P<intensity>\d\d)-(?P<script>\d\d)-(?P<repetition>\d\d)-(?P<speaker>\d\d))'
  prefer: '(^|/)03-[^/]*$'
  codes:
    emotion: {"01": neutral, "02": calm, "03": happy, "04": sad, "05": angry, "06": fearful, "07": disgusted, "08": surprised}
    intensity: {"01": normal, "02": strong}
    script: {"01": kids, "02": dogs}
  facts:
    script:
      kids: {text: Kids are talking by the door.}
      dogs: {text: Dogs are sitting by the door.}
    speaker:
      '\d[13579]': {gender: male}
      '\d[02468]': {gender: female}
  leave_out:
    '(^|/)0\d-02(-\d\d){5}\.\w+$': It is sung. Song is kept apart from speech, whose emotions sound different.
    '(^|/)0[12]-01(-\d\d){5}\.mp4$': It is a video. The same take is in the audio-only download.

crema-d:
  provenance:
    name: CREMA-D
    author: Cao, Cooper, Keutmann, Gur, Nenkova and Verma
    license: odbl
    url: https://github.com/CheyneyComputerScience/CREMA-D
    citation: >-
      Cao, H., Cooper, D. G., Keutmann, M. K., Gur, R. C., Nenkova, A., and Verma, R. (2014). CREMA-D: Crowd-sourced
      Emotional Multimodal Actors Dataset. IEEE Transactions on Affective Computing 5(4), 377-390.
      https://doi.org/10.1109/TAFFC.2014.2336244
    terms: The individual recordings are under the Database Contents License.
  language: en
  path: '(?P<speaker>10\d\d)_(?P<script>[A-Z]{3})_(?P<emotion>[A-Z]{3})_(?P<intensity>[A-Z]{2})'
  audio_folder: AudioWAV
  codes:
    emotion: {ANG: angry, DIS: disgusted, FEA: fearful, HAP: happy, NEU: neutral, SAD: sad}
    intensity: {LO: low, MD: medium, HI: high, XX: unspecified}
  facts:
    script:
      IEO: {text: It's eleven o'clock.}
      TIE: {text: That is exactly what happened.}
      IOM: {text: I'm on my way to the meeting.}
      IWW: {text: I wonder what this is about.}
      TAI: {text: The airplane is almost full.}
      MTI: {text: Maybe tomorrow it will be cold.}
      IWL: {text: I would like a new alarm clock.}
      ITH: {text: I think I have a doctor's appointment.}
      DFA: {text: Don't forget a jacket.}
      ITS: {text: I think I've seen this before.}
      TSI: {text: The surface is slick.}
      WSI: {text: We'll stop in a couple of minutes.}
  renamed: {1040_ITH_SAD_X: 1040_ITH_SAD_XX}
  leave_out:
    '(^|/)(1076_MTI_NEU_XX|1076_MTI_SAD_XX|1064_TIE_SAD_XX|1064_IEO_DIS_MD)\.\w+$': The corpus's makers list it as faulty.
  speaker_table: {file: VideoDemographics.csv, speaker: actorid, columns: {gender: sex, age: age}}
  votes:
    study: Cao et al. 2014
    file: tabulatedVotes.csv
    take: filename
    # Rows 2xxxxx were rated by the face, and 3xxxxx by face and voice.
    rows_by_ear: '1\d{5}'
    answers: {a: angry, d: disgusted, f: fearful, h: happy, n: neutral, s: sad}

emodb:
  provenance:
    name: EmoDB
    author: Burkhardt, Paeschke, Rolfes, Sendlmeier and Weiss
    license: cc0-1.0
    url: http://emodb.bilderbar.info
    citation: >-
      Burkhardt, F., Paeschke, A., Rolfes, M., Sendlmeier, W. F., and Weiss, B. (2005). A database of German emotional
      speech. Proceedings of Interspeech 2005, 1517-1520.
    terms: CC0 is the licence of audEERING's edition.
  language: de
  path: '(?P<speaker>\d\d)(?P<script>[ab]\d\d)(?P<emotion>[A-Z])(?P<repetition>[a-z])'
  codes:
    emotion: {W: angry, L: bored, E: disgusted, A: fearful, F: happy, T: sad, N: neutral}
  facts:
    script:
      a01: {text: Der Lappen liegt auf dem Eisschrank.}
      a02: {text: Das will sie am Mittwoch abgeben.}
      a04: {text: Heute abend könnte ich es ihm sagen.}
      a05: {text: Das schwarze Stück Papier befindet sich da oben neben dem Holzstück.}
      a07: {text: In sieben Stunden wird es soweit sein.}
      b01: {text: "Was sind denn das für Tüten, die da unter dem Tisch stehen."}
      b02: {text: Sie haben es gerade hochgetragen und jetzt gehen sie wieder runter.}
      b03: {text: An den Wochenenden bin ich jetzt immer nach Hause gefahren und habe Agnes besucht.}
      b09: {text: Ich will das eben wegbringen und dann mit Karl was trinken gehen.}
      b10: {text: "Die wird auf dem Platz sein, wo wir sie immer hinlegen."}
    # Version 1.1.0 of audEERING's edition had four of these genders wrong.
    speaker:
      "03": {gender: male, age: 31}
      "08": {gender: female, age: 34}
      "09": {gender: female, age: 21}
      "10": {gender: male, age: 32}
      "11": {gender: male, age: 26}
      "12": {gender: male, age: 30}
      "13": {gender: female, age: 32}
      "14": {gender: female, age: 35}
      "15": {gender: male, age: 25}
      "16": {gender: female, age: 31}
  leave_out:
    '(^|/)laryngo/\d\d[ab]\d\d\w\w\.wav$': It is a laryngogram, not speech.
  rates:
    study: Burkhardt et al. 2005
    choices: 7
    # The study names 20 listeners, but such rates as 80.95% take 21. The first number that gives the rate is used.
    listeners: [20, 19, 21]
    tables:
      - {file: erkennung.txt, take: satz, rate: erkannt, out_of: 100}
      - {file: takes.csv, take: file, rate: listener_recognition_pct, out_of: 100}
      - {file: db.emotion.csv, take: file, rate: emotion.confidence, out_of: 1}

esd:
  provenance:
    name: ESD
    author: Zhou, Sisman, Liu and Li
    license: other
    url: https://github.com/HLTSingapore/Emotional-Speech-Data
    citation: >-
      Zhou, K., Sisman, B., Liu, R., and Li, H. (2022). Emotional voice conversion: Theory, databases and ESD. Speech
      Communication 137, 1-18.
    terms: ESD is for research only, under a licence form that you sign and send to its makers.
  path: '(?P<emotion>[a-z]+)/((?P<split>train|evaluation|test)/)?(?P<speaker>00\d\d)_00\d{4}'
  codes:
    emotion: {Neutral: neutral, Angry: angry, Happy: happy, Sad: sad, Surprise: surprised}
  facts:
    speaker:
      '000[12379]': {language: zh, gender: female}
      '000[4568]|0010': {language: zh, gender: male}
      '001[1-4]|0020': {language: en, gender: male}
      '001[5-9]': {language: en, gender: female}
  # A line has the take, its words and its emotion. Files that are not Unicode have their language's encoding.
  transcripts: {file: "{speaker}.txt", encodings: {zh: gb18030, en: cp1252}}

tess:
  provenance:
    name: TESS
    author: Pichora-Fuller and Dupuis
    license: cc-by-nc-4.0
    url: https://doi.org/10.5683/SP2/E8H2MF
    citation: >-
      Pichora-Fuller, M. K., and Dupuis, K. (2020). Toronto emotional speech set (TESS). Borealis.
      https://doi.org/10.5683/SP2/E8H2MF
    terms: This is the licence of the Borealis deposit. A copy from elsewhere may have other terms.
  language: en
  path: '(?P<speaker>[OY]AF)_(?P<script>[a-z]+)_(?P<emotion>[a-z]+)'
  text: Say the word {script}.
  codes:
    # `ps` is pleasant surprise.
    emotion: {angry: angry, disgust: disgusted, fear: fearful, happy: happy, neutral: neutral, ps: surprised, sad: sad}
    speaker: {OAF: OAF, YAF: YAF}
  facts:
    speaker:
      OAF: {gender: female, age: 64}
      YAF: {gender: female, age: 26}
  renamed: {OA_bite_neutral: OAF_bite_neutral}

jl-corpus:
  provenance:
    name: JL-Corpus
    author: James, Tian and Watson
    license: cc0-1.0
    url: https://github.com/tli725/JL-Corpus
    citation: >-
      James, J., Tian, L., and Watson, C. (2018). An Open Source Emotional Speech Corpus for Human Robot Interaction
      Applications. Proceedings of Interspeech 2018.
    terms: CC0 is the licence of the makers' upload to Kaggle.
  language: en
  # A sentence's number is not taken as its script: only the text beside each take says what was said.
  path: '(?P<speaker>(fe)?male[12])_(?P<emotion>[a-z]+)_\d+(?P<session>[a-z])_(?P<repetition>\d+)'
  # The whole download has copies of some takes among the material of its listening test.
  prefer: 'JL\(wav\+txt\)/'
  codes:
    emotion:
      {angry: angry, excited: excited, happy: happy, neutral: neutral, sad: sad, anxious: anxious,
       apologetic: apologetic, assertive: assertive, concerned: concerned, encouraging: encouraging}
  facts:
    speaker:
      'female\d': {gender: female}
      'male\d': {gender: male}
  transcripts: beside
