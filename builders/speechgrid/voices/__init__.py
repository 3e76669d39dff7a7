"""Speech engines, the voices that a recipe can cast, paid takes, and word times."""
