package sound

import "time"

// longestCue is how long the device stays open for the last sound to end.
const longestCue = time.Second

// Speaker plays cues on this machine. None of its methods waits, and a nil one plays nothing. One goroutine uses it.
type Speaker struct {
	mixer   *mixer
	release chan struct{}
}

// KeepOpen says whether cues may come. Opening the device takes too long to wait for the first, and an open one costs CPU.
func (s *Speaker) KeepOpen(open bool) {
	if s == nil || open == (s.mixer != nil) {
		return
	}
	if !open {
		close(s.release)
		s.mixer = nil
		return
	}
	s.mixer = &mixer{}
	s.release = make(chan struct{})
	go playUntil(s.release, s.mixer)
}

func playUntil(release <-chan struct{}, m *mixer) {
	closeDevice, err := openDevice(m)
	if err != nil { // Nothing will read the mixer, so Play will say so.
		return
	}
	<-release
	time.Sleep(longestCue)
	closeDevice()
}

// Play reports false if there is nothing to play the cue on.
func (s *Speaker) Play(c Cue) bool { return s != nil && s.mixer != nil && s.mixer.add(c) }
