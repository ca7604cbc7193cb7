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
        server:
          files: ["**/server/**"]
          deny: [{ pkg: pong/cli }]
        tui:
          files: ["**/tui/**"]
          deny: [{ pkg: pong/cli }, { pkg: pong/server }, { pkg: golang.org/x/crypto/ssh }]
        store:
          files: ["**/store/**"]
          deny: [{ pkg: pong/cli }, { pkg: pong/server }, { pkg: pong/tui }]
        config:
          files: ["**/config/**"]
          deny: [{ pkg: pong/cli }, { pkg: pong/server }, { pkg: pong/tui }, { pkg: pong/store }]
        engine:
          files: ["**/engine/**", "!$test"]
          allow: [$gostd, pong/engine, pong/internal/plain, golang.org/x/sys/windows]
        rules-of-play:
          files: ["**/engine/*.go", "!$test"]
          allow: [math, slices, time]
        internal:
          files: ["**/internal/**"]
          deny: [{ pkg: pong/ }]
        tools-are-for-tests:
          files: ["!**/tools/**", "!$test"]
          deny: [{ pkg: pong/tools }]
        lobby:
          files: ["**/server/lobby/**"]
          deny: [{ pkg: pong/tui }, { pkg: pong/server/online }, { pkg: golang.org/x/crypto/ssh }]
        below-the-scenes:
          files: ["**/tui/*.go", "**/tui/{widget,court,canvas,steer,terminal,export,report,job,tell}/**"]
          deny: [{ pkg: pong/tui/scene }]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
