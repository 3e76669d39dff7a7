"""The curator's pages: the audit's report, and the blind listening test."""
