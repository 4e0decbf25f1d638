schema: 1
id: file-locks-unsupported
title: The file system does not support locks
severity: error
symptoms:
  - '(?P<hdf5>unable to (?:synchronously )?lock (?:the )?file), errno = (?:37|38|45|95|524)\b'
  - '(?P<hdf5>file locking disabled on this file system)'
  - 'FileSystem does not appear to support flock'
  - '\[Errno 37\] No locks available'
  - 'fcntl\.(?:flock|lockf)\(.*\n\w*Error: \[Errno (?:38|45|95|524)\]'
message:
  - >-
    HDF5 locks each file that it opens, and this one is on a file system that refuses locks, as NFS,
    Lustre and other network mounts may ("{log.hdf5}").
  - >-
    A library tried to lock a file, often in its cache, on a file system that refuses locks, as NFS,
    Lustre and other network mounts may.
confirm: "`flock FILE true` fails too, and `findmnt -T FILE` shows a network file system."
seen: |
  OSError: Unable to create file (unable to lock file, errno = 37, error message = 'No locks available')
explanation: |
  Locks keep two processes from writing one file at once. On a network they need a service or a mount
  option that clusters often leave off. h5py, netCDF4, PyTables and Keras all lock through HDF5.
  Errno 11 is another matter: there the lock works, and another process holds it.
ignore: Never; the file cannot be opened.
remedies:
  - set: {HDF5_USE_FILE_LOCKING: "FALSE"}
    text: Turn HDF5's locks off. That is safe as long as nothing else uses a file while it is written.
    when: {log.hdf5: present}
  - text: >-
      Keep the files on a local disk. For Hugging Face's caches, point HF_HOME there, and for many
      others XDG_CACHE_HOME.
  - text: Ask for locks on the mount, which for Lustre is the option `flock`.
references:
  - https://github.com/HDFGroup/hdf5/issues/3311
  - https://github.com/h5py/h5py/issues/1082
  - https://github.com/huggingface/huggingface_hub/issues/2399
basis: reproduced
tests:
  - {expect: match, log: "OSError: (unable to lock file, errno = 524, x)", says: HDF5_USE_FILE_LOCKING=FALSE}
  - {expect: match, log: "OSError: [Errno 37] No locks available", says: HF_HOME}
  - {expect: clear, log: "BlockingIOError: (unable to lock file, errno = 11, error message = 'x')"}
