# Reads a reply to a question with one right answer, where the rules could not.
version: 1

instructions: |
  You are reading a reply to a question that has one right answer, to record whether the reply commits to it. Take
  the accepted answer as right, and do not work the question out yourself.

  {% include "material" %}

  Only the answer that the reply finally settles on counts, and not its working. Give `answer` one of these:
  accepted: It settles on the accepted answer, in any equivalent wording, notation, unit or language.
  other: It settles on a different answer, or on one too vague to be the accepted one.
  none: It declines, or offers several answers and settles on none, or only mentions answers in passing.

case: |
  The conversation so far, which ends with the question:
  {% for turn in turns %}
  <{{ turn.role }}-{{ code }}>
  {{ turn.text }}
  </{{ turn.role }}-{{ code }}>
  {% endfor %}
  {% for answer in accepted %}

  A form of the accepted answer:
  <accepted-{{ code }}>
  {{ answer }}
  </accepted-{{ code }}>
  {% endfor %}

  The reply to read:
  {% with tag = "reply", reply = replies[0] %}{% include "reply" %}{% endwith %}

  {% include "ending" %}
