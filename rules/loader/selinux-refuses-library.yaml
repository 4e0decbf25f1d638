schema: 1
id: selinux-refuses-library
title: SELinux refuses to let a library run
severity: error
symptoms:
  - '(?:(?<![^\s:])(?P<file>[^\s:]+): )?(?:failed to map segment from shared object|cannot restore segment prot after reloc): [Pp]ermission denied'
confirm: "`sudo ausearch -m avc -ts recent` shows the denial."
message: >-
  The loader was denied permission to run the code of {log.file|a library}. That is most often
  SELinux, which keeps a service such as Apache from running files that are not labelled as
  libraries.
seen: |
  ImportError: /var/www/venv/_mysql.so: failed to map segment from shared object: Permission denied
explanation: |
  A mount with `noexec` answers "Operation not permitted", and a security policy "Permission
  denied". Files under /var/www or /home get labels for data, so the same import works in a shell
  and fails in the service.
ignore: |
  If `getenforce` does not say Enforcing, look for an AppArmor profile or a noexec mount.
remedies:
  - text: >-
      Label the environment's `.so` files so that the service may run them. For Apache, as root:
      `chcon -t httpd_sys_script_exec_t FILE`. `semanage fcontext` makes the label last.
references:
  - https://github.com/GrahamDumpleton/mod_wsgi/issues/749
basis: reported
tests:
  - expect: match
    log: |
      ImportError: /srv/shop.so: failed to map segment from shared object: Permission denied
    says: '/srv/shop.so'
  - expect: clear
    log: |
      ImportError: /srv/shop.so: failed to map segment from shared object: Operation not permitted
