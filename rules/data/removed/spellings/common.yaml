# A module or class in the tables, and a pattern for the other names that errors give it.
audioop: pyaudioop  # the fallback that pydub tries next
configparser.ConfigParser: (Raw|Safe)?ConfigParser
html.parser.HTMLParser: HTMLParser
threading.Thread: \w*(Thread|Timer)
xml.etree.ElementTree.Element: '[\w.]*Element'
xml.etree.ElementTree.ElementTree: '[\w.]*ElementTree'

Bio: Bio\..+
PIL.ImageDraw.ImageDraw: ImageDraw
PIL.ImageFont.FreeTypeFont: FreeTypeFont
PIL.ImageFont.ImageFont: ImageFont
pandas.DataFrame: DataFrame|Series
scipy.linalg: scipy\.linalg\.special_matrices
scipy.sparse.spmatrix: (csr|csc|coo|lil)_matrix
torchaudio: torchaudio\._?backend(\..+)?
# Errors name TensorFlow's internal modules, such as `tensorflow._api.v2.train`.
tensorflow: tensorflow(_core)?(\.[\w.]+)?

# These packages were removed in steps, so an error may name a module inside one of them.
keras.engine: keras\.engine\..+
keras.layers.convolutional: keras\.layers\.convolutional\..+
keras.layers.core: keras\.layers\.core\..+
keras.layers.normalization: keras\.layers\.normalization\..+
keras.wrappers: keras\.wrappers\..+
torchaudio.backend: torchaudio\.backend\..+
torchaudio._backend: torchaudio\._backend\..+
torchaudio.io: torchaudio\.io\..+
torchaudio.sox_effects: torchaudio\.sox_effects\..+
