name: pong
arch: ${ARCH}
version: ${VERSION}
section: misc # In games, the binary would have to be in /usr/games.
priority: optional
maintainer: The pong authors
license: MIT
description: |
  two paddles and a ball, in the terminal
  Play Pong alone, side by side or over SSH, in any terminal.
contents:
  - { src: "dist/pong-linux-${ARCH}", dst: /usr/bin/pong, expand: true }
  - { src: dist/share/pong.6.gz, dst: /usr/share/man/man6/pong.6.gz }
  - { src: dist/share/pong.bash, dst: /usr/share/bash-completion/completions/pong }
  - { src: dist/share/pong.zsh, dst: /usr/share/zsh/vendor-completions/_pong }
  - { src: dist/share/pong.fish, dst: /usr/share/fish/vendor_completions.d/pong.fish }
  - { src: LICENSE, dst: /usr/share/doc/pong/copyright }
  - { src: dist/share/licences.gz, dst: /usr/share/doc/pong/licences.gz }
  - { src: dist/share/changelog.gz, dst: /usr/share/doc/pong/changelog.gz }
  - { src: dist/share/changelog.Debian.gz, dst: /usr/share/doc/pong/changelog.Debian.gz }
  - { src: tools/release/lintian-overrides, dst: /usr/share/lintian/overrides/pong }
