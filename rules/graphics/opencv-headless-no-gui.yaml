schema: 1
id: opencv-headless-no-gui
title: This build of OpenCV cannot open windows
severity: error
when:
  any:
    package.opencv-python-headless: present
    package.opencv-contrib-python-headless: present
predict: false
symptoms:
  - 'Rebuild\s+the\s+library\s+with\s+Windows,\s+GTK\+\s+2\.x\s+or\s+(?:Cocoa|Carbon)'
conclusive: true
message: >-
  cv2 comes from a build without a GUI, such as the wheel opencv-python-headless
  {package.opencv-python-headless|}, so cv2.imshow and cv2.waitKey do not work. Installing GTK, as the
  error suggests, changes nothing for a wheel.
seen: |
  cv2.error: (-2:Unspecified error) The function is not implemented. Rebuild the library with Windows, GTK+ 2.x or Cocoa support.
explanation: |
  OpenCV comes as four wheels that all install the same folder, `cv2`, and the last one installed
  wins. The headless ones leave out the code for windows. Packages such as albumentations and
  easyocr depend on them, so installing one of those can take the GUI away.
ignore: On a server or in a notebook there is no screen to show a window on, so keep the headless build.
remedies:
  - steps:
      - uninstall: [opencv-python, opencv-python-headless, opencv-contrib-python, opencv-contrib-python-headless]
      - install: opencv-contrib-python
    text: Remove every OpenCV wheel, then install the one with both a GUI and the contrib modules.
    when: {any: {package.opencv-contrib-python: present, package.opencv-contrib-python-headless: present}}
  - steps:
      - uninstall: [opencv-python, opencv-python-headless]
      - install: opencv-python
    text: Remove the wheels that share the folder, then install the one with a GUI.
    unless: {any: {package.opencv-contrib-python: present, package.opencv-contrib-python-headless: present}}
  - text: Without a screen, save the image with `cv2.imwrite` or show it with Matplotlib.
references:
  - https://github.com/opencv/opencv-python/issues/323
  - https://github.com/conda-forge/opencv-feedstock/issues/472
basis: reproduced
tests:
  - expect: match
    log: The function is not implemented. Rebuild the library with Windows, GTK+ 2.x or Carbon support.
    says: install opencv-python
  - {expect: clear, facts: {package.opencv-python-headless: 4.10.0.84}}
