package cli

import "pong/server"

// answerOperator does nothing: Windows has no signals to spare.
func answerOperator(*server.Server) {}
