schema: 1
id: torch-numpy-unavailable
title: torch cannot use the installed NumPy
severity: warning
when:
  package.torch: present
  any:
    - {package.torch: "<2.3", package.numpy: ">=2"}
    - {package.torch: "==2.4.0", package.numpy: ">=2", host.os: windows}
symptoms:
  - pattern: 'RuntimeError: (?P<otherwise>Numpy is not available)'
    package.numpy: present
    any: [{package.numpy: "<2"}, {package.torch: ">2.4.0"}]
  - 'RuntimeError: Numpy is not available'
  - 'Failed to initialize NumPy: _ARRAY_API not found'
  - pattern: 'Could not infer dtype of numpy\.(?:float|u?int)\d+'
    package.numpy: ">=2"
    package.torch: "<2.3"
conclusive: true
supersedes: [built-for-numpy1]
message:
  - >-
    torch {package.torch|} says "{log.otherwise}" because it could not load NumPy
    {package.numpy|} when it was imported. The warning that `import torch` prints gives the reason.
  - >-
    torch {package.torch} was compiled against NumPy 1.x. With NumPy {package.numpy} it imports,
    but `.numpy()` and `torch.from_numpy` fail.
  - >-
    torch could not load NumPy when it was imported. Most often it is a torch before 2.3, which
    was compiled against NumPy 1.x, with NumPy 2. Otherwise NumPy is not installed.
confirm: The warning "Failed to initialize NumPy", printed by `import torch`, gives the reason.
seen: |
  UserWarning: Failed to initialize NumPy: _ARRAY_API not found
  RuntimeError: Numpy is not available
explanation: |
  torch treats NumPy as optional. If it cannot load NumPy's C interface it warns once and carries
  on, and the error comes much later, when a tensor is first converted to or from an array.

  Releases before 2.3 were compiled for NumPy 1, and so was 2.4.0 for Windows. Macs with Intel
  processors meet this often, since 2.2.2 is the last torch for them.
ignore: If your program never converts between tensors and arrays.
remedies:
  - install: numpy<2
    text: Use NumPy 1, which is a far smaller change than another torch.
    unless: {log.otherwise: present}
  - install: torch>=2.4.1
    note: Choose this if other packages need NumPy 2, and upgrade torchvision and torchaudio with it.
    unless: {log.otherwise: present}
  - reinstall: numpy
    when: {log.otherwise: present}
references:
  - https://github.com/pytorch/pytorch/issues/135013
  - https://github.com/securefederatedai/openfederatedlearning/issues/999
basis: reproduced
tests:
  - {expect: match, facts: {package.torch: 2.2.2, package.numpy: 2.0.0}, severity: warning}
  - {expect: clear, facts: {package.torch: 2.3.0, package.numpy: 2.0.0}}
  - {expect: clear, facts: {package.torch: 2.2.2, package.numpy: 1.26.4}}
  - {expect: match, facts: {package.torch: 2.4.0, package.numpy: 2.0.0, host.os: windows}}
  - {expect: clear, facts: {package.torch: 2.4.0, package.numpy: 2.0.0, host.os: linux}}
  - {expect: match, log: "RuntimeError: Numpy is not available", says: before 2.3}
