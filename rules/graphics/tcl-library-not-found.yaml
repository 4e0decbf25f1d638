schema: 1
id: tcl-library-not-found
title: Tk cannot find the scripts that it starts from
severity: error
symptoms:
  - "Can't find a usable (?P<script>init|tk)\\.tcl in the following directories"
message: >-
  tkinter cannot find {log.script|init}.tcl. Tcl looks beside the interpreter, and some Pythons keep
  it only in the base installation, out of a venv's sight: those from uv, and 3.13.0 on Windows.
evidence:
  TCL_LIBRARY: "{env.TCL_LIBRARY} ({env_path.TCL_LIBRARY})"
seen: |
  _tkinter.TclError: Can't find a usable init.tcl in the following directories:
explanation: |
  Tcl is partly written in Tcl, and reads those files when it starts. Matplotlib and turtle meet this
  because they open their windows with Tk. A TCL_LIBRARY that another program has set does the same.
ignore: If you need no window, MPLBACKEND=Agg keeps Matplotlib away from Tk.
remedies:
  - unset: [TCL_LIBRARY, TK_LIBRARY]
    when: {env.TCL_LIBRARY: present}
  - text: >-
      Move to the latest patch release of this Python, and create the venv again. With uv, update uv
      and run `uv python install --reinstall`.
  - text: >-
      Set TCL_LIBRARY to the folder that holds init.tcl in the base installation, `lib/tcl8.6` or
      on Windows `tcl\tcl8.6`.
references:
  - https://github.com/astral-sh/uv/issues/7036
  - https://github.com/astral-sh/uv/issues/8547
basis: reported
tests:
  - {expect: match, log: "_tkinter.TclError: Can't find a usable init.tcl in the following directories:"}
  - {expect: clear, log: "_tkinter.TclError: image \"pyimage1\" doesn't exist"}
