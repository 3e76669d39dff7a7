"""The sizes past which input is refused. Each is well above real use."""

MAX_TEXT_CHARS = 5_000
MAX_CLIPS = 2_000_000

MAX_TAKE_S = 600
MAX_SOUND_S = 1_800
MAX_AUDIO_BYTES = 1_000_000_000
MAX_AUDIO_SAMPLES = 200_000_000  # of all channels together
MIN_RATE_HZ = 1_000
MAX_RATE_HZ = 768_000

MAX_TABLE_BYTES = 100_000_000  # after unpacking
MAX_TABLE_ROWS = 500_000
MAX_TABLE_LINES = 2_000_000  # with the empty rows, of which a spreadsheet may save a million
MAX_TABLE_COLUMNS = 1_000
MAX_TABLE_CELLS = 5_000_000

MAX_YAML_BYTES = 1_000_000
MAX_YAML_DEPTH = 32
MAX_YAML_NODES = 200_000  # with every alias written out
MAX_YAML_CHARS = 10_000_000  # likewise
