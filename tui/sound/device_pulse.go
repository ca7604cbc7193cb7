//go:build !darwin && !windows

package sound

import (
	"github.com/jfreymuth/pulse"
	"github.com/jfreymuth/pulse/proto"
)

// openDevice plays through PulseAudio, or PipeWire in its place.
func openDevice(m *mixer) (closeDevice func(), err error) {
	const latencySeconds, largestBuffer = 0.02, 1 << 16 // The defaults are two seconds and four megabytes.
	client, err := pulse.NewClient(pulse.ClientApplicationName("pong"))
	if err != nil {
		return nil, err
	}
	reader := pulse.Float32Reader(func(out []float32) (int, error) {
		m.read(out)
		return len(out), nil
	})
	stream, err := client.NewPlayback(reader, pulse.PlaybackStereo, pulse.PlaybackSampleRate(sampleRate), pulse.PlaybackLatency(latencySeconds),
		pulse.PlaybackRawOption(func(request *proto.CreatePlaybackStream) { request.BufferMaxLength = largestBuffer }))
	if err != nil {
		client.Close()
		return nil, err
	}
	stream.Start()
	return func() {
		stream.Close()
		client.Close()
	}, nil
}
