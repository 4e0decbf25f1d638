schema: 1
id: windows-symlink-privilege
title: Windows does not let this user create symbolic links
severity: error
when:
  host.os: windows
predict: false
symptoms:
  - '\[WinError 1314\][^\n]{0,700} -> '
  - 'symlink\((?:.*\n){1,3}?OSError: \[WinError 1314\]'
conclusive: true
message: >-
  A library tried to create a symbolic link, as the caches of Hugging Face and SpeechBrain do. Windows
  allows that only to administrators, or in Developer Mode (error 1314).
seen: |
  OSError: [WinError 1314] A required privilege is not held by the client: '..\\..\\blobs\\9a78' -> 'C:\\...'
explanation: |
  Model caches keep each file once, and link to it from every revision. The folder's permissions play
  no part: making a link is a privilege of its own.
ignore: huggingface_hub's warning about symbolic links is harmless, as it then copies the files.
remedies:
  - run: [explorer, "ms-settings:developers"]
    text: Turn on Developer Mode in the settings, then restart Python.
references:
  - https://github.com/owahltinez/triplet-loss-animal-reid/issues/4
  - https://github.com/docling-project/docling/issues/961
basis: reported
tests:
  - {expect: match, log: "OSError: [WinError 1314] 客户端没有所需的特权。: 'a' -> 'b'"}
  - {expect: clear, log: "OSError: [WinError 183] Cannot create a file: 'a' -> 'b'"}
