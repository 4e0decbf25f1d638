schema: 1
id: opencv-qt-plugin-clash
title: OpenCV's copy of Qt gets in the way of another
severity: error
when:
  any: {package.opencv-python: present, package.opencv-contrib-python: present}
predict: false
symptoms:
  - 'Could\s+not\s+(?:load|find)\s+the\s+Qt\s+platform\s+plugin\s+\\?"\w+\\?"\s+in\s+\\?"[^"]{0,300}cv2/qt/plugins'
conclusive: true
message: >-
  Importing cv2 from opencv-python {package.opencv-python|} points Qt at the wheel's own plugins in
  cv2/qt/plugins. They were built for OpenCV's copy of Qt, so another Qt in the process, such as
  PyQt5's, cannot load them.
confirm: >-
  The program also uses PyQt, PySide or a Qt backend of Matplotlib. If it uses only cv2.imshow, look
  for a missing display instead.
seen: |
  QObject::moveToThread: Current thread (0x1d2c9cf0) is not the object's thread (0x1d347b20).
  qt.qpa.plugin: Could not load the Qt platform plugin "xcb" in ".../cv2/qt/plugins" even though it was found.
explanation: |
  On Linux, the opencv-python wheel bundles Qt 5 for `cv2.imshow`, and sets the variable
  QT_QPA_PLATFORM_PLUGIN_PATH when it is imported. A second Qt obeys that variable too, loads a plugin
  that belongs to the first, and aborts. The headless wheel has the same functions and no Qt.
ignore: If nothing but OpenCV opens windows, the two copies never meet.
remedies:
  - steps:
      - uninstall: [opencv-python, opencv-python-headless, opencv-contrib-python, opencv-contrib-python-headless]
      - install: opencv-contrib-python-headless
    text: Replace OpenCV with its headless build, which has no Qt and no cv2.imshow.
    when: {package.opencv-contrib-python: present}
  - steps:
      - uninstall: [opencv-python, opencv-python-headless]
      - install: opencv-python-headless
    text: Replace OpenCV with its headless build, which has no Qt and no cv2.imshow.
    unless: {package.opencv-contrib-python: present}
  - text: >-
      Keep the wheel, and call `os.environ.pop("QT_QPA_PLATFORM_PLUGIN_PATH", None)` right after
      `import cv2`.
references:
  - https://github.com/opencv/opencv-python/issues/736
  - https://github.com/vietanhdev/anylabeling/issues/108
basis: reproduced
tests:
  - expect: match
    log: 'qt.qpa.plugin: Could not load the Qt platform plugin "xcb" in "/v/cv2/qt/plugins" even though'
    says: install opencv-python-headless
  - {expect: clear, log: 'Could not load the Qt platform plugin "xcb" in "" even though it was found.'}
