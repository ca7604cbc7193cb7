package job

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// splitter cuts a stream into text and escape sequences, wherever its chunks end.
type splitter struct{ partial []byte }

func (s *splitter) split(chunk []byte, visit func(piece []byte, isSequence bool)) {
	const longestHeld = 512 // A longer one, such as a picture, is nothing that we look for.
	if len(s.partial) > 0 {
		chunk = append(s.partial, chunk...)
		s.partial = nil
	}
	for len(chunk) > 0 {
		size := bytes.IndexByte(chunk, ansi.ESC)
		isSequence := size == 0
		if size < 0 {
			size = len(chunk)
		}
		if isSequence {
			var state byte
			_, _, size, state = ansi.DecodeSequence(chunk, ansi.NormalState, nil)
			if state != ansi.NormalState && size == len(chunk) && size < longestHeld {
				s.partial = bytes.Clone(chunk)
				return
			}
			size = max(size, 1)
		}
		visit(chunk[:size], isSequence)
		chunk = chunk[size:]
	}
}

var question = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\x1b(` + strings.Join([]string{
		`\[[>=]?0?c`, `Z`, // what it is
		`\[\??\d+n`,               // its state, or the cursor's place
		`\[>0?q`,                  // its name
		`\[\?\d*[um]`,             // its keyboard modes
		`\[\??\d+\$p`,             // any other mode
		`\[(1[13-9]|2[01])(;2)?t`, // its size or title
		`\[\?[\d;]+S`,             // its graphics
		`\].*;\?(\a|\x1b\\)`,      // a colour, or the clipboard
		`P[$+]q.*`,                // a setting or a capability
		`_G.*\ba=q\b.*`,           // whether it has kitty's graphics
	}, "|") + `)$`)
})

// isQuestion reports whether a terminal would answer a sequence.
func isQuestion(sequence []byte) bool {
	return !isColorOrErase(sequence) && question().Match(sequence)
}

// isColorOrErase is a quick test for nearly all the sequences in a log.
func isColorOrErase(sequence []byte) bool {
	final := sequence[len(sequence)-1]
	return len(sequence) > 2 && sequence[1] == '[' && sequence[2] != '?' && sequence[2] != '>' && (final == 'm' || final == 'K')
}
