schema: 1
id: torchvision-functional-tensor
title: A package imports a module that torchvision has removed
severity: error
# A basicsr that was patched or installed from git has the same version, so that proves nothing.
predict: false
conclusive: true
when:
  each: packages.all
  item.package: basicsr
  package.torchvision: ">=0.17"
wording:
  packages.all: packages are installed
  item.package: basicsr is one of them
symptoms:
  - 'No module named .torchvision\.transforms\.functional_(?P<kind>tensor|pil)'
supersedes: [name-missing, release-lacks-name]
message: >-
  {failure.caller|A package such as basicsr} imports torchvision.transforms.functional_{log.kind|tensor}, which
  torchvision 0.17 removed.
seen: |
  ModuleNotFoundError: No module named 'torchvision.transforms.functional_tensor'
explanation: |
  The module was private in all but name, and is now `_functional_tensor`. The last releases of
  basicsr (behind Real-ESRGAN and GFPGAN) and of pytorchvideo still import it. The functions that
  they want are also in the public `torchvision.transforms.functional`.
ignore: Never; the import fails.
remedies:
  - run: [sed, -i.orig, s/transforms.functional_tensor/transforms.functional/,
          "{item.location}/basicsr/data/degradations.py"]
    unless: {host.os: windows}
    text: Point basicsr's one import at the public module. The old file is kept beside it.
  - text: >-
      In the file that the traceback ends with (for basicsr, `basicsr/data/degradations.py`), change
      `torchvision.transforms.functional_tensor` to `torchvision.transforms.functional`.
  - install: ["torchvision==0.16.2", "torch==2.1.2", "numpy<2"]
    unless: {python.series: ">=3.12"}
    text: Go back to the last torchvision that has the module, with its torch.
references:
  - https://github.com/xinntao/Real-ESRGAN/issues/777
  - https://github.com/XPixelGroup/BasicSR/issues/533
basis: reproduced
tests:
  - expect: match
    log: "ModuleNotFoundError: No module named 'torchvision.transforms.functional_tensor'"
    facts: {package.torchvision: 0.17.0, packages.all: [{package: basicsr, location: /site}]}
    says: /site/basicsr/data/degradations.py
  - {expect: clear, log: "ModuleNotFoundError: No module named 'torchvision'"}
