schema: 1
id: no-display
aliases: [qt-no-display]
title: There is no display to open a window on
severity: error
when:
  host.os: linux
  env.DISPLAY: absent
  env.WAYLAND_DISPLAY: absent
predict: false
symptoms:
  - '(?P<matplotlib>Cannot load backend) .\w+. which requires the .\w+. interactive framework, as .headless.'
  - '(?P<matplotlib>matplotlib)[/\\]backends[/\\](?:.*\n){1,8}?.*(?:no display name and no \$DISPLAY|couldn.t connect to display|Invalid DISPLAY variable)'
  - '(?:qt\.qpa\.\w+|QXcbConnection): [Cc]ould not connect to display(?:(?:.*\n){1,3}?.*(?P<opencv>cv2)/qt/plugins)?'
  - '(?P<toolkit>TclError): (?:no display name and no \$DISPLAY|couldn.t connect to display)'
  - '(?P<toolkit>NoSuchDisplayException|Xlib\.error\.Display(?:Name|Connection)Error): '
  - '(?P<toolkit>Gtk)-WARNING[^\n]{0,40}cannot open display'
  # GLFW only warns, and some programs then use another way of rendering.
  - '(?P<toolkit>X11): (?:The DISPLAY environment variable is missing|Failed to open display)(?:.*\n){1,40}?(?:\w+Error: .*(?i:glfw)|.*_glfw\w+: Assertion)'
  - '(?P<toolkit>cannot connect to X server|pygame\.error: (?:No available video device|x11 not available))'
  - '(?P<toolkit>pyautogui|mouseinfo)[/\\](?:.*\n){1,4}?KeyError: .DISPLAY.'
  # Qt 6 also reports a missing library when the real cause is that there is no display.
  - pattern: 'Could not load the Qt platform plugin "xcb" in ""'
    host.os: linux
    env.DISPLAY: absent
    env.WAYLAND_DISPLAY: absent
conclusive: true
supersedes: [opencv-qt-plugin-clash, qt-xcb-libraries-missing]
message: >-
  The program tried to open a window, but cannot reach an X server. DISPLAY is not set, or names a
  display that is out of reach, as in a container, an SSH session, a batch job or CI.
evidence:
  DISPLAY: "{env.DISPLAY}"
seen: |
  qt.qpa.xcb: could not connect to display
  _tkinter.TclError: no display name and no $DISPLAY environment variable
explanation: |
  On Linux a program draws windows by talking to a display server, which the variable DISPLAY names.
  A server or a container has none. Qt goes on to say that its "xcb" plugin could not be loaded and
  suggests reinstalling, but nothing is wrong with the packages.
ignore: If the program was meant to run on a desktop, start it from a terminal there.
remedies:
  - set: {MPLBACKEND: Agg}
    text: >-
      Let Matplotlib draw into files, with `savefig`. Remove any call such as
      `matplotlib.use("TkAgg")`, which overrides this.
    when: {log.matplotlib: present}
  - set: {QT_QPA_PLATFORM: offscreen}
    text: Let Qt draw without a screen.
    unless: {any: {log.matplotlib: present, log.toolkit: present, log.opencv: present}}
  - system: {apt: xvfb xauth, dnf: xorg-x11-server-Xvfb, apk: xvfb-run, pacman: xorg-server-xvfb}
    text: Install a virtual display, then put `xvfb-run -a` in front of the command.
  - text: Replace `cv2.imshow` with `cv2.imwrite`, or turn off the program's option to show images.
    when: {log.opencv: present}
  - text: >-
      To see the windows, connect with `ssh -X`, or give the container your display with
      `-e DISPLAY -v /tmp/.X11-unix:/tmp/.X11-unix`.
references:
  - https://github.com/matplotlib/matplotlib/issues/19360
  - https://github.com/chen0040/keras-video-classifier/issues/8
basis: reproduced
tests:
  - {expect: match, log: "qt.qpa.xcb: could not connect to display :0", says: QT_QPA_PLATFORM=offscreen}
  - {expect: match, log: "_tkinter.TclError: couldn't connect to display \":0\"", says: xvfb-run}
  - expect: match
    log: >-
      ImportError: Cannot load backend 'TkAgg' which requires the 'tk' interactive framework, as
      'headless' is currently running
    says: MPLBACKEND=Agg
  - {expect: clear, log: '_tkinter.TclError: unknown option "-colour"'}
  - {expect: clear, facts: {host.os: linux, env.DISPLAY: absent, env.WAYLAND_DISPLAY: absent}}
