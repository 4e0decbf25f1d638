# Names that other packages have removed. They are looked up only for an error in a log, since
# `check` reads from a package's source which names it has. ../modules.yaml has the format.
Bio.Align.Applications: {from: biopython, errors: [module]}
Bio.Application: {from: biopython, errors: [module]}
Bio.Blast.Applications: {from: biopython, errors: [module]}
Bio.Data.SCOPData: {from: biopython, errors: [module]}
Bio.SubsMat: {from: biopython, errors: [module]}
Bio.GC: {from: biopython}
Bio.one_to_three: {from: biopython}
Bio.SCOPData: {from: biopython}
Bio.three_to_one: {from: biopython}

keras.backend.tensorflow_backend: {from: keras, errors: [module]}
keras.engine: {from: keras, errors: [module]}
keras.layers.advanced_activations: {from: keras, errors: [module]}
keras.layers.convolutional: {from: keras, errors: [module]}
keras.layers.core: {from: keras, errors: [module]}
keras.layers.embeddings: {from: keras, errors: [module]}
keras.layers.merge: {from: keras, errors: [module]}
keras.layers.normalization: {from: keras, errors: [module]}
keras.layers.recurrent: {from: keras, errors: [module]}
keras.layers.wrappers: {from: keras, errors: [module]}
keras.utils.generic_utils: {from: keras, errors: [module]}
keras.utils.layer_utils: {from: keras, errors: [module]}
keras.utils.np_utils: {from: keras, errors: [module]}
keras.utils.vis_utils: {from: keras, errors: [module]}
keras.wrappers: {from: keras, errors: [module]}

numpy.distutils: {from: numpy, errors: [module]}
pandas.DataFrame.is_monotonic: {from: pandas, since: "2.0", errors: [method]}
pandas.DataFrame.iteritems: {from: pandas, since: "2.0", errors: [method]}
pyarrow.plasma: {from: pyarrow, since: "12", errors: [module]}
scipy.linalg.tri: {from: scipy, since: "1.13"}
scipy.linalg.tril: {from: scipy, since: "1.13"}
scipy.linalg.triu: {from: scipy, since: "1.13"}
scipy.sparse.spmatrix.A: {from: scipy, since: "1.14", errors: [method]}
scipy.sparse.spmatrix.H: {from: scipy, since: "1.14", errors: [method]}
torch._six: {from: torch, since: "2.0", errors: [module]}

PIL.Image.ANTIALIAS: {from: pillow, since: "10"}
PIL.Image.CUBIC: {from: pillow, since: "10"}
PIL.Image.LINEAR: {from: pillow, since: "10"}
PIL.ImageDraw.ImageDraw.multiline_textsize: {from: pillow, since: "10", errors: [method]}
PIL.ImageDraw.ImageDraw.textsize: {from: pillow, since: "10", errors: [method]}
PIL.ImageFont.FreeTypeFont.getoffset: {from: pillow, since: "10", errors: [method]}
PIL.ImageFont.FreeTypeFont.getsize: {from: pillow, since: "10", errors: [method]}
PIL.ImageFont.FreeTypeFont.getsize_multiline: {from: pillow, since: "10", errors: [method]}
PIL.ImageFont.ImageFont.getsize: {from: pillow, since: "10", errors: [method]}

sklearn.cross_validation: {from: scikit-learn, errors: [module]}
sklearn.externals.joblib: {from: scikit-learn, errors: [module]}
sklearn.externals.six: {from: scikit-learn, errors: [module]}
sklearn.grid_search: {from: scikit-learn, errors: [module]}
sklearn.utils.linear_assignment_: {from: scikit-learn, errors: [module]}

tensorflow.contrib: {from: tensorflow, since: "2.0", errors: [module, attribute]}
tensorflow.examples: {from: tensorflow, since: "2.0", errors: [module]}
tensorflow.AdadeltaOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.AdagradDAOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.AdagradOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.AdamOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.app: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.ConfigProto: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.CrossShardOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.flags: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.FtrlOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.get_default_graph: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.get_variable: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.gfile: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.global_variables_initializer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.GPUOptions: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.GradientDescentOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.GraphDef: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.InteractiveSession: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.logging: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.MomentumOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.placeholder: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.ProximalAdagradOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.ProximalGradientDescentOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.random_normal: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.random_uniform: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.reset_default_graph: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.RMSPropOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.Saver: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.Session: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.set_random_seed: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.SyncReplicasOptimizer: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.truncated_normal: {from: tensorflow, since: "2.0", errors: [attribute]}
tensorflow.variable_scope: {from: tensorflow, since: "2.0", errors: [attribute]}

torchaudio._backend: {from: torchaudio, since: "2.9", errors: [module]}
torchaudio.AudioMetaData: {from: torchaudio, since: "2.9"}
torchaudio.backend: {from: torchaudio, since: "2.9", errors: [module, attribute, import]}
torchaudio.get_audio_backend: {from: torchaudio, since: "2.9"}
torchaudio.info: {from: torchaudio, since: "2.9"}
torchaudio.io: {from: torchaudio, since: "2.9", errors: [module, attribute, import]}
torchaudio.list_audio_backends: {from: torchaudio, since: "2.9"}
torchaudio.set_audio_backend: {from: torchaudio, since: "2.9"}
torchaudio.sox_effects: {from: torchaudio, since: "2.9", errors: [module, attribute, import]}
