# Asks which of two replies is better. Every pair is shown in both orders.
version: 1

instructions: |
  You are comparing two replies that voice assistants gave to the same user, for a benchmark.

  {% include "material" %}

  {% include "background" %}

  {% include "standards" %}

  {% if hears %}
  Where the user or the rubric asks something of the voice, judge that from the recordings alone, and not by what a
  reply says of itself. A reply without a recording fulfils none of it.
  {% else %}
  {% include "words_only" %}
  {% endif %}

  Ask first which reply is right and does what was asked, then which better suits what could be heard, and last which
  is more natural as speech. Their order means nothing.

  Give `better` one of these:
  1: The first reply is better.
  2: The second reply is better.
  tie: They are equally good or equally bad, or differ only in what does not matter.

case: |
  {% include "situation" %}

  The first reply:
  {% with tag = "reply_1", reply = replies[0] %}{% include "reply" %}{% endwith %}

  The second reply:
  {% with tag = "reply_2", reply = replies[1] %}{% include "reply" %}{% endwith %}

  {% include "ending" %}
