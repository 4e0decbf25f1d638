schema: 1
id: ml-dtypes-mismatch
title: ml_dtypes does not have a number type that a package needs
severity: error
when:
  package.onnx: ">=1.19"
  package.ml-dtypes: "<0.5"
symptoms:
  - 'module ''ml_dtypes'' has no attribute ''(?P<in05>float4_e2m1fn|float6_e\dm\dfn|float8_e8m0fnu|float8_e3m4|float8_e4m3|u?int2)'''
  - 'module ''ml_dtypes'' has no attribute ''(?P<gone>float8_e4m3b11)'''
conclusive: true
supersedes: [name-missing]
message:
  - >-
    {failure.caller|A package} uses `ml_dtypes.{log.gone}`, which ml_dtypes 0.3 removed. It is
    too old for the installed ml_dtypes {package.ml-dtypes|}.
  - >-
    {failure.caller|A package} uses `ml_dtypes.{log.in05}`, which came with ml_dtypes 0.5. The
    installed ml_dtypes {package.ml-dtypes|} is older.
  - onnx {package.onnx} needs number types that came with ml_dtypes 0.5, and {package.ml-dtypes} is installed.
seen: |
  AttributeError: module 'ml_dtypes' has no attribute 'float4_e2m1fn'. Did you mean: 'float8_e4m3fn'?
explanation: |
  ml_dtypes gives NumPy the small number types of machine learning, and JAX, TensorFlow and onnx
  all use it. TensorFlow holds it to one series, and onnx 1.19.0 declares no minimum, so the
  installer can settle on a version that suits only one of them.
ignore: Only if nothing imports the package.
remedies:
  - install: onnx<1.19
    text: Use an older onnx, since this TensorFlow holds ml_dtypes back.
    when: {package.onnx: ">=1.19", package.tensorflow: "<2.18.1"}
  - install: ml-dtypes>=0.5
    unless: {log.gone: present}
  - install: ml-dtypes<0.3
    when: {log.gone: present}
references:
  - https://github.com/onnx/onnx/issues/7249
  - https://github.com/jax-ml/jax/issues/17693
basis: reproduced
tests:
  - {expect: match, facts: {package.onnx: 1.19.0, package.ml-dtypes: 0.4.1}}
  - {expect: clear, facts: {package.onnx: 1.19.0, package.ml-dtypes: 0.5.0}}
  - {expect: clear, facts: {package.onnx: 1.18.0, package.ml-dtypes: 0.4.1}}
  - expect: match
    log: "AttributeError: module 'ml_dtypes' has no attribute 'float8_e4m3b11'"
    says: ml-dtypes<0.3
