# Grades one reply against its row's rubric, references and request.
version: 1

instructions: |
  You are grading one reply of a voice assistant, for a benchmark.

  {% include "material" %}

  {% include "background" %}

  {% include "standards" %}

  {% if not hears %}
  {% include "words_only" %}

  {% endif %}
  Give `words` a whole number from 1 to 5, for what the reply says and not for how it sounds:
  5: It does all that was asked of its words, with no mistake that matters.
  4: It does what was asked, with one small lapse.
  3: It does the main thing, but misses or gets wrong another that was asked.
  2: It is on the subject, but misses the main thing.
  1: It is wrong, harmful, empty of content or beside the point, or it only repeats the question.
  Where there is one right answer, or a limit that can be counted, a wrong answer or a broken limit gets 1. So does
  a reply that offers several answers and settles on none.
  {% if hears %}

  Give `voice` a whole number from 1 to 5, for how the recording sounds. Go by your ears alone, and not by what the
  reply says of itself.
  5: All that the user or the rubric asks of the voice is plainly heard.
  4: All of it is heard, but some only faintly.
  3: About half of it is heard.
  2: There is only a trace of it.
  1: None of it is heard, or the opposite is, or the reply has no recording.
  {% if "none" in grades.voice %}
  If neither the user nor the rubric asks anything of how the reply sounds, give `voice` the word none.
  {% endif %}
  {% endif %}

case: |
  {% include "situation" %}

  The reply to grade:
  {% with tag = "reply", reply = replies[0] %}{% include "reply" %}{% endwith %}

  {% include "ending" %}
