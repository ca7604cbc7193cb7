package terminal

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

func TestConsoleRecordsBecomeEachKeyOnce(t *testing.T) {
	if size := unsafe.Sizeof(inputRecord{}); size != 20 {
		t.Fatalf("a record takes %d bytes", size)
	}
	key := func(virtual, char uint16, down uint32) inputRecord {
		return inputRecord{kind: windows.KEY_EVENT, down: down, virtual: virtual, char: char}
	}
	for want, records := range map[string][]inputRecord{
		"hold:w release:w": {key('W', 'w', 1), {kind: windows.FOCUS_EVENT, down: 1, char: 'x'}, key('W', 'w', 0)},
		"hold:esc":         {key(windows.VK_ESCAPE, 0x1b, 1)},
		"up 🏓":             {key(0, 0x1b, 1), key(0, '[', 1), key(0, 'A', 1), key(0, 0xd83c, 1), key(0, 0xd83c, 0), key(0, 0xdfd3, 1)},
		"up release:esc":   {key(windows.VK_ESCAPE, 0x1b, 1), key(windows.VK_ESCAPE, 0x1b, 0), key(windows.VK_OEM_4, '[', 1), key('A', 'A', 1)},
	} {
		p := newPipeline(t, newDirectDriver)
		p.feed(string(new(recordDecoder).decode(records)))
		if got := describe(p.events); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
