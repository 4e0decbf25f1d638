# Names that other packages have removed. They are looked up only for an error in a log, since
# `check` reads from a package's source which names it has. ../modules.yaml has the format.
Bio.Align.Applications: {from: biopython, kind: [module]}
Bio.Application: {from: biopython, kind: [module]}
Bio.Blast.Applications: {from: biopython, kind: [module]}
Bio.Data.SCOPData: {from: biopython, kind: [module]}
Bio.SubsMat: {from: biopython, kind: [module]}
Bio.GC: {from: biopython}
Bio.one_to_three: {from: biopython}
Bio.SCOPData: {from: biopython}
Bio.three_to_one: {from: biopython}

keras.backend.tensorflow_backend: {from: keras, kind: [module]}
keras.engine: {from: keras, kind: [module]}
keras.layers.advanced_activations: {from: keras, kind: [module]}
keras.layers.convolutional: {from: keras, kind: [module]}
keras.layers.core: {from: keras, kind: [module]}
keras.layers.embeddings: {from: keras, kind: [module]}
keras.layers.merge: {from: keras, kind: [module]}
keras.layers.normalization: {from: keras, kind: [module]}
keras.layers.recurrent: {from: keras, kind: [module]}
keras.layers.wrappers: {from: keras, kind: [module]}
keras.utils.generic_utils: {from: keras, kind: [module]}
keras.utils.layer_utils: {from: keras, kind: [module]}
keras.utils.np_utils: {from: keras, kind: [module]}
keras.utils.vis_utils: {from: keras, kind: [module]}
keras.wrappers: {from: keras, kind: [module]}

numpy.distutils: {from: numpy, kind: [module]}
pandas.DataFrame.is_monotonic: {from: pandas, since: "2.0"}
pandas.DataFrame.iteritems: {from: pandas, since: "2.0"}
pyarrow.plasma: {from: pyarrow, since: "12", kind: [module]}
scipy.linalg.tri: {from: scipy, since: "1.13"}
scipy.linalg.tril: {from: scipy, since: "1.13"}
scipy.linalg.triu: {from: scipy, since: "1.13"}
scipy.sparse.spmatrix.A: {from: scipy, since: "1.14"}
scipy.sparse.spmatrix.H: {from: scipy, since: "1.14"}
torch._six: {from: torch, since: "2.0", kind: [module]}

PIL.Image.ANTIALIAS: {from: pillow, since: "10"}
PIL.Image.CUBIC: {from: pillow, since: "10"}
PIL.Image.LINEAR: {from: pillow, since: "10"}
PIL.ImageDraw.ImageDraw.multiline_textsize: {from: pillow, since: "10"}
PIL.ImageDraw.ImageDraw.textsize: {from: pillow, since: "10"}
PIL.ImageFont.FreeTypeFont.getoffset: {from: pillow, since: "10"}
PIL.ImageFont.FreeTypeFont.getsize: {from: pillow, since: "10"}
PIL.ImageFont.FreeTypeFont.getsize_multiline: {from: pillow, since: "10"}
PIL.ImageFont.ImageFont.getsize: {from: pillow, since: "10"}

sklearn.cross_validation: {from: scikit-learn, kind: [module]}
sklearn.externals.joblib: {from: scikit-learn, kind: [module]}
sklearn.externals.six: {from: scikit-learn, kind: [module]}
sklearn.grid_search: {from: scikit-learn, kind: [module]}
sklearn.utils.linear_assignment_: {from: scikit-learn, kind: [module]}

tensorflow.contrib: {from: tensorflow, since: "2.0", kind: [module, name]}
tensorflow.examples: {from: tensorflow, since: "2.0", kind: [module]}
tensorflow.AdadeltaOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.AdagradDAOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.AdagradOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.AdamOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.app: {from: tensorflow, since: "2.0"}
tensorflow.ConfigProto: {from: tensorflow, since: "2.0"}
tensorflow.flags: {from: tensorflow, since: "2.0"}
tensorflow.FtrlOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.get_default_graph: {from: tensorflow, since: "2.0"}
tensorflow.get_variable: {from: tensorflow, since: "2.0"}
tensorflow.gfile: {from: tensorflow, since: "2.0"}
tensorflow.global_variables_initializer: {from: tensorflow, since: "2.0"}
tensorflow.GPUOptions: {from: tensorflow, since: "2.0"}
tensorflow.GradientDescentOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.GraphDef: {from: tensorflow, since: "2.0"}
tensorflow.InteractiveSession: {from: tensorflow, since: "2.0"}
tensorflow.logging: {from: tensorflow, since: "2.0"}
tensorflow.MomentumOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.placeholder: {from: tensorflow, since: "2.0"}
tensorflow.ProximalAdagradOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.ProximalGradientDescentOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.random_normal: {from: tensorflow, since: "2.0"}
tensorflow.random_uniform: {from: tensorflow, since: "2.0"}
tensorflow.reset_default_graph: {from: tensorflow, since: "2.0"}
tensorflow.RMSPropOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.Saver: {from: tensorflow, since: "2.0"}
tensorflow.Session: {from: tensorflow, since: "2.0"}
tensorflow.set_random_seed: {from: tensorflow, since: "2.0"}
tensorflow.SyncReplicasOptimizer: {from: tensorflow, since: "2.0"}
tensorflow.truncated_normal: {from: tensorflow, since: "2.0"}
tensorflow.variable_scope: {from: tensorflow, since: "2.0"}

torchaudio._backend: {from: torchaudio, since: "2.9", kind: [module]}
torchaudio.AudioMetaData: {from: torchaudio, since: "2.9"}
torchaudio.backend: {from: torchaudio, since: "2.9", kind: [module, name]}
torchaudio.get_audio_backend: {from: torchaudio, since: "2.9"}
torchaudio.info: {from: torchaudio, since: "2.9"}
torchaudio.io: {from: torchaudio, since: "2.9", kind: [module, name]}
torchaudio.list_audio_backends: {from: torchaudio, since: "2.9"}
torchaudio.set_audio_backend: {from: torchaudio, since: "2.9"}
torchaudio.sox_effects: {from: torchaudio, since: "2.9", kind: [module, name]}
