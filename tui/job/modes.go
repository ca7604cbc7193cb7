package job

import (
	"slices"
	"strings"
)

// modes is what a job has switched on in the terminal, in order. The game needs them all off.
type modes struct {
	active   []mode
	setTitle bool
}

type mode struct{ on, off string }

const (
	leaveOtherScreen = "\x1b[?1049l"
	popKeyboard      = "\x1b[<u"
)

// note follows one sequence of the job's.
func (m *modes) note(sequence string) {
	body, isCSI := strings.CutPrefix(sequence, "\x1b[")
	switch {
	case sequence == "\x1b=" || sequence == "\x1b>": // the keypad
		m.set(mode{"\x1b=", "\x1b>"}, sequence == "\x1b=")
	case strings.HasPrefix(sequence, "\x1b]0;") || strings.HasPrefix(sequence, "\x1b]2;"):
		m.setTitle = true
	case isCSI && body != "":
		m.noteControl(body[:len(body)-1], body[len(body)-1])
	}
}

func (m *modes) noteControl(params string, final byte) {
	const saveCursor, restoreCursor = "\x1b7", "\x1b8"
	const mostModes = 64
	sequence := "\x1b[" + params + string(final)
	switch {
	case strings.HasPrefix(params, "?") && (final == 'h' || final == 'l'):
		for number := range strings.SplitSeq(params[1:], ";") {
			m.notePrivate(number, final == 'h')
		}
	case strings.HasPrefix(params, ">4") && final == 'm': // xterm's keys with modifiers
		m.set(mode{sequence, "\x1b[>4m"}, params == ">4;1" || params == ">4;2")
	case strings.HasPrefix(params, ">") && final == 'u' && len(m.active) < mostModes: // Kitty's keyboard flags form a stack.
		m.active = append(m.active, mode{sequence, popKeyboard})
	case strings.HasPrefix(params, "<") && final == 'u':
		m.remove(popKeyboard)
	case !strings.HasPrefix(params, "?") && final == 'r': // Setting the scrolling region moves the cursor.
		m.set(mode{saveCursor + sequence + restoreCursor, saveCursor + "\x1b[r" + restoreCursor}, params != "")
	}
}

func (m *modes) notePrivate(number string, isSet bool) {
	set, reset := "\x1b[?"+number+"h", "\x1b[?"+number+"l"
	switch number {
	case "47", "1047", "1049":
		m.set(mode{"\x1b[?1049h", leaveOtherScreen}, isSet)
	case "7", "25": // Wrapping and the cursor are on to begin with.
		m.set(mode{reset, set}, !isSet)
	case "1", "1000", "1002", "1003", "1004", "1005", "1006", "1015", "1016", "2004", "2026", "2031", "2048":
		m.set(mode{set, reset}, isSet)
	}
}

func (m *modes) set(changed mode, isOn bool) {
	m.remove(changed.off)
	if isOn {
		m.active = append(m.active, changed)
	}
}

// remove drops the latest mode that the given sequence turns off.
func (m *modes) remove(off string) {
	for i, active := range slices.Backward(m.active) {
		if active.off == off {
			m.active = slices.Delete(m.active, i, i+1)
			return
		}
	}
}

func (m *modes) isFullScreen() bool {
	// Some, such as top, draw on the main screen, and only take the keypad or hide the cursor.
	return slices.ContainsFunc(m.active, func(active mode) bool { return active.off == leaveOtherScreen || active.on == "\x1b=" })
}

func (m *modes) on() (sequences string) {
	for _, active := range m.active {
		sequences += active.on
	}
	return sequences
}

func (m *modes) off() (sequences string) {
	for _, active := range slices.Backward(m.active) {
		sequences += active.off
	}
	return sequences
}
