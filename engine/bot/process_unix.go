//go:build unix

package bot

import (
	"os"
	"os/exec"
	"syscall"
)

// shell gives the command a session of its own, which has no terminal and can be ended as a whole.
func shell(line string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", line)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

func killAll(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
