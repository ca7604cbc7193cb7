package replay

import "encoding/binary"

// predictor holds the last frame and how it differed from the one before. Most things on
// a court are still or move evenly, so a frame stores only the fields that did neither.
type predictor struct{ value, change fields }

// encode appends the frame that takes the predictor to next.
func (t *predictor) encode(out []byte, next *fields) []byte {
	countAt := len(out)
	out = append(out, 0)
	for i, value := range next {
		change := value - t.value[i]
		if correction := change - t.change[i]; correction != 0 {
			out[countAt]++
			out = binary.AppendVarint(append(out, byte(i)), int64(correction))
		}
		t.value[i] = value
		t.change[i] = change
	}
	return out
}

// decode applies the first frame of data, which is not empty, and returns the rest.
func (t *predictor) decode(data []byte) (rest []byte, ok bool) {
	count, data := data[0], data[1:]
	for range count {
		if len(data) < 2 || data[0] >= fieldCount {
			return nil, false
		}
		correction, size := binary.Varint(data[1:])
		if size <= 0 {
			return nil, false
		}
		t.change[data[0]] += int32(correction)
		data = data[1+size:]
	}
	for i, change := range &t.change {
		t.value[i] += change
	}
	return data, true
}
