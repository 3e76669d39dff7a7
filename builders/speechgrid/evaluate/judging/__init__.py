"""A model as the judge of replies: its prompts, and the verdicts that it has given."""
