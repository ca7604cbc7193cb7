package job

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"pong/internal/plain"
)

const (
	tailSize = 2048
	// A question that is older than this has been given up on, or was only part of some file.
	questionFreshFor = time.Second
	// A line that looks like a prompt is taken for one after this much silence.
	promptSilence = time.Second
)

// recent is what a job has lately written. It is a plain value.
type recent struct {
	tail      [tailSize]byte
	tailSize  int
	writtenAt time.Time
	heldUp    error

	questions            int // in all
	questionsBeforeFresh int
	askedAt              time.Time
}

func (r *recent) add(p []byte) {
	p = p[max(0, len(p)-tailSize):]
	kept := min(r.tailSize, tailSize-len(p))
	copy(r.tail[:], r.tail[r.tailSize-kept:r.tailSize])
	r.tailSize = kept + copy(r.tail[kept:], p)
	r.writtenAt = time.Now()
}

func (r *recent) addQuestion(now time.Time) {
	if !r.hasFreshQuestion() {
		r.questionsBeforeFresh = r.questions
	}
	r.questions++
	r.askedAt = now
}

func (r *recent) hasFreshQuestion() bool { return time.Since(r.askedAt) < questionFreshFor }

func (r *recent) text() string {
	return ansi.Strip(strings.ToValidUTF8(string(r.tail[:r.tailSize]), ""))
}

// lastLine returns the last line with anything on it. A progress bar's \r starts a line too.
func (r *recent) lastLine() string {
	const widest = 400
	text := strings.TrimSpace(r.text())
	return plain.Line(text[strings.LastIndexAny(text, "\r\n")+1:], widest)
}

var promptEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)([?:>]|[\[(]y(es)?/no?[\])]) ?$`)
})

// endsInPrompt finds the prompts that leave no other sign, where a program waits with poll or select.
func (r *recent) endsInPrompt() bool {
	return time.Since(r.writtenAt) > promptSilence && promptEnd().MatchString(r.text())
}
