package cli

import (
	"log/slog"

	"pong/server/lobby"
)

// logStatusOnSignal does nothing: Windows has no signal to spare.
func logStatusOnSignal(*slog.Logger, *lobby.Lobby) {}
