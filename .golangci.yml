version: "2"
run:
  build-tags: [realterm]
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocritic, gocyclo, intrange, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    staticcheck:
      # The defaults, less QF1008: naming an embedded field says which of several is meant.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
    gocyclo:
      min-complexity: 25
    depguard:
      # Imports point one way; docs/architecture.md has the order.
      rules:
        engine:
          files: ["**/engine/*.go", "!$test"]
          allow: [math, time]
        match:
          files: ["**/match/**", "**/replay/**", "!$test"]
          allow: [$gostd, pong/engine, pong/match, pong/replay, pong/internal/plain]
        below-the-screen:
          files: ["**/config/**", "**/store/**", "**/lobby/**", "**/report/**", "**/job/**"]
          deny:
            - { pkg: pong/tui, desc: this package knows nothing of drawing }
            - { pkg: golang.org/x/crypto/ssh, desc: this package knows nothing of SSH }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
