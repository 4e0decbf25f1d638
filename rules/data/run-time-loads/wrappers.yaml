# Wrappers that open a system library through ctypes or cffi. Those that accept several unrelated
# names (Wand, hid, pyenchant) or search folders of their own (eccodes, PyTurboJPEG) are left out:
# only their errors can show that the library is missing.

# The import fails.
cairocffi: {opens: [libcairo.so.2]}
cfunits: {opens: [libudunits2.so.0]}
fusepy: {opens: [libfuse.so.2]}
ghostscript: {opens: [libgs.so.10]}
libarchive-c: {opens: [libarchive.so.13]}
libnacl: {opens: [libsodium.so.23]}
opuslib: {opens: [libopus.so.0]}
pyfluidsynth: {opens: [libfluidsynth.so.3]}
python-magic: {opens: [libmagic.so.1], unless: [python-magic-bin, pylibmagic]}
python-mpv: {opens: [libmpv.so.2]}
pyvips: {opens: [libvips.so.42], unless: [pyvips-binary]}
# MediaPipe requires sounddevice, but works without the library.
sounddevice: {opens: [libportaudio.so.2], unless: [mediapipe]}
weasyprint: {opens: [libpango-1.0.so.0, libpangoft2-1.0.so.0], since: "53"}

# The same, but only for builds from source and old wheels; the others bundle the library.
rtree: {opens: [libspatialindex_c.so.6]}
shapely: {opens: [libgeos_c.so.1], before: "2"}
soundfile: {opens: [libsndfile.so.1]}

# The import succeeds, but the package cannot be used.
pylibdmtx: {opens: [libdmtx.so.0], severity: warning}
pymediainfo: {opens: [libmediainfo.so.0], severity: warning}
python-vlc: {opens: [libvlc.so.5], severity: warning}
pyzbar: {opens: [libzbar.so.0], severity: warning}

# These mostly come as dependencies, for hardware that may never be attached.
pyudev: {opens: [libudev.so.1], severity: note}
pyusb: {opens: [libusb-1.0.so.0], severity: note}
