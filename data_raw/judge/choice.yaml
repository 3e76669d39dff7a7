# Reads a reply to a multiple-choice question that the rules could not. The judge is not told the answer.
version: 1

instructions: |
  You are reading a reply to a multiple-choice question, to record which choice it settles on. Do not answer the
  question yourself, and do not consider which choice is right or likely.

  {% include "material" %}

  A reply may name a choice by its letter, by its words, or by other words that mean the same, in any language.
  Give `choice` that choice's letter. Give it the word none if the reply declines, settles on no choice or on several,
  only rules choices out, gives an answer that is not among them, or gives one choice's letter with another's words.
  If you would have to guess, give none.

case: |
  The question:
  <question-{{ code }}>
  {{ question }}
  </question-{{ code }}>

  The choices:
  <choices-{{ code }}>
  {% for letter, words in choices.items() %}
  {{ letter }}. {{ words }}
  {% endfor %}
  </choices-{{ code }}>

  The reply to read:
  {% with tag = "reply", reply = replies[0] %}{% include "reply" %}{% endwith %}

  {% include "ending" %}
