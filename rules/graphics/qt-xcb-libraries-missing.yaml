schema: 1
id: qt-xcb-libraries-missing
aliases: [qt-xcb-cursor-missing]
title: Qt's X11 plugin lacks system libraries
severity: error
when:
  any:
    library.libxcb-cursor.so.0: absent
    library.libxcb-icccm.so.4: absent
    library.libxcb-image.so.0: absent
    library.libxcb-keysyms.so.1: absent
    library.libxcb-render-util.so.0: absent
    library.libxcb-shape.so.0: absent
    library.libxcb-xinerama.so.0: absent
    library.libxkbcommon-x11.so.0: absent
predict: false
symptoms:
  - '(?:xcb-cursor0 or )?(?P<cursor>libxcb-cursor0)\s+is\s+needed'
  - 'Could\s+not\s+load\s+the\s+Qt\s+platform\s+plugin\s+\\?"xcb\\?"\s+in\s+\\?"(?![^"]{0,300}cv2/qt)'
  - 'Cannot load library \S{0,300}libqxcb\.so'
  - 'could not find or load the Qt platform plugin "xcb"'
conclusive: true
supersedes: [library-missing]
message:
  - >-
    Qt cannot load its "xcb" plugin, which needs X11 libraries that the wheel does not bring. Since
    Qt 6.5 one of them is {log.cursor}, but Qt prints that hint whichever is missing.
  - Qt cannot load its "xcb" plugin, which needs X11 libraries that the wheel does not bring.
confirm: With QT_DEBUG_PLUGINS=1, Qt names the library that it cannot open.
seen: |
  qt.qpa.plugin: From 6.5.0, xcb-cursor0 or libxcb-cursor0 is needed to load the Qt xcb platform plugin.
  qt.qpa.plugin: Could not load the Qt platform plugin "xcb" in "" even though it was found.
explanation: |
  Qt talks to the X server through a plugin that it opens when the first window is made, so importing
  PyQt or PySide works. The plugin relies on a dozen small libraries that servers, containers and WSL
  often lack. Reinstalling the Python package, as Qt suggests, does not bring them.
ignore: If no window has to be seen, the offscreen platform needs none of them.
remedies:
  - system_library:
      [libxcb-cursor.so.0, libxcb-icccm.so.4, libxcb-image.so.0, libxcb-keysyms.so.1,
       libxcb-render-util.so.0, libxcb-shape.so.0, libxcb-xinerama.so.0, libxkbcommon-x11.so.0]
    text: Install the libraries that the plugin needs.
  - set: {QT_QPA_PLATFORM: offscreen}
    text: For tests or a server, let Qt draw without a screen.
references:
  - https://github.com/FatihMakes/Mark-LIII/issues/75
  - https://github.com/PFCCLab/PPOCRLabel/issues/93
basis: reproduced
tests:
  - expect: match
    log: "qt.qpa.plugin: From 6.5.0, xcb-cursor0 or libxcb-cursor0 is needed to load the Qt xcb"
    says: install -y libxcb-cursor0
  - {expect: match, log: 'Could not load the Qt platform plugin "xcb" in "" even though it was found.'}
  - {expect: clear, log: 'Could not load the Qt platform plugin "xcb" in "/v/cv2/qt/plugins" even'}
