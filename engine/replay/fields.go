package replay

import (
	"math"

	"pong/engine"
)

const (
	fieldCount = 81
	// The two fields that indexing reads from every frame, without loading the rest.
	phaseField, rallyField = 1, 3
	// perHeight is the grid that lengths are rounded to: finer than an eighth
	// of a cell in the largest window.
	perHeight = 2048
)

// fields is one frame as whole numbers.
type fields [fieldCount]int32

// copySnapshot copies between a snapshot and its fields, in either direction, so that
// the layout is written once. The order here is the file format, so a new field goes last:
// see docs/records.md.
func (x *fieldCodec) copySnapshot(s *engine.Snapshot) {
	const forever, many = math.MaxInt32, 1_000_000
	x.number(&s.Tick, forever)
	x.number(&s.Phase, engine.Over)
	x.number(&s.PhaseAt, forever)
	x.number(&s.Rally, many)
	x.number(&s.LongestRally, many)
	x.number(&s.InPlay, forever)
	x.length(&s.TopSpeed, 1000)
	x.number(&s.Miss.Side, engine.Nobody)
	x.vector(&s.Miss.Pos)
	for i := range s.Balls {
		b := &s.Balls[i]
		x.flag(&b.Live)
		x.vector(&b.Pos)
		x.vector(&b.Vel)
		x.flag(&b.Smashed)
	}
	for i := range s.Paddles {
		p := &s.Paddles[i]
		x.length(&p.Pos, 1)
		x.length(&p.Length, 1)
		x.number(&p.Conceded, maxLives)
		x.number(&p.Returns, many)
		x.number(&p.HitAt, forever)
		x.number(&p.Charge, engine.FullCharge)
		x.flag(&p.Armed)
		for power := range p.Powers {
			x.number(&p.Powers[power], 60*engine.Second)
		}
	}
	x.flag(&s.Pickup.Waiting)
	x.flag(&s.Pickup.Taken)
	x.number(&s.Pickup.Power, engine.Powers-1)
	x.vector(&s.Pickup.Pos)
	x.number(&s.Pickup.Taker, engine.Bottom)
	x.number(&s.Pickup.Since, forever)
	x.number(&s.Touch.Thing, engine.MaxThings-1)
	x.number(&s.Touch.At, forever)
	x.set(&s.Broken)
}

// fieldCodec walks the fields. When loading, it forces each value into its range,
// so that nothing a file says can upset the renderer.
type fieldCodec struct {
	fields  *fields
	next    int
	loading bool
}

func (x *fieldCodec) number[T ~uint8 | ~int32 | ~int](value *T, most T) {
	field := &x.fields[x.next]
	x.next++
	if x.loading {
		*value = T(max(0, min(*field, int32(most))))
	} else {
		*field = int32(*value)
	}
}

func (x *fieldCodec) flag(value *bool) {
	n := 0
	if *value {
		n = 1
	}
	x.number(&n, 1)
	*value = n == 1
}

func (x *fieldCodec) length(value *float64, most float64) {
	field := &x.fields[x.next]
	x.next++
	if x.loading {
		*value = max(-most, min(most, float64(*field)/perHeight))
	} else {
		*field = int32(math.Round(*value * perHeight))
	}
}

// set takes two fields, the low half first.
func (x *fieldCodec) set(value *engine.ThingSet) {
	low, high := &x.fields[x.next], &x.fields[x.next+1]
	x.next += 2
	if x.loading {
		*value = engine.ThingSet(uint32(*low)) | engine.ThingSet(uint32(*high))<<32
	} else {
		*low = int32(*value)
		*high = int32(*value >> 32)
	}
}

func (x *fieldCodec) vector(v *engine.Vec) {
	x.length(&v.X, 16)
	x.length(&v.Y, 16)
}

func (f *fields) snapshot() (s engine.Snapshot) {
	(&fieldCodec{fields: f, loading: true}).copySnapshot(&s)
	return s
}
