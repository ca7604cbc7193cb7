package replay

import "encoding/binary"

// track is the last frame and how it differed from the one before. Most things on
// a court are still or move evenly, so a frame stores only the fields that did neither.
type track struct{ value, change fields }

// encode appends the frame that takes the track to next.
func (t *track) encode(out []byte, next *fields) []byte {
	countAt := len(out)
	out = append(out, 0)
	for i, value := range next {
		change := value - t.value[i]
		if surprise := change - t.change[i]; surprise != 0 {
			out[countAt]++
			out = binary.AppendVarint(append(out, byte(i)), int64(surprise))
		}
		t.value[i], t.change[i] = value, change
	}
	return out
}

// decode applies the first frame of data, which is not empty, and returns the rest.
func (t *track) decode(data []byte) (rest []byte, ok bool) {
	count, data := data[0], data[1:]
	for range count {
		if len(data) < 2 || data[0] >= fieldCount {
			return nil, false
		}
		surprise, size := binary.Varint(data[1:])
		if size <= 0 {
			return nil, false
		}
		t.change[data[0]] += int32(surprise)
		data = data[1+size:]
	}
	for i, change := range &t.change {
		t.value[i] += change
	}
	return data, true
}
