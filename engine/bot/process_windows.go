package bot

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// shell gives the command a console of its own, which is not shown.
func shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /s /c "` + line + `"`, CreationFlags: windows.CREATE_NO_WINDOW}
	return cmd
}

// killAll goes by the tree of processes, so it needs the first to be still there.
func killAll(leader *os.Process) {
	_ = leader.WithHandle(func(uintptr) {
		_ = exec.Command("taskkill", "/f", "/t", "/pid", strconv.Itoa(leader.Pid)).Run()
	})
}
