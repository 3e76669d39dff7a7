"""Whisper: its conversion, its model, and transcribing or confirming a take."""
