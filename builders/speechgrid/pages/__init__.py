"""The audit's report, the review, the recording page, the arena and the comparison page."""
