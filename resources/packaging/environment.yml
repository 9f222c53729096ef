# The newest compiler and libraries, and what the tests start, for any Linux and without root. `./dev` installs it in
# build/conda wherever it is not on Debian 12.
name: unread-console
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=16
  - binutils
  - cmake
  - ninja
  - ccache
  - pkg-config
  - qt6-main >=6.11
  - qt6-charts
  - libgl-devel
  - libhiredis >=1.3
  - openssl
  - tomlplusplus
  - cli11
  - font-inter
  - font-ttf-noto-cjk
  - valkey-server
  # For the tests.
  - dbus
  - openssh
  - postgresql
  - python
  - redis-py
  - openjdk >=17
  - maven
