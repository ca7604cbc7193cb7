//go:build darwin || windows

package sound

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	latency    = 15 * time.Millisecond
	frameBytes = 4 * channels
)

// A process can have only one context. It is suspended while it has no players.
var (
	sharedContext = sync.OnceValues(func() (*oto.Context, error) {
		context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: latency})
		if err == nil {
			<-ready
		}
		return context, err
	})
	players atomic.Int32
)

func openDevice(m *mixer) (closeDevice func(), err error) {
	context, err := sharedContext()
	if err != nil {
		return nil, err
	}
	if err := context.Err(); err != nil {
		return nil, err
	}
	if err := context.Resume(); err != nil {
		return nil, err
	}
	players.Add(1)
	player := context.NewPlayer(mixerBytes{m})
	player.SetBufferSize(int(sampleRate*latency/time.Second) * frameBytes)
	player.Play()
	return func() {
		player.Pause()
		if players.Add(-1) == 0 {
			_ = context.Suspend()
		}
	}, nil
}

type mixerBytes struct{ mixer *mixer }

func (m mixerBytes) Read(p []byte) (int, error) {
	samples := make([]float32, len(p)/frameBytes*channels)
	m.mixer.read(samples)
	return binary.Encode(p, binary.LittleEndian, samples)
}
