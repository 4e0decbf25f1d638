schema: 1
id: ros-python-mismatch
title: ROS was built for another Python
severity: error
symptoms:
  - "The C extension '[^'\\n]*/python(?P<built>3\\.\\d+)/[^'\\n]*' isn't present on the system"
  - "No module named 'rclpy\\._rclpy(?:_pybind11)?'"
  - '/lib/python(?P<built>2\.7)/dist-packages/cv2\.so: undefined symbol: PyCObject_Type'
  - 'does not define module export function \(PyInit_(?:cv_bridge_boost|_tf2)\)'
supersedes: [compiled-part-missing, extension-entry-point, undefined-symbol, wrong-python-version]
message:
  - >-
    ROS's compiled modules were built for Python {log.built}, and its setup script puts them on the
    PYTHONPATH of every interpreter. This one is another version, and cannot load them.
  - >-
    ROS's compiled modules were built for one version of Python, the system's, and this
    interpreter is another.
seen: |
  ModuleNotFoundError: No module named 'rclpy._rclpy_pybind11'
  ImportError: /opt/ros/kinetic/lib/python2.7/dist-packages/cv2.so: undefined symbol: PyCObject_Type
explanation: |
  Each ROS distribution is compiled for the Python of one Ubuntu release: Kinetic and Melodic for
  2.7, Noetic and Foxy for 3.8, Humble for 3.10, and Jazzy for 3.12. A conda environment or a newer
  Python still finds the packages through `PYTHONPATH`, but not compiled modules that fit it.
  Reinstalling ROS does not help.
ignore: Never; the import fails every time.
remedies:
  - unset: PYTHONPATH
    text: If this program does not use ROS, keep ROS's packages out of its way.
    when: {log.built: "2.7"}
  - steps:
      - run: [/usr/bin/python3, -m, venv, --system-site-packages, ros-venv]
      - run: [., ros-venv/bin/activate]
    text: Leave conda, and work in an environment made from the system's Python.
    unless: {any: [log.built: "2.7", host.os: [windows, macos]]}
  - text: Make the environment anew with the Python that ROS was built for, {log.built|the system's}.
references:
  - https://github.com/ros2/rclpy/issues/1194
  - https://github.com/ros-perception/vision_opencv/issues/196
basis: reported
tests:
  - expect: match
    log: |
      ModuleNotFoundError: No module named 'rclpy._rclpy_pybind11'
      The C extension '/opt/ros/humble/lib/python3.10/site-packages/_rclpy_pybind11.cpython-311-x86_64-linux-gnu.so' isn't present on the system.
    says: --system-site-packages
  - expect: match
    log: "ImportError: /opt/ros/kinetic/lib/python2.7/dist-packages/cv2.so: undefined symbol: PyCObject_Type"
    says: [Python 2.7, unset PYTHONPATH]
  - {expect: clear, log: "ModuleNotFoundError: No module named 'rclpy'"}
