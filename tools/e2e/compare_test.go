//go:build linux && realterm

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// compared is a line for a shell, in which "run" stands for "pong while --" or for nothing.
type compared struct {
	line string
	// talk is what to wait for and what to type then, in turn. A command that has none never takes the terminal.
	talk []string
}

var comparedCommands = map[string]compared{
	"colours":           {line: "run ls --color=auto -aF"},
	"grep":              {line: "run grep --color=auto -n two notes"},
	"failure":           {line: "run cat nothing"},
	"size and modes":    {line: "run stty -a"},
	"modes kept":        {line: "run stty erase ^B"},
	"environment":       {line: "run sh -c 'env | grep -v -e ^_= -e SHLVL | sort | cksum; umask; ls /proc/self/fd'"},
	"signals":           {line: "run grep -E 'Sig(Blk|Ign)' /proc/self/status"},
	"killed":            {line: "run sh -c 'kill $$'"},
	"long output":       {line: "run seq 100000"},
	"no last newline":   {line: "run printf done"},
	"node":              {line: "run node -e 'console.log({tty: process.stdout.isTTY}); process.exit(3)'"},
	"node interrupted":  {"run node -e 'process.stdin.resume(); process.stdout.write(`up>`)'", []string{"up>", ctrlC}},
	"node's prompt":     {"run node", []string{"\n>", "6*7\r", "42", ".exit\r"}},
	"npm":               {line: "run npm test --no-update-notifier"},
	"python":            {line: "run python3 -c 'import os; print(os.get_terminal_size()); 1/0'"},
	"python's input":    {"run python3 -c 'print(input(\"Name \").upper())'", []string{"Name", "bob\r"}},
	"python's getpass":  {"run python3 -c 'import getpass; print(len(getpass.getpass()))'", []string{"Password:", "secret\r"}},
	"go test":           {line: "run go test -v ."},
	"git":               {line: "run git status --short notes"},
	"git with a pager":  {"run git log -p --format=%s", []string{"+package", "G", "(END)", "q"}},
	"less":              {"run less notes", []string{"two", "q"}},
	"top":               {"run top -d 100 -p 1", []string{"COMMAND", "q"}},
	"vim":               {"run vim --clean -n new", []string{"New", "ihello\x1b", "hello", ":q!\r"}},
	"ssh-keygen":        {"run ssh-keygen -q -t ed25519 -f key", []string{"passphrase", "secret\r", "again", "secret\r"}},
	"timeout":           {line: "run timeout 0.2 sleep 100"},
	"timeout's prompt":  {"run timeout 100 sh -c 'printf Name:; read x; echo $x$x'", []string{"Name:", "bob\r"}},
	"a daemon":          {line: "run sh -c 'flock lock setsid -f sleep 20 <notes >log 2>&1; echo started'; flock -n lock echo gone"},
	"first in a pipe":   {line: "run seq 100000 | tail -n 3"},
	"printed by a pipe": {line: "run sh -c 'seq 3; echo 12 >&2; sleep 0.2' 2>&1 | cat | grep --line-buffered 2"},
	"cut short":         {"run sh -c 'stty -echo; printf Go: >&2; read x; stty echo; yes' | head -n 2", []string{"Go:", "\r"}},
	"last in a pipe":    {line: "seq 100000 | run tail -n 3"},
	"a whole pipeline":  {line: "run sh -c 'seq 100000 | sort -r | head -n 3'"},
}

// varying matches what differs between any two runs, such as times, the name that zsh gives a job that was killed, and the blanks after those.
var varying = regexp.MustCompile(`pong while -- |\d+\.\d+s|(?m)^.*(top - |Tasks:|Cpu\(s\)|MiB | root ).*$| +$`)

func TestRealCommandsBehaveAsTheyDoWithoutPong(t *testing.T) {
	for shell, start := range map[string]string{"bash": "env 'PS1=[$?]$ ' bash --norc -i", "zsh": "env 'PS1=[%?]$ ' zsh -f -i"} {
		for name, c := range comparedCommands {
			t.Run(shell+"/"+name, func(t *testing.T) {
				h := newHome(t, "GOCACHE="+must(os.UserCacheDir())+"/go-build", "GOTOOLCHAIN=local", "GOFLAGS=-count=1")
				without := h.outcome(start, c, "")
				if with := h.outcome(start, c, "pong while --"); with != without {
					t.Errorf("with pong:\n%s\nwithout:\n%s", with, without)
				}
			})
		}
	}
}

// outcome runs a command in a fresh project, and returns the screen with its colours and the status, and the terminal's modes.
func (h *home) outcome(shell string, c compared, wrapper string) string {
	h.Helper()
	h.expect("rm -rf project modes", 0)
	h.write("project/notes", "one\ntwo\n"+strings.Repeat("more\n", 50))
	h.write("project/go.mod", "module demo\n")
	h.write("project/a_test.go", "package demo\nimport \"testing\"\nfunc TestA(t *testing.T) { t.Error(\"no\") }\n")
	h.write("project/package.json", `{"scripts": {"test": "node -p 6*7"}}`)
	h.expect("sh -c 'cd project; git init -q; git add .; git -c user.name=A -c user.email=a@localhost commit -qm First; echo three >>notes'", 0)

	w := h.open(shell)
	w.Await("[0]$")
	w.Type("alias run='" + wrapper + " '; cd project; clear; echo set$((1+1))\r")
	w.Await("set2\n[0]$")
	// Half an echo of the line could be taken for the command's own prompt.
	w.Type(c.line)
	unwrapped := strings.NewReplacer(" ", "", "\n", "")
	w.Until("the line's echo", func() bool { return strings.Contains(unwrapped.Replace(w.Text()), unwrapped.Replace(c.line)) })
	w.Type("\r")
	for talk := c.talk; len(talk) > 0; talk = talk[2:] {
		w.Until(talk[0], func() bool {
			screen := w.Text()
			return !strings.Contains(screen, "Ctrl-] show") && strings.Contains(strings.Replace(screen, c.line, "", 1), talk[0])
		})
		w.Type(talk[1])
	}
	atPrompt := regexp.MustCompile(`\[\d+\]\$\s*$`)
	left := false
	w.Until("the shell's prompt", func() bool {
		screen := w.Text()
		if !left && strings.Contains(screen, "Finish the match first") {
			left = true
			w.Type("\r")
		}
		return atPrompt.MatchString(screen)
	})
	screen := w.Styled()
	w.Type("stty -g >../modes; echo saved$((1+1))\r")
	w.Await("saved2")
	modes := h.read("modes")
	w.Type("exec sh\r") // These shells have modes of their own at a prompt.
	w.Until("the screen's modes to be restored", func() bool { return w.Modes() == nil })
	return varying.ReplaceAllString(screen, "") + "\n" + modes
}

// Raw mode turns carriage returns off for a moment. strace makes that moment long enough for the pipeline to print in it.
func TestRealPipelinesStartEachLineAtTheLeftOnASlowMachine(t *testing.T) {
	h := newHome(t)
	h.write("slowly", "while read line; do echo $line; sleep 0.02; done")
	w := h.open("sh -c '" + faulty("ioctl:delay_exit=30000") + "pong while -- seq 15 | sh slowly'")
	w.Await("PASSED")
	w.Type("\r")
	w.expectExit(0)
	w.Await("1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15")
}
