# Libraries by the names that their Python wrappers use in an error. Where the library's own
# package changes its name with each release, a package that depends on it is given.
# common.yaml gives the format. The apt names were checked as it says; the others were not.
archive: {apt: libarchive13, dnf: libarchive, apk: libarchive, brew: libarchive}
cairo: {apt: libcairo2, dnf: cairo, apk: cairo, pacman: cairo, brew: cairo}
dmtx: {apt: libdmtx0b, dnf: libdmtx, apk: libdmtx, brew: libdmtx}
ecCodes: {apt: libeccodes0, dnf: eccodes, brew: eccodes}
enchant: {apt: libenchant-2-2, dnf: enchant2, apk: enchant2, brew: enchant}
espeak: {apt: espeak-ng, dnf: espeak-ng, apk: espeak-ng, brew: espeak-ng}
FluidSynth: {apt: fluidsynth, dnf: fluidsynth, apk: fluidsynth, brew: fluid-synth}
GDAL: {apt: gdal-bin, dnf: gdal, apk: gdal, pacman: gdal, brew: gdal}
GEOS: {apt: libgeos-c1v5, dnf: geos, apk: geos, pacman: geos, brew: geos}
geos_c: {apt: libgeos-c1v5, dnf: geos, apk: geos, pacman: geos, brew: geos}
Ghostscript: {apt: ghostscript, dnf: ghostscript, apk: ghostscript, brew: ghostscript}
libchromaprint: {apt: libchromaprint1, dnf: libchromaprint, apk: chromaprint, brew: chromaprint}
libfuse: {apt: libfuse2, dnf: fuse-libs, apk: fuse}
libhidapi: {apt: libhidapi-hidraw0, dnf: hidapi, apk: hidapi, brew: hidapi}
libmagic: {apt: libmagic1, dnf: file-libs, apk: libmagic, pacman: file, brew: libmagic}
libmpv: {apt: libmpv-dev, dnf: mpv-libs, apk: mpv-libs, brew: mpv}
libsodium: {apt: libsodium23, dnf: libsodium, apk: libsodium, brew: libsodium}
libspatialindex_c: {apt: libspatialindex-dev, dnf: spatialindex, brew: spatialindex}
libvlc: {apt: vlc, dnf: vlc, apk: vlc, pacman: vlc}
MagickWand: {apt: libmagickwand-dev, dnf: ImageMagick, apk: imagemagick, brew: imagemagick}
OpenSlide: {apt: libopenslide0, dnf: openslide, brew: openslide}
Opus: {apt: libopus0, dnf: opus, apk: opus, pacman: opus, brew: opus}
PortAudio: {apt: libportaudio2, dnf: portaudio, apk: portaudio, pacman: portaudio, brew: portaudio}
sndfile: {apt: libsndfile1, dnf: libsndfile, apk: libsndfile, pacman: libsndfile, brew: libsndfile}
turbojpeg: {apt: libturbojpeg0-dev, dnf: turbojpeg, apk: libturbojpeg, brew: jpeg-turbo}
udev: {apt: libudev1, dnf: systemd-libs, apk: eudev-libs}
udunits2: {apt: libudunits2-0, dnf: udunits2, brew: udunits}
usb: {apt: libusb-1.0-0, dnf: libusbx, apk: libusb, pacman: libusb, brew: libusb}
zbar: {apt: libzbar0, dnf: zbar, apk: zbar, pacman: zbar, brew: zbar}

# WeasyPrint names only the first library that is missing. Pango's FreeType part depends on all of them.
gobject: {apt: libpangoft2-1.0-0, dnf: pango, apk: pango, pacman: pango, brew: pango}
pango: {apt: libpangoft2-1.0-0, dnf: pango, apk: pango, pacman: pango, brew: pango}
pangoft2: {apt: libpangoft2-1.0-0, dnf: pango, apk: pango, pacman: pango, brew: pango}
