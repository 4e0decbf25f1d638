schema: 1
id: torchcodec-load
title: torchcodec cannot load FFmpeg
severity: error
symptoms:
  - 'Could not load libtorchcodec'
  - 'Could not load this library: \S{1,300}libtorchcodec'
packages: [torchcodec]
supersedes: [library-missing, windows-dll-load-failed, macos-library-not-loaded]
message: >-
  torchcodec {package.torchcodec|} cannot load. Most often FFmpeg's shared libraries are missing or
  too new for it; otherwise it was built for another version of torch.
confirm: >-
  The traceback has one error for each FFmpeg version. `libavutil.so` in all of them means that FFmpeg
  is missing; `undefined symbol` in one means the wrong torch.
seen: |
  RuntimeError: Could not load libtorchcodec. Likely causes:
explanation: |
  torchcodec decodes audio and video for torchaudio 2.9 and datasets 4. Its wheel holds no FFmpeg,
  and tries each major version that it knows: 4 to 7, and 8 from torchcodec 0.8. It needs the shared
  libraries, so a static `ffmpeg` program, such as most Windows downloads, does not help.
ignore: If it is only a warning, and the program decodes its audio in another way.
remedies:
  - conda: "ffmpeg<8"
    when: {python.kind: conda}
  - system: {apt: ffmpeg, dnf: ffmpeg-free, apk: ffmpeg, pacman: ffmpeg, brew: ffmpeg}
    unless: {host.os: windows}
  - text: On Windows, install a "shared" build of FFmpeg and put its `bin` folder on PATH.
    unless: {host.os: [linux, macos]}
  - text: >-
      Match torchcodec to torch: 0.7 for torch 2.8, 0.9 for 2.9, 0.10 for 2.10, and 0.12 or later from
      torch 2.11 on.
references:
  - https://github.com/huggingface/datasets/issues/7707
  - https://github.com/meta-pytorch/torchcodec/issues/795
basis: reproduced
tests:
  - {expect: match, log: "RuntimeError: Could not load libtorchcodec. Likely causes:", says: FFmpeg}
  - {expect: clear, log: "RuntimeError: Could not open input file: clip.mp4 No such file"}
